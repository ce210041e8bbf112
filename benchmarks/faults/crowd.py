"""The load: browsers that listen, players who roll and talk, and the audit of what became of it all."""

import asyncio
import random
import secrets
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Coroutine, Sequence
from itertools import count, cycle
from typing import Any, Self

from django.db import connection

from benchmarks.faults.browsers import Browser, post
from benchmarks.live.seating import Table
from campaigns.log.models import Audience, Event
from tests.support.servers import wait_until

SECONDS_BEFORE_A_RETRY = 0.5
SENT_TWICE = 5  # One write in so many is sent again after its answer, as if that had been lost.


class Crowd:
    """It runs on a thread of its own, so that a drill reads as plain steps."""

    def __init__(self, tables: Sequence[Table], ports: Sequence[int], rate: int, most_unanswered: int) -> None:
        self.tables, self.ports, self.rate, self.most_unanswered = tables, ports, rate, most_unanswered
        self.browsers = [
            Browser(port, table.slug, sign_in)
            for table in tables
            for sign_in, port in zip(table.sign_ins, cycle(ports))
        ]
        self.playing = False
        self.sent: dict[str, float] = {}  # each write's key, and when it was first sent
        self.acknowledged: set[str] = set()
        self.answers: Counter[int] = Counter()
        self.longest_wait = 0.0
        self._writes: set[asyncio.Task[None]] = set()
        self._following: list[asyncio.Task[None]] = []
        self._loop = asyncio.new_event_loop()

    def __enter__(self) -> Self:
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._run(self._arrive())
        asyncio.run_coroutine_threadsafe(self._play(), self._loop)
        return self

    def __exit__(self, *exception: object) -> None:
        self._run(_cancel_the_rest())
        self._loop.call_soon_threadsafe(self._loop.stop)

    def _run(self, work: Coroutine[Any, Any, None]) -> None:
        asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _arrive(self) -> None:
        for task in self._following:
            task.cancel()
        await asyncio.gather(*self._following, return_exceptions=True)
        self._following = [asyncio.create_task(browser.follow()) for browser in self.browsers]

    async def _play(self) -> None:
        for number, table in zip(count(), cycle(self.tables)):
            await asyncio.sleep(1 / self.rate)
            if self.playing and len(self._writes) < self.most_unanswered:
                task = asyncio.create_task(self._write(table, twice=number % SENT_TWICE == 0))
                self._writes.add(task)
                task.add_done_callback(self._writes.discard)

    async def _write(self, table: Table, *, twice: bool) -> None:
        key = secrets.token_hex(16)
        roll = f"moves/{table.character}/", {"check": table.check, "audience": "public"}
        path, form = random.choice([roll, ("say/", {"text": f"«{key}»"})])
        self.sent[key] = time.monotonic()
        for _ in range(1 + twice):
            while await self._post(table, path, form | {"key": key}) != 204:
                await asyncio.sleep(SECONDS_BEFORE_A_RETRY)
            self.acknowledged.add(key)

    async def _post(self, table: Table, path: str, form: dict[str, str]) -> int:
        began = time.monotonic()
        status = await post(random.choice(self.ports), f"/c/{table.slug}/{path}", table.sign_ins[-1], form)
        self.answers[status] += 1
        self.longest_wait = max(self.longest_wait, time.monotonic() - began)
        return status

    def reconnect_at_once(self) -> None:
        self._run(self._arrive())
        self.wait_for_streams()

    def wait_for_streams(self) -> None:
        wait_until(lambda: all(browser.connected for browser in self.browsers))

    def wait_for(self, status: int, more: int) -> None:
        """Until so many more writes have had this answer."""
        wanted = self.answers[status] + more
        wait_until(lambda: self.answers[status] >= wanted)

    def settle(self) -> None:
        """Stops play. Each write must then be in the log once, and each browser have just what the log has."""
        self.playing = False
        self._run(asyncio.sleep(0))
        wait_until(lambda: not self._writes)
        connection.close()  # It may be one to a Postgres that has since crashed.
        self._audit_writes()
        self._audit_streams()

    def _audit_writes(self) -> None:
        logged = Counter(Event.objects.filter(listed=True).exclude(kind="notice").values_list("key", flat=True))
        lost, extra = Counter(self.acknowledged) - logged, logged - Counter(self.acknowledged)
        assert not lost, f"{lost.total()} acknowledged writes were lost"
        assert not extra, f"{extra.total()} writes were applied twice"

    def _audit_streams(self) -> None:
        logs: dict[str, list[str]] = defaultdict(list)
        entries = Event.objects.filter(listed=True, audience=Audience.TABLE).order_by("sequence")
        for slug, uid in entries.values_list("campaign__slug", "uid"):
            logs[slug].append(uid)
        readers = [browser for browser in self.browsers if not browser.stalled]
        wait_until(lambda: all(each.connected and len(each.entries) >= len(logs[each.slug]) for each in readers))
        wrong = sum(each.entries != logs[each.slug] for each in readers)
        assert not wrong, f"{wrong} browsers had an entry repeated or out of order"

    def delays(self, since: float) -> list[float]:
        """From the first sending of each line to each browser that heard it."""
        heard = [(self.sent[key], at) for browser in self.browsers for key, at in browser.heard]
        return [at - sent for sent, at in heard if sent >= since]


async def _cancel_the_rest() -> None:
    others = asyncio.all_tasks() - {asyncio.current_task()}
    for task in others:
        task.cancel()
    await asyncio.gather(*others, return_exceptions=True)
