"""What changed between two texts."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate, takewhile
from operator import eq
from typing import TypeVar

WORD = re.compile(r"\w+|\s+|.")
MOST_COMPARISONS = 1_000_000  # Matching is quadratic. Past this, a stretch counts as rewritten whole.

T = TypeVar("T", bound=Hashable)


@dataclass(frozen=True, order=True)
class Splice:
    """The old text from `start` to `end` gave way to `text`."""

    start: int
    end: int
    text: str


def changed_ranges(old: Sequence[T], new: Sequence[T]) -> Iterator[tuple[slice, slice]]:
    """Each run of old items that gave way to a run of new ones. Either may be empty."""
    head = _alike_from_the_start(old, new)
    tail = _alike_from_the_start(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(old) * len(new) > MOST_COMPARISONS:
        yield slice(head, head + len(old)), slice(head, head + len(new))
        return
    for change, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if change != "equal":
            yield slice(head + start, head + end), slice(head + new_start, head + new_end)


def _alike_from_the_start(old: Sequence[T], new: Sequence[T]) -> int:
    return sum(takewhile(bool, map(eq, old, new)))


def splices(old: Sequence[str], new: Sequence[str], offset: int = 0) -> Iterator[Splice]:
    """Compares two texts that have been cut into pieces, such as lines."""
    places = list(accumulate(map(len, old), initial=offset))
    for removed, added in changed_ranges(old, new):
        yield Splice(places[removed.start], places[removed.stop], "".join(new[added]))


def spliced(text: str, changes: Sequence[Splice], start: int = 0, end: int | None = None) -> str:
    """The text, or that stretch of it, with the changes made. They are in order, and do not overlap."""
    pieces, reached = [], start
    for change in changes:
        pieces += [text[reached : change.start], change.text]
        reached = change.end
    return "".join([*pieces, text[reached:end]])


def carried(place: int, changes: Sequence[Splice]) -> int:
    """Where a place in the old text is in the new one."""
    moved = place
    for change in changes:
        if change.start < place:
            moved += change.start + len(change.text) - min(change.end, place)
    return moved


def by_word(old: str, new: str) -> Iterator[Splice]:
    for lines in splices(old.splitlines(keepends=True), new.splitlines(keepends=True)):
        yield from splices(WORD.findall(old[lines.start : lines.end]), WORD.findall(lines.text), lines.start)


@dataclass(frozen=True)
class Stretch:
    text: str
    change: str = ""  # "removed", "added", or "skipped" for unchanged lines that are left out


def comparison(old: str, new: str) -> list[Stretch]:
    """Both texts as one, with a few lines around each change."""
    stretches: list[Stretch] = []
    reached = 0
    for splice in by_word(old, new):
        stretches += _abridged(old[reached : splice.start])
        stretches += [Stretch(old[splice.start : splice.end], "removed"), Stretch(splice.text, "added")]
        reached = splice.end
    if stretches:
        stretches += _abridged(old[reached:])
    return [each for each in stretches if each.text]


def _abridged(text: str, around: int = 3) -> list[Stretch]:
    lines = text.splitlines(keepends=True)
    if len(lines) <= 3 * around:
        return [Stretch(text)]
    return [Stretch("".join(lines[:around])), Stretch("…", "skipped"), Stretch("".join(lines[-around:]))]
