"""A roll and a token's move, from the POST to the sixth stream; and the most rolls a second."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from statistics import mean, median
from typing import cast

import uvloop

from benchmarks.live.browsers import Poster, Stream
from benchmarks.live.measuring import PATIENCE_SECONDS, SETTLING_SECONDS, Players, Room, delivery, flat_out, roll
from benchmarks.round.bench import Bench, Size, in_turns
from benchmarks.round.browsers import chromium
from benchmarks.round.rows import Row, compared
from benchmarks.round.sites import serving
from benchmarks.round.streams import Opener
from benchmarks.round.tables import FightTable, Order

CLIENTS = 8
WARM_UP = 20
PAUSE_SECONDS = 0.02  # for whatever a server does after it has sent the news


class Watcher(Stream):
    """Notes when a message first names something, in whatever form."""

    sought = found_in = b""

    def expect(self, name: str) -> asyncio.Future[float]:
        self.sought = name.encode()
        self._arrival: asyncio.Future[float] = asyncio.get_running_loop().create_future()
        return self._arrival

    def hear(self, messages: bytes, now: float) -> None:
        super().hear(messages, now)
        if self.sought and self.sought in messages:
            self.sought, self.found_in = b"", messages
            self._arrival.set_result(now)


class Side:
    """One server's tables and figures. Single rolls and moves are made at the first, and bursts at the others."""

    def __init__(self, port: int, table: FightTable, room: Room, busy: Sequence[Room]) -> None:
        self.table, self.room, self.poster, self.players = table, room, Poster(port), Players(port, busy)
        self.moves: list[float] = []
        self.pings: list[float] = []
        self.rates: list[float] = []

    async def roll_and_move(self) -> None:
        table = self.table
        await roll(self.poster, self.room)
        await delivery([self.room])
        await asyncio.sleep(PAUSE_SECONDS)
        self.moves.append(await self._on_the_map(f"tokens/{table.character}/", table.character))
        self.pings.append(await self._on_the_map("ping/", '"ping":'))

    async def _on_the_map(self, path: str, sought: str) -> float:
        arrivals = [cast(Watcher, stream).expect(sought) for stream in self.room.streams]
        address, x = f"/c/{self.table.slug}/scenes/{self.table.scene}/{path}", 300 + len(self.moves) % 5 * 100
        sent, _ = await self.poster.post(address, self.table.sign_ins[-1], x=str(x), y="300")
        arrived = max(await asyncio.wait_for(asyncio.gather(*arrivals), PATIENCE_SECONDS))
        await asyncio.sleep(PAUSE_SECONDS)
        return arrived - sent

    async def burst(self) -> None:
        """The clock runs until the last roll has reached the last stream."""
        start = time.perf_counter()
        made = await flat_out(self.players.roll, CLIENTS, seconds=1)
        answered = time.perf_counter()
        await delivery(self.players.rooms)
        self.rates.append(made / (max(answered, *(room.last_heard for room in self.players.rooms)) - start))


class Rolls:
    def orders(self, size: Size) -> list[Order]:
        return [Order()] + [Order(furnished=False)] * size.busy_tables

    def measure(self, bench: Bench) -> Iterator[Row]:
        with serving(bench.sites) as servers:
            with chromium() as browser:
                openers = [Opener(browser, server, bench.tables[0]) for server in servers]
            sides = uvloop.run(_play(bench, openers))
        rolls = [1000 * median(side.room.delays[WARM_UP:]) for side in sides]
        moves = [1000 * median(side.moves[WARM_UP:]) for side in sides]
        rates = [mean(side.rates[1:]) for side in sides]
        faults = [sum(room.faults for room in (side.room, *side.players.rooms)) for side in sides]
        yield compared("A roll, to the sixth stream", "ms", rolls, times_better=2.5)
        yield compared("A token's move, to the sixth stream", "ms", moves, times_better=2.5)
        pings = [1000 * median(side.pings[WARM_UP:]) for side in sides]
        yield compared("A ping, which only commits one event, likewise", "ms", pings)
        yield compared("Rolls a second", "", rates, times_better=3, more_is_better=True)
        yield compared("Streams with a roll lost, repeated or out of order", "", faults, at_most=0)


async def _play(bench: Bench, openers: Sequence[Opener]) -> list[Side]:
    first, *others = bench.tables
    sides = []
    for opener in openers:
        busy = [await opener.open_room(table) for table in others]
        sides.append(Side(opener.port, first, await opener.open_room(first, Watcher), busy))
    await asyncio.sleep(SETTLING_SECONDS)
    for side in in_turns(sides, WARM_UP + bench.size.samples):
        await side.roll_and_move()
    for side in in_turns(sides, 1 + bench.size.bursts):  # The first starts the server's threads.
        await side.burst()
    return sides
