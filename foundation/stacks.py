"""Room on Python's own stack of frames.

From 3.11, CPython keeps frames in chunks of 16 KB, and gives a chunk back to the system as soon as it is empty. So a
loop whose calls happen to cross the end of one maps and unmaps memory for each call. Templates nest deeply enough to
cross several, which can make a page four times as slow.
"""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# A chunk is doubled until the frame fits. This one just overflows 256 KB, which leaves as much again for its calls.
SLOTS = 1 << 15


def roomy(function: Callable[P, T]) -> Callable[P, T]:
    """Runs a function with one chunk for all its calls."""

    def with_room(*arguments: P.args, **options: P.kwargs) -> T:
        return function(*arguments, **options)

    with_room.__code__ = with_room.__code__.replace(co_stacksize=SLOTS)
    return with_room
