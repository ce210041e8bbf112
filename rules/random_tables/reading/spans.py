"""The totals in a cell, with whatever a note or a book puts round them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from rules.grids.ranges import Ends, read_spans
from rules.random_tables.reading.headings import unmarked
from rules.random_tables.reading.markup import words_of_markdown
from rules.random_tables.reading.secrecy import title_words
from rules.refusal import Refusal

LONGEST_SPANS, LONGEST_LINK = 40, 400
PLAIN_FIGURE = re.compile("[1-9][0-9]{0,3}")
# Footnotes, what a link refers to and an emoji's key.
ORNAMENT = re.compile(r"<sup>[^<]*</sup>|\^\w\^|[†‡¹²³⁴\ufe0f\u20e3]|\[(?=\d+(?:[-–]\d+)?\]\[)|\]\[[\w -]*\]")
FACES = str.maketrans({face: f"{pips} " for pips, face in enumerate("⚀⚁⚂⚃⚄⚅", 1)})
BRACKETS = re.compile(r"\[{1,2}([^\[\]|]*)\]{1,2}|\(([^()]*)\)|\$([^$]*)\$")
# Books put a dash where a column has nothing.
NOTHING = {"", "-", "--", "---", "–", "—", "−", "&ndash;", "&mdash;", "&nbsp;", "\\-"}


def spans_in(cell: str) -> tuple[Ends, ...]:
    """Most cells have one span, and "1, 3" has two. Words have none."""
    if PLAIN_FIGURE.fullmatch(cell):
        return ((int(cell), int(cell)),)
    return _spans_in(cell) if len(cell) < LONGEST_LINK and re.search(r"[\d⚀-⚅]", cell) else ()


@lru_cache(maxsize=4096)
def _spans_in(cell: str) -> tuple[Ends, ...]:
    typed = unmarked(words_of_markdown(ORNAMENT.sub("", title_words(cell).translate(FACES))))
    if re.search("[⚀-⚅]", cell):
        typed = re.sub(r"(?<=\d) +(?=\d)", ",", typed)
    if bracketed := BRACKETS.fullmatch(typed):
        typed = "".join(bracketed.groups(""))
    typed = re.sub(r"(?i)^nat(?:ural|\.)? ?|(?<=\d)%?(?=[-–]\d+%$)", "", typed.rstrip(".):*"))
    try:
        return read_spans(re.sub(r"(\d[-–]\d+)%$", r"\1", typed)) if len(typed) < LONGEST_SPANS else ()
    except Refusal:
        return ()


def ends_in(cell: str) -> Ends | None:
    spans = spans_in(cell)
    return (spans[0][0], spans[-1][1]) if spans else None


def follows(before: Ends, after: Ends) -> bool:
    low, high = after[0], before[1]
    if low is None or high is None:
        return False
    return low == high + 1 or (high > 10 and high % 10 == 6 and low == high + 5)  # d66 goes from 16 to 21


def in_turn(spans: Sequence[Ends]) -> bool:
    """Whether the ranges are consecutive, allowing for a few typing mistakes."""
    slips = sum(not follows(before, after) for before, after in pairwise(spans))
    return slips <= (len(spans) - 1) // 5


def in_order(spans: Sequence[Ends]) -> list[Ends]:
    return sorted(spans, key=lambda span: (span[0] is not None, span[0] or 0))
