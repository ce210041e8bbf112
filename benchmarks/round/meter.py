"""Counts inside a server, into a file that the benchmark maps too, so that reading it costs the server nothing.

It knows Django's signals and Python's own hooks, and nothing of Tablekeep.
"""

import asyncio
import ctypes
import gc
import mmap
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.signals import request_started
from django.db.backends.signals import connection_created

WATCH_THE_LOOP = signal.SIGURG  # A process that has no meter ignores it.
BEAT_SECONDS = 0.005
BUSY_SECONDS = 0.001  # of the processor's time, between two beats
QUIET_BEATS = 4


class Counts(ctypes.Structure):
    """The longest pauses are in seconds."""

    _fields_ = [
        ("requests", ctypes.c_int64),
        ("queries", ctypes.c_int64),
        ("collection", ctypes.c_double),
        ("stall", ctypes.c_double),
        ("watching", ctypes.c_bool),
    ]


def file_of(pid: int, folder: Path) -> Path:
    return folder / f"meter-{pid}"


def counts_in(path: Path) -> Counts:
    with path.open("r+b") as file:
        return Counts.from_buffer(mmap.mmap(file.fileno(), 0))


class Meter:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.begin()

    def begin(self) -> None:
        path = file_of(os.getpid(), self._folder)
        path.write_bytes(bytes(Counts()))
        self._counts = counts_in(path)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._beating = False
        self._quiet = 0  # beats in a row
        self._collecting_since = 0.0

    def on_request(self, **_: object) -> None:
        self._counts.requests += 1
        self._quiet = 0
        if self._loop and not self._beating:
            self._beating = True
            self._loop.call_soon_threadsafe(self._beat, time.perf_counter(), time.process_time())

    def on_connection(self, connection: Any, **_: object) -> None:
        if self._on_query not in connection.execute_wrappers:
            connection.execute_wrappers.insert(0, self._on_query)

    def _on_query(self, execute: Callable[..., object], *arguments: object) -> object:
        self._counts.queries += 1
        return execute(*arguments)

    def on_collection(self, phase: str, _: object) -> None:
        """By the thread's own clock, which stands still while other programs have the processor."""
        if phase == "start":
            self._collecting_since = time.thread_time()
        else:
            self._counts.collection = max(self._counts.collection, time.thread_time() - self._collecting_since)

    def find_loop(self, *_: object) -> None:
        """A signal's handler runs in the main thread, and so within its loop, whoever made that."""
        with suppress(RuntimeError):
            self._loop = asyncio.get_running_loop()
            self._counts.watching = True

    def _beat(self, last: float, used: float) -> None:
        """From a request until the process is quiet. A beat that never stopped would add to the time counted."""
        now, using = time.perf_counter(), time.process_time()
        self._counts.stall = max(self._counts.stall, now - last)
        self._quiet = 0 if using - used > BUSY_SECONDS else self._quiet + 1
        self._beating = self._quiet < QUIET_BEATS
        if self._beating:
            asyncio.get_running_loop().call_later(BEAT_SECONDS, self._beat, now, using)


def install(folder: Path) -> None:
    meter = Meter(folder)
    os.register_at_fork(after_in_child=meter.begin)
    request_started.connect(meter.on_request, weak=False)
    connection_created.connect(meter.on_connection, weak=False)
    gc.callbacks.append(meter.on_collection)
    signal.signal(WATCH_THE_LOOP, meter.find_loop)
