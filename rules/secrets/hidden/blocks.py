"""Callouts, sections and paragraphs that are labelled as the GM's.

They are read line by line. The editors that notes come from disagree on where a block ends, and a parser would give
only one of their answers, where the longest is wanted.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.secrets.hidden.names import is_gm_label, is_gm_name
from rules.secrets.hidden.spans import ADMONITION, NAMED_FENCE, Hidden, examples_in

CALLOUT, SECTION, PARAGRAPH = "a callout for the GM", "a section for the GM", "a paragraph for the GM"

LINE = re.compile(
    r"^(([ \t\xa0>]*+)(?>(?:(?:[-+*]|[0-9]{1,9}[.)])[ \t][ \t>]*+)*))(.*)(?:(?<![^\n])\n+(?=\n))?", re.MULTILINE
)
CALLOUT_HEAD = re.compile(r"\\?\[ ?!([^\[\]]{1,200})\][-+]?(.*)")
FENCED_HEAD = re.compile(r"(:{3,}+)[ \t]*+(\S.*)")
INDENTED_HEAD = re.compile(r"(?:!!!|\?\?\?\+?)[ \t]*+(\S++)(.*)")
ADMONITION_TITLE = re.compile(r"title:(.*)", re.IGNORECASE)
BLOCK_START = re.compile(r"#{1,6}\s|`{3,}+[^`]*+$|~~~|(?:-{3,}+|\*{3,}+|_{3,}+)\s*+$")
ATX = re.compile(r"(#{1,6})(?:[ \t]|$|(?<=##)(?=\w))(.*)")
HTML_HEADING = re.compile(r"(?>(?:<(?!h[1-6])[^<>]*+>\s*+)*)<h([1-6])\b[^<>]*+>(.*)", re.IGNORECASE)
UNDERLINE = re.compile(r"(?:=++|--++)\s*+")
BOLD = re.compile(
    r"[^\w*<=]{0,8}(?:(?:\*\*|__|==)[*_]?[^*_=]++[*_=]{2,3}"
    r"|(?:<p>)?<(?:b|strong|u)>[^<>]++(?:</\w++>)++)\W{0,8}"
)
LEAD_IN = re.compile(
    r"(?:\[.\] )?(?:[^\w*]{0,8}[*_=]{1,3}([^*_=:]{2,60})(?::[*_=]|[*_=]{1,3} ?[:–—-]|[.!][*_=])"
    r"|((?:[^:|`.!?(\[]|\([\w ]{1,20}\)){2,40}):(?!//))"
)
GM_TAG = re.compile(
    r"(?<!\S)#(?:secret|spoiler|[gd]m(?:[-_/]?(?:only|notes?))?)(?: #[\w/-]++){0,20}\s*+$", re.IGNORECASE
)
BOLD_LEVEL = 7


class MarkdownLine(NamedTuple):
    start: int
    end: int
    lead: str  # the indent, and the marks of quotes and lists
    quotes: str  # that part of the lead which comes before any bullet
    words: str
    is_example: bool

    @property
    def depth(self) -> int:
        return self.quotes.count(">")

    @property
    def is_item(self) -> bool:
        return len(self.lead) > len(self.quotes)


def lines_of(text: str) -> list[MarkdownLine]:
    """Several empty ones count as one."""
    is_example = examples_in(text)
    return [
        MarkdownLine(*found.span(), found[1], found[2], found[3].strip(), is_example(found.start(3)))
        for found in LINE.finditer(text)
    ]


def hidden_blocks(text: str) -> Iterator[Hidden]:
    lines, at = lines_of(text), 0
    while at < len(lines):
        line = lines[at]
        if line.words and not line.is_example and (found := _callout(lines, at) or _labelled(lines, at)):
            why, lead, at = found
            yield Hidden(line.start + lead, lines[at - 1].end, why)
        else:
            at += 1


def _callout(lines: Sequence[MarkdownLine], at: int) -> tuple[str, int, int] | None:
    """Why it is hidden, how much of its first line belongs to what holds it, and the line that follows it."""
    line = lines[at]
    if (head := CALLOUT_HEAD.match(line.words)) and (is_gm_name(head[1]) or is_gm_label(head[2])):
        return CALLOUT, _quote_mark(line), _end_of_quote(lines, at)
    if line.lead.endswith(">") and re.match(r"!(?!\[)", line.words):  # a spoiler, on forums
        return CALLOUT, _quote_mark(line), _end_of_quote(lines, at)
    if head := ADMONITION.match(line.words):
        titles = (ADMONITION_TITLE.match(each.words) for each in lines[at + 1 : at + 5])
        if is_gm_name(head[2]) or any(title and is_gm_label(title[1]) for title in titles):
            return CALLOUT, len(line.lead), _end_of_fence(lines, at, head[1])
    if head := NAMED_FENCE.fullmatch(line.words):
        return CALLOUT, len(line.lead), _end_of_fence(lines, at, head[1])
    if head := FENCED_HEAD.match(line.words):
        name, title = re.split(r"[\s\[]|$", head[2], maxsplit=1)
        if is_gm_name(name) or is_gm_label(title):
            return CALLOUT, len(line.lead), _end_of_fence(lines, at, head[1])
    if (head := INDENTED_HEAD.match(line.words)) and (is_gm_name(head[1]) or is_gm_label(head[2])):
        return CALLOUT, len(line.lead), end_of_paragraph(lines, at)
    return None


def _labelled(lines: Sequence[MarkdownLine], at: int) -> tuple[str, int, int] | None:
    line = lines[at]
    level, words = _heading(lines, at)
    if level and not (level == BOLD_LEVEL and line.is_item):
        return (SECTION, len(line.lead), _end_of_section(lines, at, level)) if is_gm_label(words) else None
    lead_in = LEAD_IN.match(line.words)
    if not is_gm_label(words or (lead_in and (lead_in[1] or lead_in[2])) or ""):
        tagged = "#" in line.words and GM_TAG.search(line.words)
        return (PARAGRAPH, len(line.lead), end_of_paragraph(lines, at)) if tagged else None
    if lead_in and not line.is_item and not re.search(r"\w", line.words[lead_in.end() :]):
        return SECTION, len(line.lead), _end_of_section(lines, at, BOLD_LEVEL)
    if line.depth and not line.is_item and (at == 0 or lines[at - 1].depth < line.depth):
        return CALLOUT, _quote_mark(line), _end_of_quote(lines, at)
    return PARAGRAPH, len(line.lead), end_of_paragraph(lines, at)


def _quote_mark(line: MarkdownLine) -> int:
    return line.lead.rfind(">") if ">" in line.lead else len(line.lead)


def _width(lead: str) -> int:
    return len(lead.expandtabs(4))


def _end_of_quote(lines: Sequence[MarkdownLine], first: int) -> int:
    depth, column = lines[first].lead.count(">"), _width(lines[first].lead[: _quote_mark(lines[first])])
    if not depth:
        return end_of_paragraph(lines, first)
    for at in range(first + 1, len(lines)):
        line = lines[at]
        if line.depth < depth:
            starts_a_block = (line.is_item or BLOCK_START.match(line.words)) and _width(line.quotes) < column + 4
            if starts_a_block or not line.words or not lines[at - 1].words:  # Or else it is a lazy line.
                return at
    return len(lines)


def _end_of_fence(lines: Sequence[MarkdownLine], first: int, fence: str) -> int:
    """Authors nest fences of one length, though Markdown does not."""
    opened = 1
    for at in range(first + 1, len(lines)):
        if lines[at].words.startswith(fence):
            opened += 1 if lines[at].words.strip(fence[0]) else -1
            if not opened:
                return at + 1
    return len(lines)


def end_of_paragraph(lines: Sequence[MarkdownLine], first: int) -> int:
    """With all that is indented under it, and the list that it introduces."""
    head, indent = lines[first], _width(lines[first].quotes)
    for at in range(first + 1, len(lines)):
        line = lines[at]
        if line.depth < head.depth and not line.words:
            return at
        if not line.words or (_width(line.quotes) > indent + 1 and line.depth >= head.depth):
            continue
        if line.is_item and not head.is_item and (lines[at - 1].words or head.words.endswith(":")):
            continue
        if line.is_item or not lines[at - 1].words or BLOCK_START.match(line.words):
            return at
    return len(lines)


def _heading(lines: Sequence[MarkdownLine], at: int) -> tuple[int, str]:
    words = lines[at].words
    if found := ATX.match(words):
        return len(found[1]), found[2]
    if found := HTML_HEADING.match(words):
        return int(found[1]), re.split("</[hH]", found[2], maxsplit=1)[0] or _words_below(lines, at)
    if UNDERLINE.fullmatch(below := _words_below(lines, at)) and not lines[at + 1].is_item:
        return 1 if below[0] == "=" else 2, words
    return (BOLD_LEVEL, words) if BOLD.fullmatch(words) else (0, "")


def _words_below(lines: Sequence[MarkdownLine], at: int) -> str:
    return lines[at + 1].words if at + 1 < len(lines) else ""


def _end_of_section(lines: Sequence[MarkdownLine], first: int, level: int) -> int:
    head, has_body = lines[first], False
    depth = head.lead.count(">")
    for at in range(first + 1, len(lines)):
        line = lines[at]
        if line.depth < depth and not (line.words and lines[at - 1].words):
            return at
        beside = line.lead.count(">") <= depth and _width(line.lead) <= _width(head.lead) + 1
        if line.words and beside and not line.is_example and _ends_a_section(lines, at, first, level, has_body):
            return at
        has_body = has_body or bool(line.words)
    return len(lines)


def _ends_a_section(lines: Sequence[MarkdownLine], at: int, first: int, level: int, has_body: bool) -> bool:
    """A bold line may be only a loud sentence, and `---` under a line may be meant as a rule."""
    words, found = lines[at].words, _heading(lines, at)[0]
    if not 0 < found <= level:
        return False
    if words.startswith("#") or HTML_HEADING.match(words):
        return not re.match(r"#+\w", words)
    if lines[at - 1].words or not has_body or len(words) > 80 or words.rstrip("*_").endswith((".", "!")):
        return False
    return _words_below(lines, at) != "---" or _words_below(lines, first) == "---"
