"""Writing a great many rows, while people play."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.db.models import Model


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
    """Pauses for as long as a batch took, if rolls had to wait for it. On SQLite, they wait for any writer."""
    began = time.monotonic()
    yield
    if (locks_a_campaign or connection.vendor == "sqlite") and not connection.in_atomic_block:
        time.sleep(time.monotonic() - began)
