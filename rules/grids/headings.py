"""Which of a table's columns each pasted column is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.dice.limits import MAX_CHARACTERS
from rules.grids.columns import RANGE, Column
from rules.grids.grid import ID
from rules.grids.spreadsheets import SpreadsheetLine
from rules.refusal import Refusal
from rules.text.words import loose, plain, quoted

MOST_LINES_ABOVE = 20
FROM, TO = "range-from", "range-to"
RANGE_ALIASES = {
    **dict.fromkeys(("roll", "range", "die", "dice", "dieroll", "diceroll", "total"), RANGE),
    **dict.fromkeys(("from", "low", "min"), FROM),
    **dict.fromkeys(("to", "high", "max"), TO),
}
DICE_HEADING = re.compile(r"(?:(?:die |dice )?roll )?\(?([0-9]*d(?:[0-9]|%|f\b|\b)[^)]*?)\)?(?: roll)?")


@dataclass(frozen=True)
class Heading:
    places: dict[str, int]  # of each column that is there, by its key
    line: SpreadsheetLine | None = None
    dice: str = ""
    unknown: list[str] = field(default_factory=list)

    @property
    def width(self) -> int:
        return self.line.width if self.line else max(self.places.values()) + 1

    def text(self, line: SpreadsheetLine, key: str) -> str | None:
        """None for a column that was left out."""
        if key in self.places:
            return line.cell(self.places[key])
        if key == RANGE and FROM in self.places:
            return " to ".join(filter(None, (self.text(line, FROM), self.text(line, TO))))
        return None


class Headings:
    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns
        self.ranged = columns[0].key == RANGE
        # Later entries win, so a column's own title beats any other name for another.
        self.keys = {"entry": ID, loose(ID): ID, **(RANGE_ALIASES if self.ranged else {})}
        self.keys |= {loose(column.title.partition("(")[0]): column.key for column in columns}
        self.keys |= {loose(column.key): column.key for column in columns}
        self.keys |= {loose(column.title): column.key for column in columns}

    def fit(self, lines: Sequence[SpreadsheetLine]) -> int:
        """Ranks the ways of splitting a text: by the titles found, or without any, by the lines of the right width."""
        if line := self._title_line(lines):
            return 2 * self._known(line) + all(each.width <= line.width for each in lines if each.number > line.number)
        return int(2 * sum(len(each.cells) == len(self.columns) for each in lines) > len(lines))

    def heading_of(self, lines: Sequence[SpreadsheetLine]) -> Heading:
        if (line := self._title_line(lines)) is None:
            return self._assumed(lines)
        places: dict[str, int] = {}
        for place, cell in enumerate(line.cells):
            if (key := self._key(cell)) and places.setdefault(key, place) != place:
                raise Refusal(f"Line {line.number} has two columns for {quoted(cell)}. Take one out.")
        named_dice = _dice_in(line.cell(places[RANGE])) if RANGE in places else ""
        return Heading(places, line, named_dice, [cell for cell in line.cells if cell and not self._key(cell)])

    def _key(self, cell: str) -> str:
        return self.keys.get(loose(cell)) or (RANGE if self.ranged and _dice_in(cell) else "")

    def _known(self, line: SpreadsheetLine) -> int:
        return len({self._key(cell) for cell in line.cells} - {""})

    def _title_line(self, lines: Sequence[SpreadsheetLine]) -> SpreadsheetLine | None:
        best = max(lines[:MOST_LINES_ABOVE], key=self._known, default=None)
        return best if best and self._known(best) >= min(2, len(self.columns)) else None

    def _assumed(self, lines: Sequence[SpreadsheetLine]) -> Heading:
        """Without titles, the columns must be all there, and in order."""
        margin = min((next(place for place, cell in enumerate(line.cells) if cell) for line in lines), default=0)
        keys = [column.key for column in self.columns]
        if not any(line.width - margin <= len(keys) <= len(line.cells) - margin for line in lines):
            titles = ", ".join(column.title for column in self.columns)
            raise Refusal(f"No line names the columns. Put their titles above the rows: {titles}.")
        return Heading({key: place for place, key in enumerate(keys, margin)})


def _dice_in(heading: str) -> str:
    """Books in the Traveller line write two six-sided dice as "2D"."""
    if len(heading) > MAX_CHARACTERS or not (found := DICE_HEADING.fullmatch(plain(heading))):
        return ""
    return re.sub(r"(?<=[0-9])d\b(?!%)", "d6", found[1])
