"""How a site's processes keep out of each other's way. The system frees a lock when its holder dies."""

import logging
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
from django.conf import settings
from django.db import connection
from filelock import BaseFileLock, FileLock, Timeout

from tablekeep import datafolder

logger = logging.getLogger(__name__)

ADVISORY_LOCK = int.from_bytes(b"tablekp")

_kept_for_life = ExitStack()


@contextmanager
def alone() -> Iterator[None]:
    """While this is held, no other process migrates, restores or starts."""
    with ExitStack() as held:
        if not (gate := _gate()).is_locked:
            held.enter_context(_waiting_for(gate))
            if connection.vendor == "postgresql":
                held.enter_context(_database_lock())
        yield


def mark_running(role: str) -> None:
    """Makes this process known to `running` until it ends."""
    with _waiting_for(_gate()):
        running()  # Clears away the marks of those that have ended.
        _kept_for_life.enter_context(FileLock(_folder() / f"{role}-{secrets.token_hex(6)}.running", thread_local=False))


def running() -> set[str]:
    """The roles of the site's live processes. Ask while `alone`, or one may start just after."""
    roles = set()
    for mark in _folder().glob("*.running"):
        try:
            with FileLock(mark, blocking=False):
                pass
        except Timeout:
            roles.add(mark.name.partition("-")[0])
        else:
            mark.unlink(missing_ok=True)
    return roles


def _folder() -> Path:
    datafolder.create(settings.DATA_DIR)
    return settings.DATA_DIR / "locks"


def _gate() -> BaseFileLock:
    return FileLock(_folder() / "gate", is_singleton=True)


@contextmanager
def _waiting_for(gate: BaseFileLock) -> Iterator[None]:
    try:
        held = gate.acquire(timeout=1)
    except Timeout:
        logger.info("Waiting for another process to finish starting or restoring the site.")
        held = gate.acquire()
    with held:
        yield


@contextmanager
def _database_lock() -> Iterator[None]:
    """For machines that share no file locks. It has a connection of its own, since Django may close its own."""
    with connection.wrap_database_errors:
        holder = psycopg.connect(**connection.get_connection_params(), autocommit=True)
    with holder:
        holder.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        yield
