"""Writing a great many rows, while people play."""

import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.db.models import Model

ROOMY = {"cache_size": 8_000, "wal_autocheckpoint": 16_000}  # in pages of 4 KB


class _Turn(threading.local):
    next_at = 0.0  # when this thread may begin another batch


_turn = _Turn()


def insert(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Ten times as fast as making a model instance for each. The values must be ready for the database."""
    quote = connection.ops.quote_name
    table = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(columns))})", rows)


@contextmanager
def giving_way(*, locks_a_campaign: bool = False) -> Iterator[None]:
    """Pauses between batches for as long as the last one took, so that other writers can get the lock.

    On SQLite every write blocks the others; on Postgres, only one that locks a campaign. Time spent preparing this
    batch counts towards the pause.
    """
    if connection.in_atomic_block or not (locks_a_campaign or connection.vendor == "sqlite"):
        yield
        return
    time.sleep(max(0, _turn.next_at - time.monotonic()))
    began = time.monotonic()
    yield
    ended = time.monotonic()
    _turn.next_at = ended + (ended - began)


@contextmanager
def room_for_large_indexes() -> Iterator[None]:
    """Batch after batch changes the same pages of an index, which SQLite would otherwise read and copy each time.

    Only this thread's connection is changed, and its commits are as durable as ever.
    """
    if connection.vendor != "sqlite":
        yield
        return
    usual = _swap_pragmas(ROOMY)
    try:
        yield
    finally:
        _swap_pragmas(usual)


def _swap_pragmas(pragmas: Mapping[str, int]) -> dict[str, int]:
    with connection.cursor() as cursor:
        before = {name: cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in pragmas}
        for name, value in pragmas.items():
            cursor.execute(f"PRAGMA {name} = {value:d}")
    return before
