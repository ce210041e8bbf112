"""What changed between two texts."""

import re
from bisect import bisect, bisect_left
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate, pairwise, takewhile
from operator import eq
from typing import NamedTuple, TypeVar

WORD = re.compile(r"\w+|\s+|.")
MOST_COMPARISONS = 1_000_000  # Matching is quadratic. A longer stretch is divided first.
DEEPEST_DIVISION = 4  # What is still too long then counts as rewritten whole.

T = TypeVar("T", bound=Hashable)


@dataclass(frozen=True, order=True)
class Splice:
    """The old text from `start` to `end` was replaced by `text`."""

    start: int
    end: int
    text: str


def changed_ranges(old: Sequence[T], new: Sequence[T]) -> Iterator[tuple[slice, slice]]:
    """Each run of old items with the run of new ones that replaced it. Either may be empty."""
    return _changed(old, new, 0, 0, DEEPEST_DIVISION)


def _changed(old: Sequence[T], new: Sequence[T], at: int, new_at: int, divisions: int) -> Iterator[tuple[slice, slice]]:
    head = _alike_from_the_start(old, new)
    tail = _alike_from_the_start(old[head:][::-1], new[head:][::-1])
    old, new, at, new_at = old[head : len(old) - tail], new[head : len(new) - tail], at + head, new_at + head
    if len(old) * len(new) <= MOST_COMPARISONS:
        for change, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
            if change != "equal":
                yield slice(at + start, at + end), slice(new_at + new_start, new_at + new_end)
    elif divisions and (landmarks := _landmarks(old, new)):
        for (start, new_start), (end, new_end) in pairwise([(0, 0), *landmarks, (len(old), len(new))]):
            if (one := old[start:end]) != (other := new[new_start:new_end]):
                yield from _changed(one, other, at + start, new_at + new_start, divisions - 1)
    else:
        yield slice(at, at + len(old)), slice(new_at, new_at + len(new))


def _landmarks(old: Sequence[T], new: Sequence[T]) -> list[tuple[int, int]]:
    """The most items that stand once in each and have kept their order, as in a patience diff."""
    in_old, in_new = Counter(old), Counter(new)
    places = {item: place for place, item in enumerate(new) if in_new[item] == in_old[item] == 1}
    ends: list[int] = []  # of the best run of each length, in the new items
    runs: list[_Run] = []
    for place, item in enumerate(old):
        if item in places:
            length = bisect(ends, places[item])
            ends[length : length + 1] = [places[item]]
            runs[length : length + 1] = [_Run((place, places[item]), runs[length - 1] if length else None)]
    found, run = [], runs[-1] if runs else None
    while run:
        found.append(run.last)
        run = run.earlier
    return found[::-1]


class _Run(NamedTuple):
    last: tuple[int, int]
    earlier: "_Run | None"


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


def carried(places: Iterable[int], changes: Sequence[Splice]) -> Iterator[int]:
    """Where places in the old text are in the new one."""
    starts = [change.start for change in changes]
    shifts = list(accumulate((len(each.text) - each.end + each.start for each in changes), initial=0))
    for place in places:
        passed = bisect_left(starts, place)
        yield max(place, changes[passed - 1].end if passed else 0) + shifts[passed]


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
