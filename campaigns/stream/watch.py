"""One campaign's open streams. Each pulls events at its own pace, so a stalled reader holds up nobody."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from django.db import Error as DatabaseError

from campaigns.core.members import Member
from campaigns.log.models import Event
from campaigns.stream.admission import SignIn
from campaigns.stream.database import ask
from campaigns.stream.messages import Delivery

BATCH = 100


@dataclass(eq=False, slots=True)
class Stream:
    member: Member
    sign_in: SignIn
    cursor: int
    extras: tuple[bytes, ...] = ()  # messages that are not events
    ended: bool = False
    _sleep: asyncio.Future[None] | None = None

    async def sleep(self) -> None:
        self._sleep = asyncio.get_running_loop().create_future()
        await self._sleep

    def wake(self) -> None:
        if self._sleep and not self._sleep.done():
            self._sleep.set_result(None)

    def tell(self, message: bytes) -> None:
        if message not in self.extras:
            self.extras += (message,)
        self.wake()

    def end(self) -> None:
        self.ended = True
        self.wake()


@dataclass(eq=False, slots=True)
class Watch:
    campaign: int
    slug: str
    head: int = 0
    streams: set[Stream] = field(default_factory=set)
    _recent: dict[int, Delivery] = field(default_factory=dict)
    _reads: dict[int, asyncio.Future[list[Delivery]]] = field(default_factory=dict)

    def advance(self, head: int) -> None:
        if head > self.head:
            self.head = head
            for stream in self.streams:
                stream.wake()

    def offer(self, events: Iterable[Event]) -> None:
        """Events may be offered out of order: a stream that finds a gap reads the log."""
        for event in events:
            self._recent[event.sequence] = Delivery(event)
            self.advance(event.sequence)

    async def look(self) -> None:
        """Reads what another process has logged."""
        with suppress(DatabaseError):  # The hub's next poll will find the events.
            found = await ask(_read, self.campaign, self.head)
            self.offer(delivery.event for delivery in found)

    def forget(self) -> None:
        self._recent.clear()

    async def after(self, cursor: int) -> list[Delivery]:
        if delivery := self._recent.get(cursor + 1):
            return [delivery]
        if cursor not in self._reads:
            self._reads[cursor] = ask(_read, self.campaign, cursor)
            self._reads[cursor].add_done_callback(lambda _: self._reads.pop(cursor))
        deliveries = await asyncio.shield(self._reads[cursor])
        # After a restart, the campaign's other streams ask for the same events, so keep them.
        return [self._recent.setdefault(delivery.event.sequence, delivery) for delivery in deliveries]


def _read(campaign: int, cursor: int) -> list[Delivery]:
    events = Event.objects.filter(campaign=campaign, sequence__gt=cursor).order_by("sequence")
    return [Delivery(event) for event in events[:BATCH]]
