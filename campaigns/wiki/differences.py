"""What changed between two texts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate, takewhile

WORD = re.compile(r"\w+|\s+|.")
MOST_COMPARISONS = 1_000_000  # Matching is quadratic. Past this, a stretch counts as rewritten whole.


@dataclass(frozen=True, order=True)
class Splice:
    """The old text from `start` to `end` gave way to `text`."""

    start: int
    end: int
    text: str


def splices(old: Sequence[str], new: Sequence[str], offset: int = 0) -> Iterator[Splice]:
    """Compares two texts that have been cut into pieces, such as lines."""
    head = _alike_from_the_start(old, new)
    tail = _alike_from_the_start(old[head:][::-1], new[head:][::-1])
    places = list(accumulate(map(len, old), initial=offset))[head:]
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(old) * len(new) > MOST_COMPARISONS:
        yield Splice(places[0], places[len(old)], "".join(new))
        return
    for change, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if change != "equal":
            yield Splice(places[start], places[end], "".join(new[new_start:new_end]))


def _alike_from_the_start(old: Sequence[str], new: Sequence[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, old, new)))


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
