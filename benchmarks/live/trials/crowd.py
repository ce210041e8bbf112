from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import psutil
from django.db import connection

from benchmarks.live.bench import RATE, Bench
from benchmarks.live.findings import Finding, Times, faults_in
from benchmarks.live.measuring import Players, Room, steadily
from benchmarks.live.seating import SEATS
from tests.support.servers import Server

TITLE = "Five times the streams in one process"


@dataclass(frozen=True)
class Footprint:
    threads: int
    connections: int  # to the database

    @classmethod
    def of(cls, server: Server) -> "Footprint":
        process = psutil.Process(server.process.pid)
        if connection.vendor == "sqlite":
            links = sum(file.path.endswith("-wal") for file in process.open_files())
        else:
            port = int(connection.settings_dict["PORT"] or 5432)
            links = sum(bool(link.raddr) and link.raddr.port == port for link in process.net_connections())
        return cls(process.num_threads(), links)


def measure(bench: Bench) -> Iterator[Finding]:
    with bench.server() as server:
        bench.warm_up(server)
        with bench.rooms(server, bench.tables) as first:
            few, before = _play(bench, server, first), Footprint.of(server)
            with bench.rooms(server, bench.laid[len(first) :]) as more:
                many, after = _play(bench, server, more + first), Footprint.of(server)
    streams, added = SEATS * len(bench.laid), SEATS * len(more)
    yield from few.findings(f"A roll among {streams - added:,} streams")
    yield from many.findings(f"A roll among {streams:,} streams")
    yield Finding("The ratio of the medians", many.median / few.median, at_most=2)
    yield Finding("The ratio of the 99th percentiles", many.p99 / few.p99, at_most=2)
    # A pool may start one or two more of its own at any time.
    yield Finding(f"Threads added by the last {added:,} streams", after.threads - before.threads, at_most=2)
    yield Finding("Database connections added by them", after.connections - before.connections, at_most=2)
    yield faults_in(first + more)


def _play(bench: Bench, server: Server, rooms: Sequence[Room]) -> Times:
    players = Players(server.port, rooms)
    bench.run(steadily(players.roll, RATE, bench.size.rolls))
    return Times.of(bench.run(players.delays()))
