"""Every stream of a process shares these two threads, so that none holds a thread or a connection."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import close_old_connections

from foundation.stacks import roomy

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_threads = ThreadPoolExecutor(2, thread_name_prefix="stream-queries")


def ask(query: Callable[[*Arguments], T], *arguments: *Arguments) -> asyncio.Future[T]:
    return asyncio.get_running_loop().run_in_executor(_threads, _run, query, *arguments)


@roomy
def _run(query: Callable[..., T], *arguments: object) -> T:
    try:
        return query(*arguments)
    finally:
        close_old_connections()
