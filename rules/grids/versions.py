"""A campaign's version of a table, and where each of its rows comes from."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import Any

from rules.rulebook import Rulebook
from rules.tables import Origin, R, Row, Table, TableFile

MOST_RETIRED = 2000


def alike(one: Row | None, other: Row | None) -> bool:
    """Whether two rows say the same, wherever they come from."""
    if one is None or other is None:
        return one is other
    return vars(one) | {"origin": None} == vars(other) | {"origin": None}


def version_of(default: Table[R], rows: Iterable[R], dice: str, earlier: Iterable[R] = ()) -> Table[R]:
    """The default itself, if nothing differs from it. Of the `earlier` rows, those that are now missing retire."""
    rows = tuple(rows)
    present = {row.id for row in rows}
    gone = {row.id: row for row in islice((row for row in earlier if row.id not in present), MOST_RETIRED)}
    retired = (*gone.values(), *(row for row in default if row.id not in present and row.id not in gone))
    if dice == default.dice and len(rows) == len(default.rows) and all(map(alike, rows, default)):
        return replace(default, retired=retired)
    credited = tuple(row.model_copy(update={"origin": _origin_of(row, default)}) for row in rows)
    return replace(default, origin=Origin.CAMPAIGN, rows=credited, dice=dice, retired=retired)


def _origin_of(row: R, default: Table[R]) -> Origin:
    printed = default.get(row.id)
    return (printed.origin or default.origin) if printed and alike(row, printed) else Origin.CAMPAIGN


def succeeding(book: Rulebook, file: TableFile[R], rows: Iterable[R], dice: str) -> Table[R]:
    """The next version of the rulebook's table, with these rows and dice."""
    default = book.default(file)
    if not file.open_ended:  # rules may count on the order of fixed rows
        places = {row.id: place for place, row in enumerate(default)}
        rows = sorted(rows, key=lambda row: places[row.id])
    return version_of(default, rows, dice, (*book[file], *book[file].retired))


def following(book: Rulebook, source: Rulebook, files: Iterable[TableFile[Any]]) -> Rulebook:
    """The source's setting and options, with its rows in these tables and the book's in the rest.

    The rows that they replace retire, since sheets may lead to them.
    """
    tables = {
        file.slug: version_of(source.default(file), source[file], source[file].dice, (*book[file], *book[file].retired))
        for file in files
    }
    return replace(source, replaced={**book.replaced, **tables})
