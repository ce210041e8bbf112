"""What the finders of hidden text share."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rules.secrets.code import Span, code_in, inside

ADMONITION = re.compile(r"(`{3,}+|~{3,}+)[ \t]*+ad-([^\n]*)", re.IGNORECASE)
NAMED_FENCE = re.compile(
    r"(`{3,}+|~{3,}+)[ \t]*+(?:secrets?|spoiler[\w-]*|hidden|[gd]m(?:-\w+)?)(?![\w-]).*", re.IGNORECASE
)
MAY_HAVE_CODE = re.compile(r"[`\t]|~~~|    ")
HOLDS_INDENTED_TEXT = re.compile(r"[ \t]*+(?:<|\[\^|!!!|\?\?\?)")


class Hidden(NamedTuple):
    start: int
    end: int
    why: str  # empty for a scrap that goes with its neighbour
    closed: bool = True  # If not, it runs to the end of the text.


def plainly_spaced(text: str) -> str:
    """Replaces each no-break space after a word. An indent of them stays, or it would become code."""
    return re.sub("(?<=\\S)\N{NO-BREAK SPACE}", " ", text)


@lru_cache(maxsize=1)  # The finders ask in turn.
def examples_in(text: str) -> Callable[[int], bool]:
    """A test of whether a place is surely in code, where hiding syntax is an example and hides nothing."""
    return inside(_examples(text) if MAY_HAVE_CODE.search(text) else ())


def _examples(text: str) -> Iterator[Span]:
    reached = 0
    for start, end in code_in(text):
        if text[start] in " \t":
            above = text[reached:start].rstrip().rpartition("\n")[2]
            sure = not HOLDS_INDENTED_TEXT.match(above) and text.find("<!--", start, end) < 0
        else:
            code = text[start:end]
            sure = not (ADMONITION.match(code) or NAMED_FENCE.match(code) or is_open_fence(code))
        if sure:
            yield start, end
        reached = end


def is_open_fence(code: str) -> bool:
    fence = re.match(r"`{3,}+|~{3,}+", code)
    return bool(fence and "\n" in code and not code.rpartition("\n")[2].lstrip(" \t>").startswith(fence[0]))
