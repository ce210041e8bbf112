"""Spreads the hub's periodic work over time. Doing it for thousands of streams at once would delay rolls."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import TypeVar

from django.db import Error as DatabaseError

T = TypeVar("T")
logger = logging.getLogger(__name__)


async def make_rounds(
    things: Collection[T], visit: Callable[[Sequence[T]], Awaitable[None]], *, seconds: float, at_once: int
) -> None:
    """Visits all of a changing collection in each period, a few at a time and evenly spread, for ever."""
    loop, failing = asyncio.get_running_loop(), False
    while True:
        start, everything = loop.time(), list(things)
        batches = [everything[first : first + at_once] for first in range(0, len(everything) or 1, at_once)]
        for place, batch in enumerate(batches, 1):
            try:
                await visit(batch)
                failing = False
            except DatabaseError as error:
                if not failing:
                    logger.warning("Streams cannot use the database: %s", error)
                failing = True
            await asyncio.sleep(start + seconds * place / len(batches) - loop.time())
