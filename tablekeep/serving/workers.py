"""The page threads. A `ThreadPoolExecutor` takes its threads in rotation, and makes room on the stack for each job."""

import asyncio
import atexit
from collections.abc import Callable
from contextvars import Context, copy_context
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from foundation.stacks import roomy

T = TypeVar("T")
Inbox = SimpleQueue[tuple[asyncio.Future[Any], Context, Callable[[], Any]] | None]  # None ends its thread


class Workers:
    """The thread that finished last gets the next job, since SQLite drops a connection's cache when another writes."""

    def __init__(self, count: int, name: str) -> None:
        self._idle: asyncio.LifoQueue[Inbox] = asyncio.LifoQueue()
        self._threads: dict[Thread, Inbox] = {}
        for number in range(count):
            inbox: Inbox = SimpleQueue()
            thread = Thread(target=roomy(self._work), args=[inbox], name=f"{name}-{number}", daemon=True)
            thread.start()
            self._threads[thread] = inbox
            self._idle.put_nowait(inbox)
        atexit.register(self.close)

    def close(self) -> None:
        """Waits for the jobs that have begun."""
        for thread, inbox in self._threads.items():
            inbox.put(None)
            thread.join()

    async def run(self, work: Callable[[], T]) -> T:
        inbox, done = await self._idle.get(), asyncio.get_running_loop().create_future()
        inbox.put((done, copy_context(), work))
        result: T = await done
        return result

    def _work(self, inbox: Inbox) -> None:
        while job := inbox.get():
            self._do(inbox, *job)
            del job  # An idle thread must not keep a request's files.

    def _do(self, inbox: Inbox, done: asyncio.Future[Any], context: Context, work: Callable[[], Any]) -> None:
        try:
            settle, outcome = done.set_result, context.run(work)
        except BaseException as error:
            settle, outcome = done.set_exception, error

        def hand_back() -> None:
            self._idle.put_nowait(inbox)
            if not done.cancelled():
                settle(outcome)

        if not done.get_loop().is_closed():
            done.get_loop().call_soon_threadsafe(hand_back)
