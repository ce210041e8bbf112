"""Tells streams that there is something new. It is only a hint: each process also asks the database every second."""

import asyncio
import contextlib
import hashlib
import logging
import queue
import threading
from collections.abc import Callable, Sequence
from functools import cache
from time import monotonic, sleep

import redis
import redis.asyncio
from django.conf import settings
from pydantic import BaseModel, Field
from redis.backoff import NoBackoff
from redis.retry import Retry

from campaigns.log.models import Event
from foundation.ids import random_id

PROCESS = random_id()
logger = logging.getLogger(__name__)


class Wakeup(BaseModel, frozen=True):
    process: str = Field(default=PROCESS)
    campaign: int = 0
    restamped: bool = False  # rows that regions are drawn from have changed
    topic: str = ""  # a region to refresh, without an event
    signed_out: str = ""  # the fingerprint of a sign-in that has ended


Listener = Callable[[Wakeup, Sequence[Event]], None]
local_listeners: list[Listener] = []
# Told of events that are about to be committed, or perhaps rolled back.
local_preparers: list[Callable[[int, Sequence[Event]], None]] = []


class Company:
    """Tracks whether any other process is subscribed, so that a lone one need not publish every roll to Redis."""

    def __init__(self) -> None:
        self.subscribed = False
        self._alone_until = 0.0

    @property
    def alone(self) -> bool:
        return monotonic() < self._alone_until

    def heard_by(self, listeners: int) -> None:
        if self.subscribed and listeners == 1:
            self._alone_until = monotonic() + 1  # A process that starts meanwhile finds the events by polling.


_company = Company()


def fingerprint(session_key: str) -> str:
    return hashlib.sha256(session_key.encode()).hexdigest()


def events_coming(campaign: int, events: Sequence[Event]) -> None:
    for preparer in local_preparers:
        preparer(campaign, events)


def events_logged(campaign: int, events: Sequence[Event]) -> None:
    send(Wakeup(campaign=campaign), events)


def give_way() -> None:
    """Lets the event loop send the news now. This thread would keep the interpreter until its own reply was made."""
    if local_listeners:
        sleep(0.00001)


def rows_changed(campaign: int) -> None:
    send(Wakeup(campaign=campaign, restamped=True))


def send(wakeup: Wakeup, events: Sequence[Event] = ()) -> None:
    """Never waits, retries or fails. This process's streams get the events too, which spares them a query."""
    for listener in local_listeners:
        listener(wakeup, events)
    if settings.REDIS_URL and not ((events or wakeup.restamped) and _company.alone):
        with contextlib.suppress(queue.Full):
            _outbox().put_nowait(wakeup)


def _channel() -> str:
    # Channels ignore Redis's database numbers, and two sites may share a server.
    return f"tablekeep:{settings.DATABASES['default']['NAME']}"


@cache
def _outbox() -> queue.Queue[Wakeup]:
    outbox: queue.Queue[Wakeup] = queue.Queue(maxsize=1000)
    threading.Thread(target=_publish, args=[outbox], name="wakeups", daemon=True).start()
    return outbox


def _publish(outbox: queue.Queue[Wakeup]) -> None:
    client = redis.Redis.from_url(
        settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1, retry=Retry(NoBackoff(), 0)
    )
    while True:
        wakeup = outbox.get()
        with contextlib.suppress(redis.RedisError):
            _company.heard_by(client.publish(_channel(), wakeup.model_dump_json()))


async def listen(listener: Listener) -> None:
    """Passes on other processes' wakeups, reconnecting for ever."""
    healthy = True
    while True:
        try:
            client = redis.asyncio.Redis.from_url(settings.REDIS_URL, health_check_interval=15)
            async with client, client.pubsub(ignore_subscribe_messages=True) as subscription:
                await subscription.subscribe(_channel())
                healthy = _company.subscribed = True
                while True:
                    if message := await subscription.get_message(timeout=15):
                        wakeup = Wakeup.model_validate_json(message["data"])
                        if wakeup.process != PROCESS:
                            listener(wakeup, ())
        except (redis.RedisError, OSError) as error:
            if healthy:
                logger.warning("Redis is out of reach, so other processes' events arrive a second late: %s", error)
            healthy = _company.subscribed = False
            await asyncio.sleep(1)
