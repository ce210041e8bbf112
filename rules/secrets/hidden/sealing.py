"""Puts %% marks around stretches of a text, in such a way that they are read as they were meant."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

from rules.secrets.code import Span, code_in
from rules.secrets.hidden.spans import is_open_fence
from rules.secrets.marks import MARK, scan, sealed

LEAD = re.compile(r"(?>(?:[ \t>]|(?:[-+*]|[0-9]{1,9}[.)])[ \t])*)")
LINE_END = re.compile(r"[ \t\r]*+(?:\n|\Z)")
COMMENT = re.compile(r"<!--((?>(?:(?!-->|<!--)[^`~])*))-->")
LONGEST_LEAD = 200


def joined(spans: Iterable[Span]) -> list[Span]:
    """In order, with those that overlap or touch made one."""
    result: list[Span] = []
    for start, end in sorted(spans):
        if result and start <= result[-1][1]:
            result[-1] = result[-1][0], max(end, result[-1][1])
        else:
            result.append((start, end))
    return result


def is_covered(span: Span, by: Sequence[Span]) -> bool:
    at = bisect_right(by, span[0], key=lambda each: each[0]) - 1
    return at >= 0 and span[1] <= by[at][1]


def with_marks(text: str, spans: Sequence[Span], passages: Sequence[Span], doubt: int | None) -> str:
    """Marks the stretches as secret. Existing passages stay so, as does all after an ambiguous mark."""
    code = list(code_in(text))
    wanted = joined([*(_past_code(span, code) for span in joined([*spans, *passages])), *passages])
    own = set(passages).difference(spans)
    for roomy in (False, True):
        marked, placed = _marked(text, wanted, own, passages, roomy=roomy)
        found = scan(marked)
        if doubt is not None:
            placed.append((len(marked) - len(text) + doubt, len(marked)))
        secret = joined(found.secret)
        if (doubt is not None or not found.fault) and all(is_covered(span, secret) for span in placed):
            return marked
    return sealed_from(text, wanted[0][0])


def sealed_from(text: str, place: int) -> str:
    """The last resort, for marks and code so tangled that nothing less would be read rightly."""
    start = max(text.rfind("\n\n", 0, place), 0)
    for head in (text[:start], ""):
        passage = sealed(_fence_closed(text[len(head) :].strip("\n")), padding="\n")
        marked = f"{head}\n\n{passage}" if head else passage
        found = scan(marked)
        if not found.fault and is_covered((len(marked) - len(passage), len(marked)), found.secret):
            break
    return marked


def _past_code(span: Span, code: Sequence[Span]) -> Span:
    """A mark in code pairs with none outside it."""
    first, last = (bisect_left(code, place, key=lambda each: each[0]) - 1 for place in span)
    starts_in, ends_in = first >= 0 and span[0] < code[first][1], last >= 0 and span[1] < code[last][1]
    if starts_in and span[1] <= code[first][1]:
        return span
    return code[first][0] if starts_in else span[0], code[last][1] if ends_in else span[1]


def _marked(
    text: str, wanted: Sequence[Span], own: set[Span], passages: Sequence[Span], *, roomy: bool
) -> tuple[str, list[Span]]:
    pieces, placed, length, reached = [], [], 0, 0
    for start, end in wanted:
        before, passage = text[reached:start], text[start:end]
        if (start, end) not in own:
            end = start + len(passage.rstrip())
            passage = _passage(text, start, end, "".join(_unmarked(text, start, end, passages)), roomy=roomy)
            spaced = before.endswith(("%", "\\")) or (before[-1:].strip() and (roomy or passage[2] == "\n"))
            before += " " * bool(spaced)
        after = " " * (
            (start, end) not in own and (text.startswith("%", end) or (roomy and bool(text[end : end + 1].strip())))
        )
        pieces += [before, passage, after]
        placed.append((length + len(before), length + len(before) + len(passage)))
        length, reached = placed[-1][1] + len(after), end
    return "".join([*pieces, text[reached:]]), placed


def _unmarked(text: str, start: int, end: int, passages: Sequence[Span]) -> Iterator[str]:
    """Passages cannot stand inside each other, so those within lose their marks."""
    for at in range(bisect_left(passages, (start, start)), bisect_left(passages, (end, end))):
        opening, closing = passages[at]
        yield text[start:opening]
        yield text[opening:closing].removeprefix(MARK).removesuffix(MARK)
        start = closing
    yield text[start:end]


def _passage(text: str, start: int, end: int, words: str, *, roomy: bool) -> str:
    words = re.sub("%(?=%)", "% ", words)
    comment = COMMENT.fullmatch(words)
    if comment and comment[1].strip():
        words = comment[1].strip()
    near = text[max(start - LONGEST_LEAD, 0) : start]
    lead = near.rpartition("\n")[2]
    ends_a_line = LINE_END.match(text, end)
    if "\n" in words or (ends_a_line and words.startswith((">", "#"))):
        stands_alone = LEAD.fullmatch(lead) and len(lead) < LONGEST_LEAD
        margin = re.sub(r"[^>\s]", " ", lead) if stands_alone and not roomy else ""
        margin += " " * margin.endswith(">")
        if stands_alone or roomy:
            return f"{MARK}\n{margin}{_fence_closed(words)}\n{margin}{MARK}"
    apart = not near[-1:].strip() and not text[end : end + 1].strip()
    padding = " " * bool((comment and apart) or words.startswith("%") or words.endswith("%"))
    return f"{MARK}{padding}{words}{padding}{MARK}"


def _fence_closed(words: str) -> str:
    if "```" not in words and "~~~" not in words:
        return words
    start, end = [(0, 0), *code_in(words + "\n")][-1]
    code = (words + "\n")[start:end]
    if end <= len(words) or not is_open_fence(code) or ">" in words[:start].rpartition("\n")[2]:
        return words
    return f"{words}\n{code[: len(code) - len(code.lstrip(code[0]))]}"
