"""Whether text is in columns: what separates them, and which lines are titles, the heading and the rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from rules.grids.ranges import Ends, is_date, read_ends
from rules.grids.spreadsheets import SEPARATORS, Line, split_lines
from rules.random_tables.reading.headings import DICE, RESULT_TITLES, ROLL_TITLES, unmarked
from rules.refusal import Refusal
from rules.words import loose

SAMPLED_LINES = 60
WEIGHT_TITLES = {"weight", "weights", "weighting", "chance", "odds", "probability", "frequency", "percent"}
LOW_TITLES, HIGH_TITLES = {"min", "minimum", "from", "low"}, {"max", "maximum", "to", "high"}


@dataclass(frozen=True)
class Layout:
    separator: str
    titles: Sequence[Line]
    heading: Line | None
    body: Sequence[Line]


def layout_of(text: str) -> Layout | None:
    sample = [line[:2000] for line in text.split("\n") if line.strip(SEPARATORS + ' "')][:SAMPLED_LINES]
    separator = max(SEPARATORS, key=lambda each: _fit(sample, each))
    numbered = sum(bool(re.match(r"\s*\d", line)) for line in sample)
    if (fit := _fit(sample, separator)) and fit * 2 >= numbered:
        return _parted(split_lines(text, separator), separator)
    if last := next((each for each in SEPARATORS if _ranges_come_last(sample, each)), ""):
        return _parted([_last_cell_first(line) for line in split_lines(text, last)], last)
    return None


def _parted(lines: Sequence[Line], separator: str) -> Layout | None:
    first = next((at for at, line in enumerate(lines) if _is_heading(line.cells) or is_row(line.cells)), None)
    if first is None:
        return None
    if not _is_heading(lines[first].cells):
        while first and len(lines[first - 1].cells) > 1 and ends_in(lines[first - 1].cell(0)):
            first -= 1
        if not first or sum(map(bool, lines[first - 1].cells)) < 2:
            return Layout(separator, lines[:first], None, lines[first:])
        first -= 1  # a heading in words that are not known here
    heading = lines[first]
    return Layout(separator, lines[:first], heading, [line for line in lines[first:] if line.cells != heading.cells])


def _ranges_come_last(sample: Sequence[str], separator: str) -> bool:
    """Only if they follow on from each other, as the numbers in "Goblins, 2-8" would not."""
    found = [ends for line in sample if separator in line and (ends := ends_in(line.rpartition(separator)[2].strip()))]
    in_turn = sum(high is not None and low == high + 1 for (_, high), (low, _) in pairwise(found))
    return in_turn * 2 >= len(sample) - 1 > 0 and any(low != high for low, high in found)


def _last_cell_first(line: Line) -> Line:
    return replace(line, cells=(line.cells[line.width - 1], *line.cells[: line.width - 1]))


def _fit(sample: Sequence[str], separator: str) -> int:
    """How many lines this separator makes into rows. Under a heading that names the columns, all of them."""
    split = [[cell.strip(' "') for cell in line.split(separator)] for line in sample if separator in line]
    rows = sum(map(is_row, split))
    if any(map(_is_heading, split[:10])):
        return len(split) + rows
    return rows if rows * 4 >= len(sample) or rows > 2 else 0


def is_row(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    if len(filled) < 2 or (re.match(r"0\d\d(?!\d)", filled[1]) and filled[0].isdigit()):  # as in "1,000 gold"
        return False
    return ends_in(filled[0]) is not None or (is_date(filled[0]) and not re.match(r"\d+\.? [^\W\d]{5}", filled[0]))


def _is_heading(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    if len(filled) < 2 or any(ends_in(cell) for cell in filled[:2]):
        return False
    if _names_key(filled[0]) or loose(filled[0]) in RESULT_TITLES:
        return True
    return any(loose(cell) in WEIGHT_TITLES | {"roll", "range"} for cell in filled)


def _names_key(title: str) -> bool:
    return names_roll(title) or loose(title) in WEIGHT_TITLES | LOW_TITLES


def names_roll(title: str) -> bool:
    if not DICE.search(title):
        return title == "#" or loose(title) in ROLL_TITLES
    words = re.sub(r"[\d\W_]", "", DICE.sub("", title)).casefold()
    return words in {"", "result", *ROLL_TITLES}


def ends_in(cell: str) -> Ends | None:
    try:
        return read_ends(unmarked(cell).rstrip(".):")) if len(cell) < 40 else None
    except Refusal:
        return None
