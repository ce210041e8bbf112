"""Whether text is in columns: what separates them, and which lines are titles, the heading and the rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise, zip_longest

from rules.grids.ranges import is_date
from rules.grids.spreadsheets import SEPARATORS, SpreadsheetLine, split_lines
from rules.random_tables.reading.headings import RESULT_TITLES, ROLL_TITLES
from rules.random_tables.reading.named_dice import DICE, dice_named
from rules.random_tables.reading.secrecy import hidden_cells, is_hidden
from rules.random_tables.reading.spans import ends_in
from rules.random_tables.reading.weights import names_weights
from rules.refusal import Refusal
from rules.text.words import loose

SAMPLED_LINES = 60
MOST_CELLS = 500_000
LOW_TITLES, HIGH_TITLES = {"min", "minimum", "from", "low", "start"}, {"max", "maximum", "to", "high", "end"}


@dataclass(frozen=True)
class Layout:
    separator: str
    titles: Sequence[SpreadsheetLine]
    heading: SpreadsheetLine | None
    body: Sequence[SpreadsheetLine]


def layouts_of(text: str) -> list[Layout]:
    """One for each table, where several stand one above another."""
    sample = [line[:2000] for line in text.split("\n") if line.strip(SEPARATORS + ' "')][:SAMPLED_LINES]
    separator = max(SEPARATORS, key=lambda each: _fit(sample, each))
    numbered = sum(bool(re.match(r"\s*\d", line)) for line in sample)
    if (fit := _fit(sample, separator)) and fit * 2 >= numbered:
        return stacked(parted(_cells_of(text, separator), separator))
    if last := next((each for each in SEPARATORS if _ranges_come_last(sample, each)), ""):
        return stacked(parted([_last_cell_first(line) for line in _cells_of(text, last)], last))
    return []


def require_few_cells(text: str, separator: str) -> None:
    if text.count(separator) > MOST_CELLS:
        raise Refusal(f"That has more than {MOST_CELLS:,} cells. Copy just the table that you want.")


def _cells_of(text: str, separator: str) -> list[SpreadsheetLine]:
    require_few_cells(text, separator)
    lines = split_lines(text, separator)
    cells = iter(hidden_cells([cell for line in lines for cell in line.cells]))
    hidden = (SpreadsheetLine(line.number, tuple(islice(cells, len(line.cells)))) for line in lines)
    return [line for line in hidden if any(line.cells)]


def parted(lines: Sequence[SpreadsheetLine], separator: str) -> Layout | None:
    pairs = zip_longest((line.cells for line in lines), (line.cells for line in lines[1:]), fillvalue=())
    first = next((at for at, (cells, below) in enumerate(pairs) if _is_heading(cells, below) or is_row(cells)), None)
    if first is None:
        return None
    if is_row(lines[first].cells):
        while first and len(lines[first - 1].cells) > 1 and ends_in(lines[first - 1].cell(0)):
            first -= 1
        if not first or not _may_be_heading(lines[first - 1]):
            return Layout(separator, lines[:first], None, lines[first:])
        first -= 1  # a heading in words that are not known here
    return Layout(separator, lines[:first], lines[first], lines[first + 1 :])


def _may_be_heading(line: SpreadsheetLine) -> bool:
    """The ranges may have no title, as in ",Weather"."""
    return sum(map(bool, line.cells)) > 1 or (line.width == 2 and not is_hidden(line.cell(1)))


def stacked(layout: Layout | None) -> list[Layout]:
    """A table ends where the totals start again after a heading, a title or an empty line."""
    if layout is None:
        return []
    if layout.heading and names_weights(layout.heading.cell(0)):
        return [_without_repeats(layout)]
    layouts, start, last, lows = [], 0, -1, set[int | None]()
    body = layout.body
    for at, line in enumerate(body):
        if not (is_row(line.cells) and (ends := ends_in(next(filter(None, line.cells))))):
            continue
        between = body[last + 1 : at]
        if len(lows) > 1 and _starts_again(layout, between, ends[0] in lows, line.number > body[last].number + 1):
            layouts.append(replace(layout, body=body[start : last + 1]))
            headed = bool(between) and sum(map(bool, between[-1].cells)) > 1
            layout = Layout(layout.separator, between[: len(between) - headed], between[-1] if headed else None, ())
            start, lows = at, set()
        last = at
        lows.add(ends[0])
    return [_without_repeats(each) for each in (*layouts, replace(layout, body=body[start:]))]


def _starts_again(layout: Layout, between: Sequence[SpreadsheetLine], repeated: bool, apart: bool) -> bool:
    if between and _is_heading(between[-1].cells):
        had = dice_named(" ".join(layout.heading.cells)) if layout.heading else ""
        return repeated or dice_named(" ".join(between[-1].cells)) != had
    return repeated and apart and not any(next(filter(None, line.cells))[0].islower() for line in between)


def _without_repeats(layout: Layout) -> Layout:
    heading = layout.heading
    return replace(layout, body=[line for line in layout.body if line.cells != heading.cells]) if heading else layout


def _ranges_come_last(sample: Sequence[str], separator: str) -> bool:
    """Whether the last column holds consecutive ranges. Those in "Goblins, 2-8" would not be."""
    found = [ends for line in sample if separator in line and (ends := ends_in(line.rpartition(separator)[2].strip()))]
    in_turn = sum(high is not None and low == high + 1 for (_, high), (low, _) in pairwise(found))
    return in_turn * 2 >= len(sample) - 1 > 0 and any(low != high for low, high in found)


def _last_cell_first(line: SpreadsheetLine) -> SpreadsheetLine:
    return replace(line, cells=(line.cells[line.width - 1], *line.cells[: line.width - 1]))


def _fit(sample: Sequence[str], separator: str) -> int:
    """How many lines this separator makes into rows. Under a heading that names the columns, all of them."""
    split = [[cell.strip(' "') for cell in line.split(separator)] for line in sample if separator in line]
    rows = sum(map(is_row, split))
    if any(map(_is_heading, split[:10], [*split[1:], []])):
        return len(split) + rows
    return rows if rows * 4 >= len(sample) or rows > 2 else 0


def is_row(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    if len(filled) < 2 or (re.match(r"0\d\d(?!\d)", filled[1]) and filled[0].isdigit()):  # as in "1,000 gold"
        return False
    return ends_in(filled[0]) is not None or (is_date(filled[0]) and not re.match(r"\d+\.? [^\W\d]{5}", filled[0]))


def _is_heading(cells: Sequence[str], below: Sequence[str] = ()) -> bool:
    filled = [cell for cell in cells if cell]
    if len(filled) < 2 or ends_in(filled[0]):
        return False
    if ends_in(filled[1]):  # The ranges may run along the top.
        return len(filled) > 2 and bool(DICE.fullmatch(filled[0])) and all(map(ends_in, filled[1:]))
    if _names_key(filled[0]) or loose(filled[0]) in RESULT_TITLES:
        return True
    if any(DICE.search(cell) and names_roll(cell) and ends_in(low) for cell, low in zip(cells, below, strict=False)):
        return True
    if any(loose(low) in LOW_TITLES and loose(high) in HIGH_TITLES for low, high in pairwise(filled)):
        return True
    return any(names_weights(cell) or loose(cell) in ("roll", "range") for cell in filled)


def _names_key(title: str) -> bool:
    return names_roll(title) or names_weights(title) or loose(title) in LOW_TITLES


def names_roll(title: str) -> bool:
    if not DICE.search(title):
        return title == "#" or loose(title) in ROLL_TITLES
    words = re.sub(r"[\d\W_]", "", DICE.sub("", title)).casefold()
    return words in {"", "result", *ROLL_TITLES}
