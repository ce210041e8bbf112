"""Secret passages, written between %% marks.

They are cut out before any Markdown is read, so no code fence or stray bracket can expose one. Each takes the space
around it along, and leaves no gap where it stood.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from campaigns.wiki.differences import Splice, by_word

MARK = "%%"
SECRET = re.compile(r"%%(.*?)%%", re.DOTALL)
NEIGHBOURING_SECRETS = re.compile(r"%%.*?%%(?:\s*(?:(?:[-+*>]|\d+[.)]|#+) +)?%%.*?%%)*", re.DOTALL)
BARE_BULLET = re.compile(r"(?:[ \t]*(?:[-+*>]|\d+[.)]|#+) )+ *")

Passage = tuple[int, str]  # a place in the open text, and all that was cut there, marks included


@dataclass(frozen=True)
class Parted:
    text: str
    passages: Sequence[Passage] = ()

    @property
    def secrets(self) -> list[str]:
        return [secret for _, cut in self.passages for secret in SECRET.findall(cut)]

    @property
    def whole(self) -> str:
        woven, reached = "", 0
        for place, cut in self.passages:
            woven += self.text[reached:place]
            # A percent sign that a player put there would otherwise become half of the opening mark.
            woven += f" {cut}" if place > reached and woven.endswith("%") and cut.startswith("%") else cut
            reached = place
        return woven + self.text[reached:]

    def rewritten(self, text: str) -> "Parted":
        """New open text, by someone who cannot see the passages. Each stays by the words that it stood with."""
        changes = list(by_word(self.text, text)) if self.passages else []
        passages: list[Passage] = []
        for place, cut in self.passages:
            moved = _off_the_line(text, _carried(place, changes), cut)
            passages.append((max(moved, passages[-1][0]) if passages else moved, cut))
        return Parted(text, passages)


def closed(whole: str) -> str:
    """A passage that is never closed runs to the end."""
    if whole.count(MARK) % 2 == 0:
        return whole
    return f"{whole} {MARK}" if whole.endswith("%") else whole + MARK


def part(whole: str) -> Parted:
    whole = closed(whole)
    text, reached = "", 0
    passages: list[Passage] = []
    for start, end in _cuts(whole):
        start = max(start, reached)
        text += whole[reached:start]
        passages.append((len(text), whole[start:end]))
        reached = end
    return Parted(text + whole[reached:], passages)


def _cuts(whole: str) -> Iterator[tuple[int, int]]:
    for found in NEIGHBOURING_SECRETS.finditer(whole):
        start, end = found.span()
        after = whole[end : len(whole) - len(whole[end:].lstrip())]
        line = whole.rfind("\n", 0, start) + 1
        if ("\n" in after or end + len(after) == len(whole)) and BARE_BULLET.fullmatch(whole, line, start):
            start = line
        yield _with_spare_space(whole, len(whole[:start].rstrip()), start, end, end + len(after))


def _with_spare_space(whole: str, left: int, start: int, end: int, right: int) -> tuple[int, int]:
    """Of the space before a passage and the space after it, the open text needs only the larger."""
    if left == 0 or right == len(whole):
        return left, right
    breaks_before, breaks_after = whole.count("\n", left, start), whole.count("\n", end, right)
    if breaks_before > breaks_after or (right == end and whole[end] not in ".,;:!?)"):
        return start, right
    return left, end


def _carried(place: int, changes: Sequence[Splice]) -> int:
    moved = place
    for change in changes:
        if change.start < place:
            moved += change.start + len(change.text) - min(change.end, place)
    return moved


def _off_the_line(text: str, place: int, cut: str) -> int:
    """A passage that had lines of its own does not land in the middle of a sentence."""
    if cut.lstrip(" \t").startswith("\n"):
        return place + len(text[place:].partition("\n")[0])
    if cut.rstrip(" \t").endswith("\n"):
        return text.rfind("\n", 0, place) + 1
    return place
