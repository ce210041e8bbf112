"""A bare list: a result on each line, all equally likely."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.grids.spreadsheets import GUARDED
from rules.random_tables.drafts import Draft, Entry
from rules.random_tables.reading.headings import RESULT_TITLES, read_titles, unmarked
from rules.random_tables.reading.named_dice import DICE, dice_named, totals_of
from rules.random_tables.reading.secrecy import all_words, hidden_cells, marked
from rules.secrets.marks import MARK, pieces_by_secrecy
from rules.text.words import loose, quoted, tidy

BULLET = re.compile(r"[-*+] +(?:\[[ xX]\] +)?|[•◦▪‣·] *")
LABEL = re.compile(rf"(?:{BULLET.pattern})?\d+(?:[-–]\d+)?[.):] |{BULLET.pattern}|\d+[-–]\d+ ")
RULE = re.compile(r"[-=_*|:+ ]{3,}|```\w*")
QUOTED_CELL = re.compile(r'"((?>(?:[^"]++|"")*))"')
BROKEN_CELL = re.compile(r'(?m)^"[^"\n]*+\n[^"]{0,10000}+"$')


class TextLine(NamedTuple):
    number: int
    text: str
    set_apart: bool  # by an empty line or a rule beneath it


def lines_of(text: str, first: int = 1) -> list[TextLine]:
    """The lines that hold anything, without what a spreadsheet or a Markdown table puts round them."""
    raw = BROKEN_CELL.sub(_on_one_line, text).split("\n")
    # A sheet with spare columns ends every line with its separator.
    filled = [line.rstrip() for line in raw if line.strip()]
    padding = next((each for each in ",;" if all(line.endswith(each) for line in filled)), "")
    all_quoted = all(QUOTED_CELL.fullmatch(line.rstrip(padding)) for line in filled)
    words = [*map(_label_in_the_open, hidden_cells([_words(each, padding, all_quoted=all_quoted) for each in raw])), ""]
    return [TextLine(at + first, line, not words[at + 1]) for at, line in enumerate(words) if line]


def _label_in_the_open(line: str) -> str:
    """Keeps a hidden row's number or bullet outside the secret marks, so that the row is still found."""
    if not line.startswith(MARK) or not (label := LABEL.match(all_words(line).lstrip())):
        return line
    _, (words, _), *rest = pieces_by_secrecy(line)
    if not words.lstrip().startswith(label[0]):
        return line
    return label[0] + marked([(words.lstrip().removeprefix(label[0]), True), *rest])


def _on_one_line(cell: re.Match[str]) -> str:
    """The line breaks go after it, so that later lines keep their numbers."""
    return cell[0].replace("\n", "\r") + "\n" * cell[0].count("\n")


def _words(line: str, padding: str, *, all_quoted: bool) -> str:
    line = line.strip().rstrip(padding)
    if RULE.fullmatch(line) or not line.strip(',;|" \t'):
        return ""
    if (cell := QUOTED_CELL.fullmatch(line)) and (all_quoted or re.search('[,;"\t\r]', cell[1])):
        line = cell[1].replace('""', '"')
    elif line[0] == line[-1] == "|":
        line = line.strip("| ").replace("|", "\t")
    return " — ".join(filter(None, map(tidy, GUARDED.sub(r"\1", line).split("\t"))))


def read(lines: Sequence[TextLine]) -> Draft:
    draft, titles = Draft(), _titles_among(lines)
    read_titles(draft, [line.text for line in lines[:titles]])
    if titles:
        draft.remark(f"Line {lines[0].number} was taken for a heading: {quoted(lines[0].text)}.")
    results = [line.text[found.end() :] if (found := BULLET.match(line.text)) else line.text for line in lines[titles:]]
    equally_likely(draft, results)
    return draft


def equally_likely(draft: Draft, results: Sequence[str]) -> None:
    """Gives each result the same weight, or one total each if the draft's dice have that many totals."""
    if len(totals := totals_of(draft.dice)) == len(results):
        draft.entries = [Entry(total, total, text) for total, text in zip(totals, results, strict=True)]
        return
    if draft.dice:
        draft.remark(f"The heading names {draft.dice}, which does not fit {len(results):,} rows.")
    draft.weigh([(Fraction(1), text) for text in results])
    draft.bare = True
    draft.remark(f"No ranges were found, so {draft.dice} was assumed: every row is equally likely.")


def _titles_among(lines: Sequence[TextLine]) -> int:
    """How many lines stand above the results."""
    bullets = [at for at, line in enumerate(lines) if BULLET.match(line.text)]
    if len(bullets) * 2 > len(lines):
        return bullets[0]
    spaced = sum(line.set_apart for line in lines[1:-1]) > 0
    for at, line in enumerate(lines[: min(3, len(lines) - 1)]):
        if not (_is_title(line.text, len(lines) - at - 1) or (at == 0 and line.set_apart and not spaced and lines[3:])):
            return at
    return max(0, min(3, len(lines) - 1))


def _is_title(text: str, rows_beneath: int) -> bool:
    """A line such as "2d6 goblins" is a result, unless the list is just as long as those dice need."""
    if text.startswith("# ") or text.startswith("##") or text.endswith(":") or loose(text) in RESULT_TITLES:
        return True
    if not (notation := dice_named(text)):
        return False
    alone = DICE.fullmatch(unmarked(text)) or re.search(rf"\({DICE.pattern}\)$", text)
    return len(totals_of(notation)) == rows_beneath or bool(alone and text[0] in "dD")
