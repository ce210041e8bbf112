"""Which page stands above which, for one reader.

Nobody can put a page inside itself by facts that they see. But a refusal must not betray those that they cannot, and a
page may be shared later, so any reader may yet meet a loop, or a page that is in two places.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from lore.relations.visibility import PageRef


class Inside(NamedTuple):
    """Sorted, the one that counts comes last: the secret one, which is the truth, or else the newest."""

    secret: bool
    age: int
    inner: PageRef
    outer: PageRef


def parents_by(facts: Iterable[Inside]) -> dict[str, Inside]:
    """By the uid of the inner page. A loop is cut above its first page in the alphabet."""
    parents = {each.inner.uid: each for each in sorted(facts)}
    settled: set[str] = set()
    for uid in list(parents):
        walked: dict[str, PageRef] = {}
        while uid in parents and uid not in settled and uid not in walked:
            walked[uid], uid = parents[uid].inner, parents[uid].outer.uid
        if uid in walked:
            loop = list(walked.values())[list(walked).index(uid) :]
            del parents[min(loop, key=lambda page: page.order).uid]
        settled.update(walked)
    return parents


def trail_to(uid: str, parents: Mapping[str, Inside]) -> list[Inside]:
    """From the outermost page inwards."""
    trail = []
    while step := parents.get(uid):
        trail.append(step)
        uid = step.outer.uid
    return trail[::-1]
