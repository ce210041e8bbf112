"""Two GMs' edits to one table, made from the same version, brought together."""

from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from rules.grids.columns import RANGE, columns_of
from rules.grids.difference import label_of
from rules.grids.ids import claim_id
from rules.grids.versions import alike, succeeding
from rules.rulebook import Rulebook
from rules.tables import Row, Table, TableFile
from rules.text.merging import clashes, merged
from rules.text.words import quoted


@dataclass(frozen=True)
class Merged:
    table: Table[Any]
    clashes: list[str]  # wherever both changed one thing. Mine stands there, so these must be shown


def merge(book: Rulebook, file: TableFile[Any], base: Table[Any], mine: Table[Any]) -> Merged:
    """Lays the changes from `base` to `mine` over the rulebook's table."""
    theirs, merger = book[file], _Merger(book, file)
    rows = {
        row_id: merger.row(base.get(row_id), mine.get(row_id), theirs.get(row_id))
        for row_id in _order(base, mine, theirs)
    }
    if clashes(base.dice, theirs.dice, mine.dice):
        merger.clashes.append(f"They made the dice {theirs.dice}; yours are {mine.dice}.")
    dice = merged(base.dice, theirs.dice, mine.dice)
    kept = [*filter(None, rows.values()), *_namesakes(base, mine, theirs)]
    return Merged(succeeding(book, file, kept, dice), merger.clashes)


def _order(base: Table[Any], mine: Table[Any], theirs: Table[Any]) -> list[str]:
    """My order if I moved or inserted anything, and otherwise theirs."""
    my_ids, unmoved = [row.id for row in mine], [row.id for row in base if row.id in mine]
    first, second = (theirs, mine) if my_ids[: len(unmoved)] == unmoved else (mine, theirs)
    return list(dict.fromkeys(row.id for row in (*first, *second)))


def _namesakes(base: Table[Any], mine: Table[Any], theirs: Table[Any]) -> list[Row]:
    """My new rows whose ids clash with their new rows, under fresh ids so that both are kept."""
    rows = [row for row in mine if row.id not in base and row.id in theirs and not alike(row, theirs[row.id])]
    taken = {row.id for table in (mine, theirs) for row in (*table, *table.retired)}
    return [row.model_copy(update={"id": claim_id(row.id, taken)}) for row in rows]


class _Merger:
    def __init__(self, book: Rulebook, file: TableFile[Any]) -> None:
        self.columns = columns_of(book, file)
        self.clashes: list[str] = []

    def row(self, base: Row | None, mine: Row | None, theirs: Row | None) -> Row | None:
        if alike(mine, base) or alike(mine, theirs):
            return theirs
        if alike(theirs, base):
            return mine
        if mine and theirs:
            if base:
                return self._cells(base, mine, theirs)
            self._clash(theirs, "you both added a row like this, and both are kept.")
            return theirs
        assert base is not None
        self._clash(base, "they removed it, and you bring it back." if mine else "they changed it, and you remove it.")
        return mine

    def _cells(self, base: Row, mine: Row, theirs: Row) -> Row:
        fields = dict(theirs)
        for column in self.columns:
            keys = ("low", "high") if column.key == RANGE else (column.key,)
            was, my, their = ({key: getattr(row, key) for key in keys} for row in (base, mine, theirs))
            fields |= merged(was, their, my)
            if clashes(was, their, my):
                said = quoted(column.write(theirs)), quoted(column.write(mine))
                self._clash(base, f"they made {column.title} {said[0]}; yours is {said[1]}.")
        try:
            return type(base).model_validate(fields)
        except ValidationError:
            self._clash(base, "their changes do not fit with yours, so your row replaces theirs.")
            return mine

    def _clash(self, row: Row, what: str) -> None:
        self.clashes.append(f"{label_of(self.columns, row)}: {what}")
