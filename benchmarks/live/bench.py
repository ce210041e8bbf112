"""What every trial is given: the tables, its sizes, and a way to start servers and open streams."""

import asyncio
from collections.abc import Coroutine, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from benchmarks.live.measuring import SETTLING_SECONDS, Players, Room, flat_out, open_room
from benchmarks.live.seating import Table
from campaigns.stream.models import Presence
from tests.support.servers import Server, shared_environment

T = TypeVar("T")

RATE = 40  # rolls a second


@dataclass(frozen=True)
class Size:
    tables: int
    crowd: int  # of tables
    rolls: int
    turns: int  # of a trial that is repeated
    events: int  # in a campaign that is exported and imported


FULL = Size(tables=200, crowd=1000, rolls=2000, turns=3, events=20_000)
SHORT = Size(tables=40, crowd=200, rolls=240, turns=1, events=5000)


def server_environment() -> dict[str, str]:
    return shared_environment(DJANGO_SETTINGS_MODULE="benchmarks.live.settings")


@dataclass
class Bench:
    size: Size
    laid: list[Table]
    runner: asyncio.Runner

    @property
    def tables(self) -> list[Table]:
        return self.laid[: self.size.tables]

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        """Streams stay open between calls, and the ORM can be used there."""
        return self.runner.run(work)

    @contextmanager
    def server(self) -> Iterator[Server]:
        Presence.objects.all().delete()  # An earlier trial's would lapse in the middle of this one.
        with Server(server_environment()) as server:
            yield server

    def warm_up(self, server: Server) -> None:
        """Has the server start its threads, connect to the database and compile its templates."""
        with self.rooms(server, self.tables[:20], settle=False) as rooms:
            players = Players(server.port, rooms)
            self.run(flat_out(players.roll, clients=8, seconds=0.5))

    @contextmanager
    def rooms(self, server: Server, tables: Sequence[Table], *, settle: bool = True) -> Iterator[list[Room]]:
        rooms = [self.run(open_room(server.port, table)) for table in tables]
        if settle:
            self.run(asyncio.sleep(SETTLING_SECONDS))
        try:
            yield rooms
        finally:
            self.close(rooms)

    def close(self, rooms: Sequence[Room]) -> None:
        for room in rooms:
            room.close()
        self.run(asyncio.sleep(0.1))
