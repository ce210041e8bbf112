"""What differs between two versions of a table, in the words of its grid."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.grids.columns import NAME, RANGE, Column, columns_of, name_of
from rules.grids.versions import alike
from rules.rulebook import Rulebook
from rules.tables import Row, Table, TableFile


@dataclass(frozen=True)
class CellChange:
    title: str
    before: str
    after: str


@dataclass(frozen=True)
class RowChange:
    label: str
    cells: list[CellChange]


@dataclass(frozen=True)
class Difference:
    added: list[RowChange]
    changed: list[RowChange]
    removed: list[RowChange]
    reordered: bool
    dice: CellChange | None

    def __bool__(self) -> bool:
        return bool(self.summary)

    @property
    def summary(self) -> str:
        counts = {"added": len(self.added), "changed": len(self.changed), "removed": len(self.removed)}
        parts = [f"{count} {'row' if count == 1 else 'rows'} {fate}" for fate, count in counts.items() if count]
        parts += ["rows reordered"] * self.reordered + ([f"rolled on {self.dice.after}"] if self.dice else [])
        return ", ".join(parts)


def difference(book: Rulebook, file: TableFile[Any], after: Table[Any]) -> Difference:
    """What changes from the rulebook's table to `after`."""
    before, columns = book[file], columns_of(book.with_table(after), file)
    kept = [row for row in after if row.id in before]
    return Difference(
        added=[_change(columns, None, row) for row in after if row.id not in before],
        changed=[_change(columns, before[row.id], row) for row in kept if not alike(before[row.id], row)],
        removed=[_change(columns, row, None) for row in before if row.id not in after],
        reordered=[row.id for row in kept] != [row.id for row in before if row.id in after],
        dice=CellChange("Dice", before.dice, after.dice) if before.dice != after.dice else None,
    )


def label_of(columns: Sequence[Column], row: Row) -> str:
    if columns[0].key == RANGE and not hasattr(row, NAME):
        return f"{columns[0].title} {columns[0].write(row)}"
    return name_of(row)


def _change(columns: Sequence[Column], before: Row | None, after: Row | None) -> RowChange:
    cells = [
        CellChange(column.title, *(column.write(row) if row else "" for row in (before, after))) for column in columns
    ]
    row = before or after
    assert row is not None
    return RowChange(label_of(columns, row), [cell for cell in cells if cell.before != cell.after])
