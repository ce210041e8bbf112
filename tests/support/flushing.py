"""Emptying the tables between tests while a server still uses them."""

from contextlib import contextmanager
from unittest.mock import patch

from django.db import OperationalError, connection, transaction
from psycopg.errors import LockNotAvailable

from tests.support.servers import wait_until


@contextmanager
def flushing_without_deadlock():
    """TRUNCATE takes its tables one by one, and a server that notes a member's leaving takes them in another order.

    So the flush takes them all without waiting, or else lets go and tries again.
    """
    if connection.vendor != "postgresql":
        yield
        return
    flush = type(connection.ops).execute_sql_flush

    def flushed(operations, statements):
        tables = ", ".join(map(operations.quote_name, connection.introspection.table_names()))
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute(f"LOCK {tables} NOWAIT")
                flush(operations, statements)
        except OperationalError as error:
            if isinstance(error.__cause__, LockNotAvailable):
                return False
            raise
        return True

    with patch.object(type(connection.ops), "execute_sql_flush", lambda *call: wait_until(lambda: flushed(*call))):
        yield
