"""Tables that are not printed as ranges down a column, rearranged so that they are."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from rules.grids.ranges import Ends
from rules.grids.spreadsheets import SpreadsheetLine
from rules.random_tables.reading.layouts import Layout
from rules.random_tables.reading.named_dice import DICE, dice_named
from rules.random_tables.reading.spans import ends_in, follows, in_turn, spans_in
from rules.text.words import loose

D66 = SpreadsheetLine(0, ("d66", "Result"))
TWO_FACES = re.compile(r"([1-6]) ?[-–,./ ] ?([1-6])")
FATE_FACES = {"-": "-1", "−": "-1", "–": "-1", "+": "1", "": "0"}
NUMBERED_CELL = re.compile(r"(\**\d{1,3}(?:[-–]\d{1,3})?\**[.):]?\**) +(\S.*)")


def rearranged(layout: Layout) -> Layout:
    shapes = (_across, _square, _die_for_each_digit, _digits_apart, _keys_respelt, _parted_by_commas, _numbered_cells)
    return next((found for shape in shapes if (found := shape(layout))), layout)


def _lines(layout: Layout) -> list[SpreadsheetLine]:
    return [layout.heading, *layout.body] if layout.heading else list(layout.body)


def _spans(cells: Sequence[str]) -> list[Ends]:
    """The cells' ranges, if all are ranges and they are consecutive. Otherwise nothing."""
    spans = [ends for cell in cells if (ends := ends_in(cell))]
    return spans if len(spans) == len(cells) > 1 and in_turn(spans) else []


def _across(layout: Layout) -> Layout | None:
    """The ranges run along the top, and the results beneath them."""
    top, *beneath = _lines(layout)
    titled = not ends_in(top.cell(0))
    spans = _spans(top.cells[titled : top.width])
    if not (spans and beneath) or (titled and any(ends_in(line.cell(0)) for line in beneath)):
        return None
    if not titled and (len(spans) < 3 or _spans([line.cell(0) for line in (top, *beneath)])) and beneath[1:]:
        return None
    if not titled and len(spans) < 3 and ends_in(beneath[0].cell(0)):
        return None
    turned = [SpreadsheetLine(top.number, tuple(line.cell(at) for line in (top, *beneath))) for at in range(top.width)]
    return replace(layout, heading=turned[0] if titled else None, body=turned[titled:])


def _faces(span: Ends) -> range:
    return range(span[0] or 1, (span[1] or 6) + 1)


def _covers_a_d6(spans: Sequence[Ends]) -> bool:
    return bool(spans) and (spans[0][0], spans[-1][1]) == (1, 6) and all(map(follows, spans, spans[1:]))


def _square(layout: Layout) -> Layout | None:
    """One d6 picks the row, and another the column."""
    top, *beneath = _lines(layout)
    across, down = _spans(top.cells[1 : top.width]), _spans([line.cell(0) for line in beneath[:7]])
    one_die = dice_named(top.cell(0)) == "1d6" and len(DICE.findall(top.cell(0))) == 1
    if one_die or ends_in(top.cell(0)) or beneath[6:] or not (_covers_a_d6(across) and _covers_a_d6(down)):
        return None
    body = [
        SpreadsheetLine(line.number, (f"{tens}{units[0]}-{tens}{units[1]}", line.cell(place)))
        for line, span in zip(beneath, down, strict=True)
        for tens in _faces(span)
        for place, units in enumerate(across, 1)
    ]
    return replace(layout, heading=D66, body=body)


def _die_for_each_digit(layout: Layout) -> Layout | None:
    """Two columns headed d6, of which the first is written only where it changes."""
    if not layout.heading or [dice_named(cell) for cell in layout.heading.cells[:2]] != ["1d6", "1d6"]:
        return None
    body, tens = [], None
    for line in layout.body:
        tens, units = ends_in(line.cell(0)) or tens, ends_in(line.cell(1))
        if not (tens and units and all(end in range(1, 7) for end in (*tens, *units))):
            return None
        body += [
            SpreadsheetLine(line.number, (f"{ten}{units[0]}-{ten}{units[1]}", *line.cells[2:])) for ten in _faces(tens)
        ]
    if _spans([line.cell(1) for line in layout.body]):
        return None
    return replace(layout, heading=replace(layout.heading, cells=("d66", *layout.heading.cells[2:])), body=body)


def _digits_apart(layout: Layout) -> Layout | None:
    """Under d66, "1-2" is 12."""
    if not layout.heading or dice_named(layout.heading.cell(0)) not in ("d66", "1d66"):
        return None
    if not all(TWO_FACES.fullmatch(line.cell(0)) for line in layout.body):
        return None
    body = [replace(line, cells=(TWO_FACES.sub(r"\1\2", line.cell(0)), *line.cells[1:])) for line in layout.body]
    return replace(layout, body=body)


def _keys_respelt(layout: Layout) -> Layout | None:
    """Alone, 1/2 is a date and a plus sign is nothing. Above 3/4, or under dF, they are ranges."""
    keys = [line.cell(0) for line in layout.body]
    if layout.heading and dice_named(layout.heading.cell(0)) == "1dF":
        respelt = [FATE_FACES.get(key, key) for key in keys]
    else:
        respelt = [re.sub(r"(?<=\d)(?: ?/ ?| )(?=\d)", ",", key) for key in keys]
        if respelt == keys or not _spans(respelt) or any(spans_in(key)[1:] for key in respelt):
            return None
    body = [replace(line, cells=(key, *line.cells[1:])) for key, line in zip(respelt, layout.body, strict=True)]
    return None if respelt == keys else replace(layout, body=body)


def _numbered_cells(layout: Layout) -> Layout | None:
    """Cells side by side each hold a whole row, as "4. Elm"."""
    top = layout.heading
    if top and NUMBERED_CELL.fullmatch(top.cell(0)):
        layout, top = replace(layout, body=_lines(layout)), None
    rows = ((line.number, NUMBERED_CELL.fullmatch(cell)) for line in layout.body for cell in line.cells if cell)
    body = []
    for number, found in rows:
        if not found:
            return None
        body.append(SpreadsheetLine(number, found.groups()))
    body.sort(key=lambda line: (ends_in(line.cell(0)) or (0,))[0] or 0)
    if len(body) == len(layout.body) or not _spans([line.cell(0) for line in body]):
        return None
    return replace(layout, titles=[*layout.titles, *filter(None, [top])], heading=None, body=body)


def _parted_by_commas(layout: Layout) -> Layout | None:
    """A range such as 1,2 has fallen into two cells, or its ends have a column each and no titles."""
    if layout.heading and (layout.separator != "," or loose(layout.heading.cell(0)).startswith(("weight", "min"))):
        return None
    body = [_gathered(line, layout.heading.width - 1 if layout.heading else 1) for line in layout.body]
    before, after = ([ends_in(line.cell(0)) for line in lines] for lines in (layout.body, body))
    if before == after or not all(one and other and follows(one, other) for one, other in pairwise(after)):
        return None
    return None if _spans([line.cell(0) for line in layout.body]) or not body[1:] else replace(layout, body=body)


def _gathered(line: SpreadsheetLine, results: int) -> SpreadsheetLine:
    figures = list(takewhile(str.isdecimal, line.cells[: max(line.width - results, 0)]))
    return replace(line, cells=(f"{figures[0]} to {figures[-1]}", *line.cells[len(figures) :])) if figures[1:] else line
