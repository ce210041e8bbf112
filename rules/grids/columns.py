"""A table's columns, worked out from its row model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from rules.grids.cells import LONGEST_CELL, CellType, Coins, Fractional, Named, Several, Whole, YesNo
from rules.grids.ranges import read_range, write_range
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.sheets.edits import title_of
from rules.tables import IN_COIN, RangedRow, Row, TableFile, references
from rules.text.words import quoted, spelt_out

RANGE = "low-high"
NAME = "name"


@dataclass(frozen=True)
class Column:
    key: str
    title: str
    kind: CellType
    blank: Mapping[str, Any] | None = None  # what an empty cell stands for; None if it must be filled

    def write(self, row: Row) -> str:
        value = getattr(row, self.key)
        return "" if value in (None, "") else self.kind.write(value)

    def read(self, text: str) -> Mapping[str, Any]:
        """The fields of the row that this cell fills."""
        if len(text) > LONGEST_CELL:
            raise Refusal(f"Keep it to {LONGEST_CELL:,} characters.")
        if not self.kind.is_blank(text):
            return {self.key: self.kind.read(text)}
        if self.blank is None:
            raise Refusal("This cannot be empty.")
        return self.blank


class RangeColumn(Column):
    def write(self, row: Row) -> str:
        assert isinstance(row, RangedRow)
        return write_range(row.low, row.high)

    def read(self, text: str) -> Mapping[str, Any]:
        return dict(zip(("low", "high"), read_range(text), strict=True))


def name_of(row: Row) -> str:
    return getattr(row, NAME, "") or spelt_out(row.id)


def columns_of(book: Rulebook, file: TableFile[Any], own_names: Mapping[str, str] | None = None) -> list[Column]:
    """`own_names`, by id, stand in for the table's rows while they are being edited, since one may name another."""
    ranged, named = issubclass(file.row_type, RangedRow), references(file.row_type)
    edited = {} if own_names is None else {file.slug: own_names}
    columns: list[Column] = [RangeColumn(RANGE, "Roll" if book[file].dice else "Range", CellType())] if ranged else []
    for key, field in file.row_type.model_fields.items():
        if key not in (RangedRow if ranged else Row).model_fields:
            rows = _rows_of(book, named[key], edited) if key in named else None
            kind = Coins(book.game.currency(book)) if IN_COIN in field.metadata else _kind_of(field.annotation, rows)
            columns.append(Column(key, title_of(key, field), kind, _blank(key, field, kind)))
    return columns


def _rows_of(book: Rulebook, slugs: Sequence[str], edited: Mapping[str, Mapping[str, str]]) -> Named:
    tables = [book.tables[slug] for slug in slugs]
    names = [edited.get(table.slug) or {row.id: name_of(row) for row in table} for table in tables]
    former = {row.id: name_of(row) for table in tables for row in (*table.retired, *table)}
    source = " or ".join(quoted(table.title) for table in tables)
    return Named([pair for each in names for pair in each.items()], source, former)


def _kind_of(annotation: Any, rows: Named | None) -> CellType:
    outer, inner = get_origin(annotation), get_args(annotation)
    if outer in (Annotated, Union, UnionType):
        return _kind_of(next(each for each in inner if each is not NoneType), rows)
    if outer is tuple:
        return Several(_kind_of(inner[0], rows))
    if rows:
        return rows
    if outer is Literal:
        return Named((value, spelt_out(str(value))) for value in inner)
    if issubclass(annotation, Enum):
        return Named((each.value, getattr(each, "label", "") or spelt_out(each.name)) for each in annotation)
    return {bool: YesNo, int: Whole, float: Fractional}.get(annotation, CellType)()


def _blank(key: str, field: FieldInfo, kind: CellType) -> Mapping[str, Any] | None:
    if NoneType in get_args(field.annotation):
        return {key: None}
    if isinstance(kind, Several):
        return {key: ()}
    if field.annotation is str and (type(kind) is CellType or not field.is_required()):
        return {key: ""}
    return None if field.is_required() else {}
