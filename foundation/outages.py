"""Temporary faults of the machine, such as a full disk, after which a retry may work."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus

import psycopg
from django.db import Error as DatabaseError


@dataclass(frozen=True)
class Outage:
    status: HTTPStatus
    cause: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.cause}. {self.remedy}"


NO_DATABASE = Outage(HTTPStatus.SERVICE_UNAVAILABLE, "The site’s database is not answering", "Try again in a moment.")
FULL_DISK = Outage(
    HTTPStatus.INSUFFICIENT_STORAGE,
    "The server’s disk is full",
    "Ask the site’s administrator to make room, then try again.",
)

SYSTEM_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
SQLITE_ERRORS = {
    sqlite3.SQLITE_FULL: FULL_DISK,
    sqlite3.SQLITE_IOERR_WRITE: FULL_DISK,  # how it reports a quota
    sqlite3.SQLITE_IOERR_SHMSIZE: FULL_DISK,
    sqlite3.SQLITE_BUSY: NO_DATABASE,
    sqlite3.SQLITE_CANTOPEN: NO_DATABASE,
}


def outage_behind(error: BaseException | None) -> Outage | None:
    match error:
        case DatabaseError():
            return outage_behind(error.__cause__)
        case OSError() if error.errno in SYSTEM_ERRORS:
            return FULL_DISK
        case sqlite3.OperationalError():
            return SQLITE_ERRORS.get(error.sqlite_errorcode)
        case psycopg.errors.DiskFull():
            return FULL_DISK
        # No connection, a lost one, or a server that is starting, stopping or out of resources.
        case psycopg.OperationalError() if error.sqlstate is None or error.sqlstate.startswith(("08", "53", "57P")):
            return NO_DATABASE
    return None


@contextmanager
def unless_the_disk_is_full() -> Iterator[None]:
    """Ignores a full disk during an optional write, so that the page still loads."""
    try:
        yield
    except DatabaseError as error:
        if outage_behind(error) is not FULL_DISK:
            raise
