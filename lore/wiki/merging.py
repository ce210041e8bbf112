"""Two edits of one text, made at the same time, joined so that neither is lost."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from lore.wiki.differences import Splice, spliced, splices
from lore.wiki.passages import closed
from rules.refusal import Refusal
from rules.secrets.code import inside
from rules.secrets.marks import scan

THEIRS, YOURS, END = "⟪ Saved meanwhile ⟫", "⟪ Yours ⟫", "⟪ End of the clash ⟫"


@dataclass(frozen=True)
class Merged:
    text: str
    clashes: int = 0  # places where it holds both versions, between marker lines


def require_settled(text: str) -> None:
    if found := re.search(f"{THEIRS}|{YOURS}|{END}", text):
        line = text.count("\n", 0, found.start()) + 1
        raise Refusal(f"Line {line} still says {found[0]}. Keep what you want, and delete the ⟪ marks ⟫.", field="text")


def merge(base: str | None, theirs: str, yours: str) -> Merged:
    """Without a base, there is no telling who changed what."""
    if theirs in (base, yours):
        return Merged(yours)
    if base is None:
        return Merged(_both(f"{closed(theirs)}\n", f"{closed(yours)}\n").strip("\n"), 1)
    base = closed(base) + "\n"
    their_changes, your_changes = (set(splices(_lines(base), _lines(closed(each) + "\n"))) for each in (theirs, yours))
    text, reached, clashes = "", 0, 0
    for start, end, changes in _overlapping(sorted(their_changes | your_changes)):
        one, other = (spliced(base, sorted(changes & side), start, end) for side in (their_changes, your_changes))
        text += base[reached:start]
        if changes <= their_changes or one == other:
            text += one
        elif changes <= your_changes:
            text += other
        else:
            text += _both(one, other)
            clashes += 1
        reached = end
    return Merged((text + base[reached:]).strip("\n"), clashes)


def _both(theirs: str, yours: str) -> str:
    return f"{THEIRS}\n{theirs}{YOURS}\n{yours}{END}\n"


def _lines(text: str) -> list[str]:
    """Splits into lines, keeping each secret passage within one, so that a merge cannot separate its marks."""
    is_secret = inside(scan(text).secret)
    ends = [found.end() for found in re.finditer("\n", text) if not is_secret(found.start())]
    return [text[start:end] for start, end in pairwise(sorted({0, *ends, len(text)}))]


def _overlapping(changes: list[Splice]) -> Iterator[tuple[int, int, set[Splice]]]:
    start, end, group = 0, 0, set[Splice]()
    for change in changes:
        if group and change.start >= end and (change.start, change.end) != (start, end):
            yield start, end, group
            group = set()
        start, end = start if group else change.start, max(end, change.end)
        group.add(change)
    if group:
        yield start, end, group
