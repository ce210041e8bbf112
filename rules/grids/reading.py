"""From a grid of text to a table, or to every fault in it, by row and column."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules import dice
from rules.grids.columns import NAME, Column, columns_of
from rules.grids.grid import MOST_ROWS, Fault, Faulty, Grid, GridRow
from rules.grids.ids import ids_for
from rules.grids.versions import succeeding
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.tables import R, Table, TableFile
from rules.text.complaints import complaint
from rules.text.words import quoted, spelt_out, tidy

DICE = "table-dice"
MOST_FAULTS = 100


def table_from(book: Rulebook, file: TableFile[R], grid: Grid) -> Table[R]:
    """Each row makes sense by itself. Whether they do together, and with other tables, is for `checks`."""
    if len(grid.kept) > MOST_ROWS:
        raise Faulty(Fault(f"A table holds at most {MOST_ROWS} rows; this has {len(grid.kept):,}."))
    default, columns = book.default(file), columns_of(book, file)
    ids = ids_for(book, file, columns, grid.kept)
    columns = columns_of(book, file, dict(zip(ids, _names(columns, grid.kept, ids), strict=True)))
    rows, faults = [], list(_dice_faults(default, grid.dice))
    for place, (row, row_id) in enumerate(zip(grid.kept, ids, strict=True), 1):
        try:
            if not file.open_ended and row_id not in default:
                raise Faulty(Fault("The rules would never use a new row here. This table’s rows are fixed.", place))
            rows.append(_read_row(default, columns, row, row_id, place))
        except Faulty as faulty:
            faults += faulty.faults
        if len(faults) >= MOST_FAULTS:
            break
    if faults:
        raise Faulty(*faults)
    return succeeding(book, file, rows, _spelling(grid.dice, default.dice, book[file].dice) if default.dice else "")


def _names(columns: Sequence[Column], rows: Sequence[GridRow], ids: Sequence[str]) -> list[str]:
    keys = [column.key for column in columns]
    return [tidy(row.cells[keys.index(NAME)]) for row in rows] if NAME in keys else list(map(spelt_out, ids))


def _dice_faults(default: Table[Any], typed: str) -> Iterator[Fault]:
    if default.dice:
        try:
            dice.odds(typed)
        except dice.DiceError as error:
            yield Fault(error.with_offers, column=DICE)


def _spelling(typed: str, *usual: str) -> str:
    """Keeps the existing spelling if the typed dice mean the same, so that it does not count as a change."""
    written = dice.validate(typed)
    return next((each for each in usual if dice.validate(each) == written), written)


def _read_row(default: Table[R], columns: Sequence[Column], row: GridRow, row_id: str, place: int) -> R:
    fields: dict[str, Any] = {"id": row_id}
    faults: dict[str, Fault] = {}
    for column, text in zip(columns, row.cells, strict=True):
        try:
            fields |= column.read(text)
        except Refusal as refusal:
            faults[column.key] = Fault(refusal.message, place, column.key)
    try:
        read = type(default.rows[0]).model_validate(fields)
    except ValidationError as invalid:
        for error in invalid.errors():
            key = str(error["loc"][0]) if error["loc"] else ""
            if error["type"] != "missing":  # its cell has a fault already
                faults.setdefault(key, Fault(_complaint(default, key, error), place, key))
    if faults:
        raise Faulty(*faults.values())
    return read


def _complaint(default: Table[Any], key: str, error: ErrorDetails) -> str:
    if error["type"] == "string_pattern_mismatch":
        example = next(filter(None, (getattr(row, key) for row in default)), "")
        return f"{quoted(error['input'])} is not in the right form. Write it like {quoted(str(example))}."
    return complaint(error)
