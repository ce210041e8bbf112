from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

from django.contrib.auth import get_user_model
from django.db import DEFAULT_DB_ALIAS, connections

SECONDS_IN_THE_QUEUE = 1
_writer = RLock()


def lock_account(pk: int) -> None:
    """Locks a user's row until the transaction ends, so that a double click outside a campaign runs in turn."""
    get_user_model().objects.select_for_update(no_key=True).get(pk=pk)


@contextmanager
def one_writer_at_a_time() -> Iterator[None]:
    """Goes around a transaction. SQLite's own wait is a sleep of whole milliseconds, and this one ends at once."""
    database = connections[DEFAULT_DB_ALIAS]
    queues = database.vendor == "sqlite" and not database.in_atomic_block
    held = queues and _writer.acquire(timeout=SECONDS_IN_THE_QUEUE)  # After that, SQLite's own wait decides.
    try:
        yield
    finally:
        if held:
            _writer.release()
