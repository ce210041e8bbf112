"""What a crowd of streams adds to the working tree's server, once every table has played."""

from collections.abc import Iterator, Sequence

import uvloop

from benchmarks.live.browsers import Poster
from benchmarks.live.measuring import Players, Room, delivery, flat_out, roll
from benchmarks.live.seating import SEATS
from benchmarks.round.bench import FULL, Bench, Size
from benchmarks.round.browsers import chromium
from benchmarks.round.gauges import Gauges
from benchmarks.round.reading import attributes, fetch
from benchmarks.round.rows import Row
from benchmarks.round.sites import serving
from benchmarks.round.streams import Opener
from benchmarks.round.tables import FightTable, Order

WARMING_TABLES = 8


class Memory:
    def orders(self, size: Size) -> list[Order]:
        return [Order(furnished=False)] * (WARMING_TABLES + size.crowd)

    def measure(self, bench: Bench) -> Iterator[Row]:
        with serving([bench.now]) as (server,):
            with chromium() as browser:
                opener = Opener(browser, server, bench.tables[0])
            added = uvloop.run(_growth(opener, server.gauges, bench.tables))
        streams = SEATS * bench.size.crowd
        each = added / streams / 1000
        target = 25 if bench.size.crowd == FULL.crowd else None  # Among a few, a process's fixed costs outweigh theirs.
        yield Row(f"Memory for each of {streams:,} streams, with the caches", "KB", each, at_most=target)


async def _growth(opener: Opener, gauges: Gauges, tables: Sequence[FightTable]) -> int:
    """The first tables have the server start its threads and compile its templates, which no stream should pay for."""
    warming = await _seat_and_play(opener, tables[:WARMING_TABLES])
    await flat_out(Players(opener.port, warming).roll, clients=8, seconds=1)
    before = gauges.memory()
    rooms = await _seat_and_play(opener, tables[WARMING_TABLES:])
    if any(stream.transport.is_closing() for room in rooms for stream in room.streams):
        raise RuntimeError("The server has closed some of the streams.")
    return gauges.memory() - before


async def _seat_and_play(opener: Opener, tables: Sequence[FightTable]) -> list[Room]:
    """The tables play only once all are seated, so that a cache which forgets the idle is still full."""
    rooms, poster = [await opener.open_room(table) for table in tables], Poster(opener.port)
    for table, room in zip(tables, rooms, strict=True):
        button = attributes(fetch(opener.port, table.address, table.sign_ins[0])[0], 'id="end-turn"')
        await poster.post(button["hx-post"], table.sign_ins[0], **{button["name"]: button["value"]})
        await roll(poster, room)
    await delivery(rooms)
    if not all(room.has_heard(1) for room in rooms):
        raise RuntimeError("A roll did not reach all of its table's streams.")
    return rooms
