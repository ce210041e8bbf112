"""Tables with their streams open, and the rolls that are made at them."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from typing import TypeVar

from benchmarks.live.browsers import Poster, Stream
from benchmarks.live.seating import Table

PATIENCE_SECONDS = 60
SETTLING_SECONDS = 1.5  # for the server to note who has come online
S = TypeVar("S", bound=Stream)
Request = Callable[[], Awaitable[None]]


@dataclass
class Room:
    table: Table
    streams: list[Stream]
    rolls_sent: list[float] = field(default_factory=list)

    @property
    def faults(self) -> int:
        """Streams that missed a roll, got one twice, or got them in another order."""
        first = self.streams[0].entries
        return sum(
            each.entries != first or len(set(first)) != len(first) or len(first) != len(self.rolls_sent)
            for each in self.streams
        )

    @property
    def delays(self) -> list[float]:
        arrivals = zip(*(stream.times for stream in self.streams), strict=False)
        return [max(times) - sent for sent, times in zip(self.rolls_sent, arrivals, strict=False)]

    @property
    def last_heard(self) -> float:
        return max((stream.times[-1] for stream in self.streams if stream.times), default=0)

    def has_heard(self, count: int) -> bool:
        return all(len(stream.entries) >= count for stream in self.streams)

    def differing_from(self, entries: list[bytes]) -> int:
        return sum(stream.entries != entries for stream in self.streams)

    def close(self) -> None:
        for stream in self.streams:
            stream.transport.close()


async def open_stream(port: int, slug: str, sign_in: str, after: str | None = None) -> Stream:
    cursor = "" if after is None else f"?regions=&after={after}"
    return await connect(port, Stream(f"/c/{slug}/stream{cursor}", sign_in))


async def connect(port: int, stream: S) -> S:
    async with asyncio.timeout(PATIENCE_SECONDS):
        await asyncio.get_running_loop().create_connection(lambda: stream, "127.0.0.1", port)
        await stream.opened.wait()
    return stream


async def open_room(port: int, table: Table, after: str | None = None) -> Room:
    streams = (open_stream(port, table.slug, sign_in, after) for sign_in in table.sign_ins)
    return Room(table, await asyncio.gather(*streams))


async def roll(poster: Poster, room: Room) -> None:
    table = room.table
    form = {"check": table.check, "audience": "public", "key": secrets.token_hex(16)} | table.modifiers
    sent, _ = await poster.post(f"/c/{table.slug}/moves/{table.character}/", table.sign_ins[-1], **form)
    room.rolls_sent.append(sent)


class Players:
    """Makes rolls at each table in turn, and keeps their times in seconds."""

    def __init__(self, port: int, rooms: Sequence[Room]) -> None:
        self.rooms = rooms
        self._poster = Poster(port)
        self._rolling = cycle(rooms)
        self._earlier = [len(room.rolls_sent) for room in rooms]

    async def roll(self) -> None:
        await roll(self._poster, next(self._rolling))

    async def delays(self) -> list[float]:
        """From each roll's POST to the last of its table's streams."""
        await delivery(self.rooms)
        return [delay for room, start in zip(self.rooms, self._earlier, strict=True) for delay in room.delays[start:]]


async def delivery(rooms: Sequence[Room], seconds: float = 5) -> None:
    """Waits for every roll to arrive. One that does not is counted among the room's faults."""
    await until(lambda: all(room.has_heard(len(room.rolls_sent)) for room in rooms), seconds)


async def until(condition: Callable[[], bool], seconds: float) -> None:
    for _ in range(round(seconds * 20)):
        if condition():
            return
        await asyncio.sleep(0.05)


async def steadily(request: Request, rate: int, count: int) -> None:
    """On a fixed beat, however slow the answers are."""
    loop = asyncio.get_running_loop()
    start = loop.time()
    async with asyncio.timeout(count / rate + PATIENCE_SECONDS), asyncio.TaskGroup() as requests:
        for number in range(1, count + 1):
            await asyncio.sleep(start + number / rate - loop.time())
            requests.create_task(request())


async def flat_out(request: Request, clients: int, seconds: float) -> int:
    """Each client sends its next request as soon as its last is answered. Returns how many were made."""
    loop = asyncio.get_running_loop()
    end = loop.time() + seconds

    async def client() -> int:
        made = 0
        while loop.time() < end:
            await request()
            made += 1
        return made

    async with asyncio.timeout(seconds + PATIENCE_SECONDS):
        return sum(await asyncio.gather(*(client() for _ in range(clients))))
