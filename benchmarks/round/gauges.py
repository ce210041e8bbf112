"""Reads a running server from outside: its meters, and what Linux knows of its processes."""

import ctypes
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.round import meter
from tests.support.servers import wait_until


@dataclass(frozen=True)
class Work:
    requests: int
    queries: int
    cpu: float  # seconds

    def __sub__(self, earlier: "Work") -> "Work":
        return Work(self.requests - earlier.requests, self.queries - earlier.queries, self.cpu - earlier.cpu)


@dataclass(frozen=True)
class Pauses:
    """The longest of each kind, in seconds."""

    collection: float
    stall: float


class Gauges:
    """Of the processes that the server has once it answers. No trial does what would start another."""

    def __init__(self, pid: int, data: Path) -> None:
        first = psutil.Process(pid)
        self._processes = [first, *first.children(recursive=True)]
        self._clocks = [_cpu_clock(each.pid) for each in self._processes]
        files = [meter.file_of(each.pid, data) for each in self._processes]
        self._counts = [meter.counts_in(file) for file in files if file.exists()]

    def work(self) -> Work:
        """Since the server started."""
        requests, queries = sum(each.requests for each in self._counts), sum(each.queries for each in self._counts)
        return Work(requests, queries, sum(map(time.clock_gettime, self._clocks)))

    def memory(self) -> int:
        return sum(each.memory_info().rss for each in self._processes)

    def watch_the_loop(self) -> None:
        def is_found() -> bool:
            for process in self._processes:
                process.send_signal(meter.WATCH_THE_LOOP)
            return any(each.watching for each in self._counts)

        wait_until(is_found, 5)

    def take_pauses(self) -> Pauses:
        """Since they were last taken."""
        pauses = Pauses(max(each.collection for each in self._counts), max(each.stall for each in self._counts))
        for each in self._counts:
            each.collection = each.stall = 0
        return pauses


def _cpu_clock(pid: int) -> int:
    """It counts all of a process's threads in nanoseconds, where psutil's times go in steps of 10 ms."""
    clock = ctypes.c_int()
    if error := ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)):
        raise OSError(error, f"Process {pid} has no clock")
    return clock.value
