"""Where a Markdown note has its tables and lists, and what stands above each.

A Markdown parser would drop the cells beyond a header's last, and pass over a table with a slip in its rule.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.grids.spreadsheets import BLOCK_ID
from rules.random_tables.reading.contents import require_few
from rules.random_tables.reading.html_tables import with_bars
from rules.random_tables.reading.secrecy import all_words, hidden_lines
from rules.secrets.marks import MARK

FRONT_MATTER = re.compile(r"\A\s*+---[ \t]*\n(?=[\w\"' -]++:|---)(?:[^\n]*+\n){0,2000}?(?:---|\.\.\.)[ \t]*$", re.M)
QUOTE = re.compile(r"^((?:%% ?)?)(?> {0,3}>(?![=\d]) ?){1,50}")
HEADING = re.compile(r" {0,3}(#{1,6}) +\S")
RULE = re.compile(r"(?=.*\|)(?=.*[-–—=])[-–—|:+= \t]+")
ITEM = re.compile(r"[-*+•◦▪‣] +\S|[*(\[]{0,2}[-−+<>≤≥]?\d+(?>(?:[-–,]\d+)*)\+?[*\]]{0,2}(?:[.):]\**(?: |$)|[ ,;|\t])")
FENCE = re.compile(r" *(?:`{3,}|~{3,}) *([\w-]*)")
WORDS_IN_A_FENCE = ("", "md", "markdown", "text", "txt", "csv", "tsv")
DIVIDER = re.compile(r"[-=_* ]{3,}+|\{[:{#][^{}]*+\{?|\}\}?|</?\w[^<>]*+>")

PartKind = Literal["table", "list", "words"]


class NoteLine(NamedTuple):
    number: int
    text: str  # with marks round what is hidden
    bare: str  # without them


@dataclass
class Part:
    kind: PartKind
    headings: tuple[str, ...]  # that it stands under, the nearest last
    lines: list[NoteLine] = field(default_factory=list)
    above: list[str] = field(default_factory=list)  # the words since the last heading or table
    block_id: str = ""


def parts_of(text: str) -> list[Part]:
    parts: list[Part] = []
    for headings, lines in _sections(list(_lines_of(text))):
        parts += _parts_in(headings, lines)
        require_few(len(parts) // 10)
    return parts


def _lines_of(text: str) -> Iterator[NoteLine]:
    """The note's lines, with quote and callout marks taken off, and without properties or code."""
    text = FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    fenced: str | None = None
    for number, line in with_bars([QUOTE.sub(r"\1", each) for each in hidden_lines(text)]):
        bare = all_words(line).rstrip()
        bare = bare.removeprefix(" ") if line.startswith(MARK) else bare
        if fence := FENCE.fullmatch(bare):
            fenced = fence[1].lower() if fenced is None else None
        wanted = not fence and (fenced is None or fenced in WORDS_IN_A_FENCE or fenced.startswith("ad-"))
        yield NoteLine(number, line.rstrip(), bare) if wanted else NoteLine(number, "", "")


def _sections(lines: Sequence[NoteLine]) -> Iterator[tuple[tuple[str, ...], list[NoteLine]]]:
    open_headings: dict[int, str] = {}
    section: list[NoteLine] = []
    for line, after in zip(lines, [*(each.bare for each in lines[1:]), ""], strict=False):
        if not (level := _level_of(line.bare, after, first=not (section and section[-1].bare))):
            section.append(line)
            continue
        yield tuple(open_headings.values()), section
        open_headings = {above: words for above, words in open_headings.items() if above < level}
        open_headings[level], section = re.sub(r"#+ +| #+$", "", line.text, count=2), []
    yield tuple(open_headings.values()), section


def _level_of(line: str, after: str, *, first: bool) -> int:
    if (heading := HEADING.match(line)) and not RULE.fullmatch(after) and not line.startswith("# |"):
        return len(heading[1])
    underlined = first and line and "|" not in line and not ITEM.match(line) and re.fullmatch("={3,}|-{3,}", after)
    return (1 if after[0] == "=" else 2) if underlined else 0


def _parts_in(headings: tuple[str, ...], lines: Sequence[NoteLine]) -> list[Part]:
    parts: list[Part] = []
    filled = [line for line in lines if line.bare.strip() and not DIVIDER.fullmatch(line.bare.strip())]
    for at, line in enumerate(filled):
        ahead = filled[at + 1 : at + 3]
        if found := BLOCK_ID.search(line.bare):
            line = NoteLine(line.number, line.text.replace(found[0], ""), line.bare.replace(found[0], "").strip())
        if line.bare.strip("| "):
            last = parts[-1] if parts and not parts[-1].block_id else None
            kind = _kind_of(line, ahead, last)
            if kind or not last:
                parts.append(Part(kind or "words", headings, above=_words_of(last)))
            parts[-1].lines.append(line)
        elif "|" in line.bare and not found and parts and ahead and RULE.fullmatch(ahead[0].bare):
            parts.append(Part("table", headings, [line], _words_of(parts[-1])))  # under an empty header
        if found and parts:
            parts[-1].block_id = found[0]
    return parts


def _words_of(part: Part | None) -> list[str]:
    return [line.text for line in part.lines] if part and part.kind == "words" else []


def _kind_of(line: NoteLine, ahead: Sequence[NoteLine], last: Part | None) -> PartKind | None:
    """The kind of part that this line begins, or None if it continues the previous one."""
    kind = last.kind if last else None
    touching = bool(last and line.number <= last.lines[-1].number + 1)
    ruled = [bool(RULE.fullmatch(each.bare)) for each in ahead]
    is_header = ruled[:1] == [True]
    if _has_bars(line.bare) or (is_header and "|" in line.bare):
        if kind == "table":
            return "table" if is_header and not touching else None
        if line.bare.lstrip().startswith("|") or is_header:
            return "table"
    if kind == "table":
        wrapped = touching and ahead and ahead[0].number == line.number + 1 and "|" in ahead[0].bare
        if wrapped and not any(ruled):
            return None
    if ITEM.match(line.bare.lstrip()):
        return None if kind == "list" else "list"
    return None if kind == "words" or (kind == "list" and (touching or line.bare[0] in " \t")) else "words"


def _has_bars(line: str) -> bool:
    return "|" in re.sub(r"\[\[[^\[\]]*+\]\]|`[^`]*+`", "", line)
