"""Whatever an author hid in another tool's way becomes a secret passage. Where that is in doubt, more is secret."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from rules.secrets.code import Span, code_in, inside
from rules.secrets.hidden.blocks import hidden_blocks
from rules.secrets.hidden.definitions import unused_definitions
from rules.secrets.hidden.html import hidden_html, html_hidden_on_purpose
from rules.secrets.hidden.phrases import hidden_phrases, marked_parts
from rules.secrets.hidden.sealing import is_covered, joined, sealed_from, with_marks
from rules.secrets.hidden.spans import Hidden, plainly_spaced
from rules.secrets.marks import MARK, Scan, scan

MOST_ROUNDS = 3
FIRST_WORDS = 60  # characters
MARKUP = re.compile(r"<!--|-->|</?[a-zA-Z][^<>]*+>?|%%|^[ \t>#]++|[*`]", re.MULTILINE)

Finder = Callable[[str], Iterable[Hidden]]


@dataclass(frozen=True)
class Taken:
    why: str  # such as "a comment"
    line: int  # counted from 1, in the text as it was given
    words: str  # its first few


class Sealed(NamedTuple):
    text: str
    taken: list[Taken]


def seal_hidden(text: str, also: Sequence[Finder] = ()) -> Sealed:
    """A text with nothing hidden outside its passages comes back as it was. Marks that did not pair still do not."""
    return _sealed(text, also, hidden_html)


def seal_typed(text: str) -> Sealed:
    """Like `seal_hidden`, for text written in the wiki, which hides less than a browser does."""
    return _sealed(text, (), html_hidden_on_purpose)


def _sealed(text: str, also: Sequence[Finder], html: Finder) -> Sealed:
    taken: list[Taken] = []
    for _ in range(MOST_ROUNDS):  # Taking one thing out can join the halves of another.
        found, passages, doubt = _find(text, also, html)
        if not found:
            return Sealed(text, taken)
        taken += _described(text, found)
        before, text, also = text, with_marks(text, [each[:2] for each in found], passages, doubt), ()
        if text == before:
            break
    return Sealed(sealed_from(text, 0) if _find(text, (), html)[0] else text, taken)


def _find(text: str, also: Sequence[Finder], html: Finder) -> tuple[list[Hidden], list[Span], int | None]:
    """What is hidden, the passages that the text has, and the place from which its marks are in doubt."""
    marks = scan(text)
    found, meant = _marks_in_html(text, marks, html) if MARK in text else ([], marks)
    passages, doubt = list(meant.secret), None
    if meant.fault and marks.fault:
        doubt = passages.pop()[0]
        found = [each._replace(end=min(each.end, doubt)) for each in found if each.start < doubt]
    elif meant != marks:  # The marks can be paired in two ways, and what either hides is secret.
        either = passages if marks.fault else [*passages, *marks.secret]
        passages = list(meant.secret if marks.fault else marks.secret)
        found += [Hidden(*span, "words between marks") for span in set(either).difference(passages)]
    tail = [] if doubt is None else [(doubt, len(text))]
    # Each reads what those before it left open, so that a heading in a comment ends no section.
    for finder in (*also, marked_parts, html, hidden_blocks, hidden_phrases, unused_definitions):
        found += _in_the_open(text, joined([*passages, *tail, *(each[:2] for each in found)]), finder)
    return sorted(found), passages, doubt


def _marks_in_html(text: str, marks: Scan, html: Finder) -> tuple[list[Hidden], Scan]:
    """Hidden HTML that holds or crosses a mark, and how the marks pair if those that it holds are only text."""
    secret, is_code = joined(marks.secret), inside(code_in(text))
    places = [found.start() for found in re.finditer(MARK, text) if not is_code(found.start())]
    found, pieces, reached, blanked = [], [], 0, 0
    for hidden in html(text):
        first, last = bisect_left(places, hidden.start), bisect_left(places, hidden.end)
        if first == last or hidden.start < reached:
            continue
        if (first - blanked) % 2 == 0:
            pieces += [text[reached : hidden.start], text[hidden.start : hidden.end].replace(MARK, "__")]
            reached, blanked = hidden.end, blanked + last - first
            found.append(hidden)
        elif hidden.closed and not is_covered(hidden[:2], secret):
            found.append(hidden)
    return found, scan("".join([*pieces, text[reached:]])) if pieces else marks


def _in_the_open(text: str, secret: Sequence[Span], finder: Finder) -> Iterator[Hidden]:
    """Runs the finder on the text without its secrets, and gives the places in the whole text."""
    starts = [0, *(end for _, end in secret)]
    pieces = [text[start:end] for start, end in zip(starts, [*(start for start, _ in secret), len(text)], strict=True)]
    offsets, open_text = [0, *accumulate(map(len, pieces))], "".join(pieces)

    def place(offset: int) -> int:
        at = bisect_right(offsets, offset) - 1
        return starts[at] + offset - offsets[at]

    for hidden in finder(plainly_spaced(open_text)):
        end = hidden.end
        while end > hidden.start and open_text[end - 1].isspace():
            end -= 1
        if end > hidden.start:
            yield hidden._replace(start=place(hidden.start), end=place(end - 1) + 1)


def _described(text: str, found: Sequence[Hidden]) -> Iterator[Taken]:
    line, counted, reached = 1, 0, 0
    for start, end, why, _ in found:
        if why and end > reached:
            line, counted, reached = line + text.count("\n", counted, start), start, end
            head = text[start : min(end, start + 10 * FIRST_WORDS)]
            words = " ".join(MARKUP.sub(" ", head).split() or head.split())
            yield Taken(why, line, words if len(words) <= FIRST_WORDS else f"{words[:FIRST_WORDS].rstrip()}…")
