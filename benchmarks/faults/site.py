"""A whole site to do harm to: web processes, a worker and beat if there is a Redis, a mail server, and a crowd."""

import math
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import psutil
from django.core.management import call_command

from benchmarks.faults.crowd import Crowd
from benchmarks.faults.services import Postgres, Redis
from benchmarks.live.tables import lay_tables
from tests.support.mailboxes import Mailbox
from tests.support.servers import Process, Server

CELERY = ("-m", "celery", "--app", "tablekeep")


@dataclass(frozen=True)
class Size:
    tables: int
    rate: int  # writes a second
    seconds: float  # that a fault lasts, at the least
    rounds: int  # of the drills that watch memory


@dataclass
class Site:
    size: Size
    webs: list[Server]
    worker: Process  # the web process, without Redis
    mailbox: Mailbox
    crowd: Crowd
    postgres: Postgres | None
    redis: Redis | None

    def megabytes(self) -> float:
        return sum(psutil.Process(web.process.pid).memory_info().rss for web in self.webs) / 1e6


@contextmanager
def running_site(size: Size, postgres: Postgres | None, redis: Redis | None) -> Iterator[Site]:
    call_command("migrate", verbosity=0)
    with Mailbox() as mailbox:
        environment = os.environ | {"EMAIL_URL": mailbox.url}
        webs = [Server(environment) for _ in range(2 if redis else 1)]
        processes = [Process(environment, *CELERY, part) for part in ("worker", "beat") if redis] + webs
        with _together(processes):
            ports, most_unanswered = [web.port for web in webs], math.ceil(2 * size.rate * size.seconds)
            with Crowd(lay_tables(size.tables), ports, size.rate, most_unanswered) as crowd:
                crowd.wait_for_streams()
                yield Site(size, webs, processes[0], mailbox, crowd, postgres, redis)


@contextmanager
def _together(processes: list[Process]) -> Iterator[None]:
    """Starts and stops them side by side, and adds their logs to a failure."""
    stacks = [ExitStack() for _ in processes]
    try:
        with ThreadPoolExecutor() as threads:
            list(threads.map(ExitStack.enter_context, stacks, processes))
        try:
            yield
        except AssertionError as failure:
            for process in processes:
                failure.add_note(f"--- {' '.join(process.arguments)}\n{process.output[-2000:]}")
            raise
    finally:
        with ThreadPoolExecutor() as threads:
            list(threads.map(ExitStack.close, stacks))
