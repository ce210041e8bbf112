"""Two people's changes to one thing, made from the same start. Forms, wiki pages and house rules all merge by these."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def merged(base: T, theirs: T, yours: T) -> T:
    """Where both changed it, yours stands. Ask `clashes` whether they did."""
    return theirs if yours == base else yours


def clashes(base: T, theirs: T, yours: T) -> bool:
    return base != yours != theirs != base


def merged_items(base: Sequence[T], theirs: Sequence[T], yours: Sequence[T]) -> list[T]:
    """What either added is in, and what either removed is out."""
    kept = [each for each in yours if each in theirs or each not in base]
    return [*kept, *(each for each in theirs if each not in base and each not in yours)]
