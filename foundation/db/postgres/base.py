"""Django's backend for Postgres, with less waiting on the path of every request."""

import selectors

import psycopg
from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper


class DatabaseWrapper(base.DatabaseWrapper):
    def is_usable(self) -> bool:
        """A server that stops, or ends a connection, says so. So an idle and silent one needs no trial query."""
        if self.connection is not None and not self.connection.closed and not self.errors_occurred:
            with selectors.DefaultSelector() as selector:
                selector.register(self.connection, selectors.EVENT_READ)
                if not selector.select(0):
                    return True
        return super().is_usable()

    def preparing_cursor(self) -> CursorWrapper:
        """Postgres plans a statement that this repeats only once. The ORM's SQL is not all fit for that."""
        wrapper = self.cursor()
        wrapper.cursor = psycopg.Cursor(self.connection)
        return wrapper
