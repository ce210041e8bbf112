import asyncio
from collections.abc import Iterator
from itertools import cycle

from django.conf import settings
from django.db import connection

from benchmarks.live.bench import RATE, Bench
from benchmarks.live.browsers import Poster
from benchmarks.live.findings import Finding, Times
from benchmarks.live.measuring import SETTLING_SECONDS, Players, Room, delivery, open_stream, roll, steadily
from benchmarks.live.seating import Table
from benchmarks.live.tables import log_of

TITLE = "Two web processes"
RACERS = 4  # rolls sent to one table at the same moment, half to each process


def measure(bench: Bench) -> Iterator[Finding]:
    if connection.vendor != "postgresql" or not settings.REDIS_URL:
        return
    with bench.server() as one, bench.server() as other:
        bench.warm_up(one)
        bench.warm_up(other)
        ports, earlier = [one.port, other.port], [len(log_of(table)) for table in bench.tables]
        rooms = [bench.run(_divided_room(ports, table)) for table in bench.tables]
        bench.run(asyncio.sleep(SETTLING_SECONDS))
        players = Players(one.port, rooms)
        bench.run(steadily(players.roll, RATE, bench.size.rolls // 8))
        across = Times.of(bench.run(players.delays()))
        bench.run(_race(ports, rooms))
        bench.close(rooms)
    logs = [log_of(room.table)[start:] for room, start in zip(rooms, earlier, strict=True)]
    unlogged = sum(abs(len(room.rolls_sent) - len(log)) for room, log in zip(rooms, logs, strict=True))
    yield from across.findings("A roll, to three streams on each process")
    yield Finding("Rolls made", sum(len(room.rolls_sent) for room in rooms))
    yield Finding("Rolls not logged exactly once", unlogged, at_most=0)
    yield Finding("Streams that differ from the log", sum(map(Room.differing_from, rooms, logs)), at_most=0)


async def _divided_room(ports: list[int], table: Table) -> Room:
    streams = (open_stream(port, table.slug, sign_in) for sign_in, port in zip(table.sign_ins, cycle(ports)))
    return Room(table, await asyncio.gather(*streams))


async def _race(ports: list[int], rooms: list[Room]) -> None:
    posters = [Poster(port) for port in ports] * (RACERS // len(ports))
    for room in rooms:
        await asyncio.gather(*(roll(poster, room) for poster in posters))
    await delivery(rooms)
    await asyncio.sleep(SETTLING_SECONDS)  # A repeat might come with the next check of the heads.
