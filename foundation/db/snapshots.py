from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read in the block sees the database as it was on entry, and no writer waits for it. Write nothing in it."""
    if connection.in_atomic_block:
        yield
        return
    with connection.execute_wrapper(_without_the_write_lock), transaction.atomic():
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")  # The first read fixes the view.
        yield


def _without_the_write_lock(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    return execute("BEGIN DEFERRED" if sql == "BEGIN IMMEDIATE" else sql, *rest)
