"""What players may read of a rulebook: all but the opponents' figures."""

from dataclasses import replace
from functools import cache
from typing import Any

from rules.game import Game
from rules.grids.versions import version_of
from rules.rulebook import Rulebook
from rules.tables import R, Row, Table, TableFile


@cache
def secret_tables(game: Game[Any]) -> frozenset[str]:
    """The slugs of tables marked secret. The stock opponents' table is found unmarked, so no game can forget it."""
    book = game.rulebook()
    stock = {option.id for option in game.combat.opponents(book)}
    return frozenset(file.slug for file in game.tables if file.secret or {row.id for row in book[file]} <= stock)


def open_part(book: Rulebook, file: TableFile[R]) -> Table[R] | None:
    """The rows that players may read. The origin ignores secret rows, so it cannot reveal a change to them."""
    table, default = book[file], book.default(file)
    rows = tuple(row for row in table if not row.secret)
    if file.slug in secret_tables(book.game) or not rows:
        return None
    if not has_secret_rows(file):
        return table
    return version_of(replace(default, rows=tuple(row for row in default if not row.secret)), rows, table.dice)


def readable(book: Rulebook, file: TableFile[R], *, as_gm: bool) -> Table[R] | None:
    return book[file] if as_gm else open_part(book, file)


def has_secret_rows(file: TableFile[Any]) -> bool:
    """Whether the row type allows secret rows. Whether the table really has any is itself a secret."""
    return file.row_type.secret is not Row.secret
