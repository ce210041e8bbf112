"""Where a Markdown text has code. The parser gives no such places, and reads a text only once its secrets are cut."""

import re
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence

LINE = re.compile(r"[^\n]*\n|[^\n]+")
BULLET = re.compile(r"[ \t>]*(?:[-+*]|[0-9]+[.)])[ \t]")
FENCE = re.compile(r"([ \t>]*(?:(?:[-+*]|[0-9]+[.)]) +)?(?:%% ?)?)(`{3,}(?![^`]*`)|~{3,})")
FENCE_END = re.compile(r"([ \t>]*(`{3,}|~{3,}))[ \t]*(?:%%|$)")
BACKTICKS = re.compile(r"\\?`+")

Span = tuple[int, int]


def inside(spans: Iterable[Span]) -> Callable[[int], bool]:
    """A test of whether a place is in one of the spans, which are in order and do not overlap."""
    edges = [edge for span in spans for edge in span]
    return lambda place: bisect(edges, place) % 2 == 1


def code_in(text: str) -> Iterator[Span]:
    """Fenced and indented blocks, and spans between backticks on one line."""
    lines = [(found.start(), found[0]) for found in LINE.finditer(text)]
    at, after_blank, in_list = 0, True, False
    while at < len(lines):
        start, line = lines[at]
        if after_blank and not in_list and _is_indented(line):
            at, end = _end_of_indented(lines, at)
            yield start, end
            continue
        in_list = bool(BULLET.match(line)) or (in_list and not (after_blank and line[0] not in " \t\n"))
        if fence := FENCE.match(line):
            at, end = _end_of_fenced(lines, at, fence[2], quoted=">" in fence[1])
            yield start + len(fence[1]), end
        else:
            yield from ((start + left, start + right) for left, right in _code_spans(line))
            at += 1
        after_blank = not line.strip()


def _is_indented(line: str) -> bool:
    return line.startswith(("    ", "\t")) and bool(line.strip())


def _end_of_indented(lines: Sequence[tuple[int, str]], at: int) -> tuple[int, int]:
    """The line that follows the block, and where in the text the block ends."""
    while at < len(lines) and (_is_indented(lines[at][1]) or not lines[at][1].strip()):
        at += 1
    return at, lines[at - 1][0] + len(lines[at - 1][1])


def _end_of_fenced(lines: Sequence[tuple[int, str]], opening: int, fence: str, *, quoted: bool) -> tuple[int, int]:
    for at in range(opening + 1, len(lines)):
        start, line = lines[at]
        if quoted and not line.lstrip(" \t").startswith(">"):
            return at, start
        if (closing := FENCE_END.match(line.rstrip("\n"))) and closing[2].startswith(fence):
            return at + 1, start + len(closing[1])
    return len(lines), lines[-1][0] + len(lines[-1][1])


def _code_spans(line: str) -> Iterator[Span]:
    runs = list(BACKTICKS.finditer(line))
    closers: dict[int, int] = {}  # for a run, the next one of its length
    latest: dict[int, int] = {}
    for at in reversed(range(len(runs))):
        length, escaped = runs[at][0].count("`"), runs[at][0].startswith("\\")
        if length in latest and not escaped:
            closers[at] = latest[length]
        latest[length] = at
    at = 0
    while at < len(runs):
        if at in closers:
            yield runs[at].start(), runs[closers[at]].end()
        at = closers.get(at, at) + 1
