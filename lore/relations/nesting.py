"""Which page stands above which, for one reader.

Nobody can put a page inside itself by facts that they see. But a refusal must not betray those that they cannot, and a
page may be shared later, so any reader may yet meet a loop, or a page that is in two places.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

P = TypeVar("P")  # a page, in whatever form


class Inside(NamedTuple, Generic[P]):
    """Sorted, the one that counts comes last: the secret one, which is the truth, or else the newest."""

    secret: bool
    age: int
    inner: P
    outer: P


def parents_by(facts: Iterable[Inside[P]], order: Callable[[P], Any]) -> dict[P, Inside[P]]:
    """By the inner page. A loop is cut above its first page in that order."""
    parents = {each.inner: each for each in sorted(facts)}
    settled: set[P] = set()
    for page in list(parents):
        walked: dict[P, int] = {}
        while page in parents and page not in settled and page not in walked:
            walked[page], page = len(walked), parents[page].outer
        if page in walked:
            del parents[min(list(walked)[walked[page] :], key=order)]
        settled.update(walked)
    return parents


def trail_to(page: P, parents: Mapping[P, Inside[P]]) -> list[Inside[P]]:
    """From the outermost page inwards."""
    trail = []
    while step := parents.get(page):
        trail.append(step)
        page = step.outer
    return trail[::-1]
