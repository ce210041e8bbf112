"""The form in which a campaign's own tables are stored."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from rules.dice import settled
from rules.games import game_named
from rules.grids.versions import version_of
from rules.tables import STORED, Origin, R, Table, TableFile


def tables_of(game_slug: str, setting: str, stored: Mapping[str, Any]) -> dict[str, Table[Any]]:
    files = [file for file in game_named(game_slug).tables if file.slug in stored]
    return {file.slug: table_of(file, setting, stored[file.slug]) for file in files}


def stored_form(table: Table[Any]) -> dict[str, Any]:
    """A table that is back at its default stores no rows, and so follows any later correction."""
    rows, retired = ([row.model_dump(mode="json") for row in each] for each in (table.rows, table.retired))
    return {"retired": retired} | ({"rows": rows, "dice": table.dice} if table.origin is Origin.CAMPAIGN else {})


def table_of(file: TableFile[R], setting: str, stored: Mapping[str, Any]) -> Table[R]:
    default = file.default_in(setting)
    read = partial(file.row_type.model_validate, context=STORED)
    rows, retired = (list(map(read, stored.get(part, ()))) for part in ("rows", "retired"))
    if not (rows and file.open_ended):  # a later Tablekeep may need a row that this version lacks
        own = {row.id: row for row in rows}
        rows = [own.get(row.id, row) for row in default]
    return version_of(default, rows, settled(stored.get("dice", default.dice)), retired)
