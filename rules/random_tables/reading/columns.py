"""Tables in columns: CSV, TSV, a sheet, a Markdown table, or `range|text`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.grids.ranges import is_date
from rules.grids.spreadsheets import Line
from rules.random_tables.drafts import Draft, Entry, read_weight
from rules.random_tables.reading.headings import RESULT_TITLES, dice_named, read_titles, unmarked
from rules.random_tables.reading.layouts import (
    HIGH_TITLES,
    LOW_TITLES,
    WEIGHT_TITLES,
    ends_in,
    is_row,
    layout_of,
    names_roll,
)
from rules.refusal import Refusal
from rules.words import loose, quoted

VAGUE_TITLES = {"", "number", "no", "total"}  # as likely to count the goblins as to pick the row
LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)


@dataclass(frozen=True)
class _Block:
    """Which columns hold what. A long table is often printed as several blocks, side by side."""

    key: int  # the range or the weight
    results: tuple[int, ...]
    high: int | None = None  # where a range's ends have a column each
    weighted: bool = False


def read(text: str) -> Draft | None:
    if not (layout := layout_of(text)):
        return None
    draft = _Columns(layout.heading, layout.body, layout.separator).draft() if layout.body else Draft()
    read_titles(draft, [" ".join(filter(None, line.cells)) for line in layout.titles])
    return draft


class _Columns:
    def __init__(self, heading: Line | None, body: Sequence[Line], separator: str) -> None:
        self.titles = [unmarked(cell) for cell in heading.cells[: heading.width]] if heading else []
        self.body, self.separator = body, separator
        self.width = max(line.width for line in body)
        # Cells past this were parted by a comma or semicolon in the words themselves.
        self.columns = len(self.titles) or min((line.width for line in body if is_row(line.cells)), default=2)

    def draft(self) -> Draft:
        draft, blocks = Draft(), self._blocks()
        if blocks[0].weighted:
            draft.weigh(list(self._weighed(blocks[0], draft)))
            return draft
        self._refuse_dates(blocks)
        for block in blocks:
            for line in self.body:
                self._add(draft, block, line)
        draft.dice = dice_named(self._title(blocks[0].key))
        if len(blocks[0].results) == 1 and loose(title := self._title(blocks[0].results[0])) not in RESULT_TITLES:
            draft.name = title
        return draft

    def _title(self, place: int) -> str:
        return self.titles[place] if place < len(self.titles) else ""

    def _titled(self, titles: set[str]) -> list[int]:
        return [place for place, title in enumerate(self.titles) if loose(title) in titles]

    def _blocks(self) -> list[_Block]:
        weights, lows, highs = self._titled(WEIGHT_TITLES), self._titled(LOW_TITLES), self._titled(HIGH_TITLES)
        others = [place for place in range(self.width) if place not in weights]
        if lows and highs:
            return [_Block(lows[0], tuple(each for each in others if each not in (lows[0], highs[0])), highs[0])]
        rolls = [place for place, title in enumerate(self.titles) if names_roll(title)]
        if weights and all(self.titles[place] == "#" for place in rolls) and not self._has_ranges(others):
            return [_Block(weights[0], tuple(each for each in others if each not in rolls), weighted=True)]
        if not rolls and not any(is_row(line.cells) or ends_in(line.cell(0)) for line in self.body):
            return [_Block(self.width, tuple(others), weighted=True)]
        key = self._key(rolls)
        starts = [place for place in rolls if place > key and self.titles[place] == self._title(key)]
        if not starts:
            return [_Block(key, tuple(each for each in others if each != key))]
        spans = zip([key, *starts], [*starts, self.width], strict=True)
        return [_Block(start, tuple(each for each in others if start < each < stop)) for start, stop in spans]

    def _has_ranges(self, places: Sequence[int]) -> bool:
        """Whether the first column holds ranges under a title of its own, so that a "Chance" is only for show."""
        spans = (ends_in(line.cell(0)) for line in self.body)
        return 0 in places and any(ends and ends[0] != ends[1] for ends in spans)

    def _key(self, rolls: Sequence[int]) -> int:
        """The column of ranges: the one titled so, or else the first that holds anything."""
        plainly = [place for place in rolls if loose(self.titles[place]) not in VAGUE_TITLES]
        starts = [line.cells.index(next(filter(None, line.cells))) for line in self.body if is_row(line.cells)]
        return next(iter([*plainly, *sorted(starts), *rolls]), 0)

    def _refuse_dates(self, blocks: Sequence[_Block]) -> None:
        dated = [(line, cell) for line in self.body for each in blocks if is_date(cell := line.cell(each.key))]
        refuse_dates([(line.number, cell) for line, cell in dated])

    def _add(self, draft: Draft, block: _Block, line: Line) -> None:
        typed, text = line.cell(block.key), self._result(block, line)
        if block.high is not None and line.cell(block.high):
            typed = f"{typed} to {line.cell(block.high)}"
        if ends := ends_in(typed):
            draft.add(Entry(*ends, text), f"Line {line.number}")
        elif draft.entries and ((text and not typed) or (typed[:1].islower() and not text)):
            draft.continue_row(typed or text, f"Line {line.number}")
        elif typed or text:
            draft.remark(
                f"Line {line.number} was left out, since it has no range: {quoted(f'{typed} {text}'.strip())}."
            )

    def _weighed(self, block: _Block, draft: Draft) -> Iterator[tuple[Fraction, str]]:
        if unweighed := [str(line.number) for line in self.body if not line.cell(block.key)]:
            which = "every row" if len(unweighed) == len(self.body) else f"line {', '.join(unweighed[:10])}"
            draft.remark(f"Neither a range nor a weight was given, so a weight of 1 was assumed for {which}.")
        for line in self.body:
            text = self._result(block, line)
            if line is self.body[-1] and loose(text) in ("total", "sum"):
                draft.remark(f"Line {line.number} was taken for a total, and left out.")
                continue
            try:
                yield read_weight(line.cell(block.key) or "1"), text
            except Refusal as refusal:
                draft.remark(f"Line {line.number} was left out. {refusal.message}")

    def _result(self, block: _Block, line: Line) -> str:
        text = ""
        for place in block.results:
            if not (cell := LINE_BREAK.sub("\n", line.cell(place))):
                continue
            if not text:
                text = cell
            elif place >= self.columns and self.separator in ",;":
                in_a_figure = text[-1].isdigit() and re.match(r"\d{3}(?!\d)", cell)
                text += f"{self.separator}{'' if in_a_figure else ' '}{cell}"
            else:
                text += f" — {self._title(place)}: {cell}" if self._title(place) else f" — {cell}"
        return text


def refuse_dates(dated: Sequence[tuple[int, str]]) -> None:
    """Given each line's number and what stands for its range."""
    if dated:
        more = f" So have lines {', '.join(str(number) for number, _ in dated[1:11])}." if dated[2:] else ""
        more = more or (f" So has line {dated[1][0]}." if dated[1:] else "")
        raise Refusal(
            f"Line {dated[0][0]} has a date, {quoted(dated[0][1])}, where its range should be.{more} Spreadsheets turn "
            "a range such as 1-5 into a date. Format the column as text and type it again, or write it as “1 to 5”."
        )
