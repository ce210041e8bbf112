"""Two edits of one text, made at the same time, joined so that neither is lost."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from campaigns.wiki.differences import Splice, splices
from campaigns.wiki.passages import closed

# A secret passage counts as part of one line, so that no merge can part its marks from each other or from its words.
LINE = re.compile(r"(?>(?:%%.*?%%|[^\n])*)\n", re.DOTALL)
THEIRS, YOURS, END = "⟪ Saved meanwhile ⟫", "⟪ Yours ⟫", "⟪ End of the clash ⟫"


@dataclass(frozen=True)
class Merged:
    text: str
    clashes: int = 0  # places where it holds both versions, between marker lines


def merge(base: str, theirs: str, yours: str) -> Merged:
    if theirs in (base, yours):
        return Merged(yours)
    base = closed(base) + "\n"
    their_changes, your_changes = (set(splices(_lines(base), _lines(closed(each) + "\n"))) for each in (theirs, yours))
    text, reached, clashes = "", 0, 0
    for start, end, changes in _overlapping(sorted(their_changes | your_changes)):
        one, other = (_spliced(base, start, end, changes & side) for side in (their_changes, your_changes))
        text += base[reached:start]
        if changes <= their_changes or one == other:
            text += one
        elif changes <= your_changes:
            text += other
        else:
            text += f"{THEIRS}\n{one}{YOURS}\n{other}{END}\n"
            clashes += 1
        reached = end
    return Merged((text + base[reached:]).strip("\n"), clashes)


def _lines(text: str) -> list[str]:
    return LINE.findall(text)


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


def _spliced(base: str, start: int, end: int, changes: set[Splice]) -> str:
    text = ""
    for change in sorted(changes):
        text += base[start : change.start] + change.text
        start = change.end
    return text + base[start:end]
