"""A table as text, which may not yet make sense."""

from dataclasses import dataclass, replace
from typing import Any, Self

from rules.grids.columns import RANGE, columns_of
from rules.grids.spreadsheets import write_csv
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.tables import Table, TableFile

MOST_ROWS = 500
ID = "Id"


@dataclass(frozen=True)
class GridRow:
    cells: tuple[str, ...]
    id: str = ""  # a new row has none yet
    removed: bool = False


@dataclass(frozen=True)
class Grid:
    rows: tuple[GridRow, ...]
    dice: str = ""

    @property
    def kept(self) -> list[GridRow]:
        return [row for row in self.rows if not row.removed]

    def tidied(self) -> Self:
        """Without empty rows, and with removed ones last, so that the rest are numbered as the table will be."""
        kept = [row for row in self.kept if "".join(row.cells).strip()]
        return replace(self, rows=(*kept, *(row for row in self.rows if row.removed and row.id)))


@dataclass(frozen=True)
class Fault:
    message: str
    row: int = 0  # counted from 1; 0 is the table as a whole
    column: str = ""  # its key


class Faulty(Refusal):
    def __init__(self, *faults: Fault) -> None:
        super().__init__(faults[0].message)
        self.faults = sorted(faults, key=lambda fault: fault.row)


def grid_of(book: Rulebook, file: TableFile[Any], table: Table[Any] | None = None) -> Grid:
    """The rulebook's own table, or another version of it."""
    book = book.with_table(table) if table else book
    columns = columns_of(book, file)
    rows = (GridRow(tuple(column.write(row) for column in columns), str(row.id)) for row in book[file])
    return Grid(tuple(rows), book[file].dice)


def csv_of(book: Rulebook, file: TableFile[Any], table: Table[Any] | None = None) -> bytes:
    """The ids go last. They let a row be renamed in a spreadsheet and still be the same row."""
    grid = grid_of(book, file, table)
    titles = [grid.dice if column.key == RANGE and grid.dice else column.title for column in columns_of(book, file)]
    return write_csv([[*titles, ID], *([*row.cells, row.id] for row in grid.rows)])
