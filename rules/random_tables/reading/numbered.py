"""Numbered lines, as they come out of a PDF: wrapped, and with any mark or none after the number."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from rules.grids.ranges import LESS, MORE, is_date, read_ends
from rules.random_tables.drafts import Draft, Entry
from rules.random_tables.reading.columns import refuse_dates
from rules.random_tables.reading.headings import read_titles
from rules.random_tables.reading.lists import BULLET, TextLine
from rules.random_tables.reading.named_dice import DICE
from rules.random_tables.reading.secrecy import SEAM, split_hidden
from rules.random_tables.reading.spans import follows
from rules.refusal import Refusal

DASH = "[-‐‑‒–—―−]"
OPEN_END = rf"\+|(?i: (?:or|and) (?:{LESS}|{MORE}))"
END = r"[-−+]?\d{1,7}"
LISTED = r"\d{1,3}(?:(?:, ?| or | ?& ?)\d{1,3}(?!\d)){1,9}"
RANGE = rf"(?P<range>[<>≤≥]=? ?{END}|{LISTED}|{END}(?:(?:{DASH}| {DASH} | ?– ?| to ){END}|{OPEN_END})?)"
SIGNED = re.compile(r"[-−+]\d")
NUMBERED = re.compile(
    rf"[*(]{{0,2}}{RANGE}\*{{0,2}}(?:(?P<mark>[.):](?!\d)| {DASH}(?= ))\*{{0,2}} ?| |$)(?P<text>(?s:.*))"
)
# In "3 - 4 wolves", the dash is the mark if it is in the other lines.
DASHED = re.compile(rf"{RANGE} (?P<mark>{DASH}) (?P<text>(?s:.*))")
NEXT_BLOCK = re.compile(rf"(?<=[^\d\s,]) (?=\d{{1,4}}(?:{DASH}\d{{1,4}})?(?:[.):] \S| (?:— )?[^\W\da-z]))")
LOOKING_AHEAD = 8
MOST_TITLES = 6


@dataclass(frozen=True)
class _Start:
    """A line that begins with a number, and so may begin a row."""

    line: TextLine
    entry: Entry
    marked: bool

    def follows(self, before: "_Start") -> bool:
        return follows(before.entry[:2], self.entry[:2])


def parts_of(lines: Sequence[TextLine]) -> list[Sequence[TextLine]]:
    """One for each list, where the numbers start again after a title or an empty line."""
    starts, places = _starts(lines), {line.number: at for at, line in enumerate(lines)}
    cuts = [0]
    for earlier, before, start, after in zip(starts, starts[1:], starts[2:], starts[3:], strict=False):
        between = range(places[before.line.number], places[start.line.number])
        restarts = (start.entry.low or 0) <= min(before.entry.low or 0, 3) and not start.follows(before)
        if restarts and before.follows(earlier) and after.follows(start) and not _is_resumed(before, start, starts):
            apart = [at + 1 for at in between if lines[at].set_apart]
            cuts += apart[:1] or [at for at in between[1:] if _is_caption(lines[at].text)][:1]
    return [lines[start:stop] for start, stop in pairwise([*cuts, len(lines)])]


def _is_resumed(before: _Start, start: _Start, starts: Sequence[_Start]) -> bool:
    """A short list within a row is followed by the next row, which does not follow on from it."""
    at = bisect_left(starts, start.line.number, key=lambda each: each.line.number)
    ahead = pairwise(starts[at : at + LOOKING_AHEAD])
    return any(later.follows(before) and not later.follows(each) for each, later in ahead)


def _is_caption(text: str) -> bool:
    return text[0] == "#" or text[-1] == ":" or (text[0].isupper() and len(text) < 40) or bool(DICE.match(text))


def read(lines: Sequence[TextLine]) -> Draft | None:
    starts = _starts(lines)
    if apart := _blocks_apart(lines, starts):
        return _draft(apart, rows := _starts(apart), rows)
    rows = _rows_among(starts)
    dated = [(line.number, word) for line in lines if _is_mangled(word := line.text.partition(" ")[0])]
    if len(dated) + len(rows) > len(lines) / 2:
        refuse_dates(dated)
    if not _is_numbered(rows, lines):
        return None
    return _draft(lines, starts, rows)


def _blocks_apart(lines: Sequence[TextLine], starts: Sequence[_Start]) -> list[TextLine]:
    """Where blocks stand side by side, as in "1 Ash 4 Elm", each row on a line of its own and in order."""
    above = [line for line in lines if starts and line.number < starts[0].line.number]
    if len(starts) < 2 or len(above) + len(starts) < len(lines) or not NEXT_BLOCK.search(starts[0].line.text):
        return []
    texts = [each for start in starts for each in split_hidden(start.line.text, partial(NEXT_BLOCK.sub, SEAM))]
    rows = _starts([TextLine(0, text.strip(" —"), set_apart=False) for text in texts])
    rows.sort(key=lambda row: row.entry.low or 0)
    in_turn = all(after.follows(before) for before, after in pairwise(rows))
    if not in_turn or len(rows) != len(texts) or len(rows) * 2 < len(starts) * 3:
        return []
    return [*above, *(row.line._replace(number=at) for at, row in enumerate(rows, starts[0].line.number))]


def _draft(lines: Sequence[TextLine], starts: Sequence[_Start], rows: Sequence[_Start]) -> Draft:
    draft, first = Draft(), rows[0].line.number
    read_titles(draft, [line.text for line in lines if line.number < first])
    begun, numbers = {row.line.number: row for row in rows}, {start.line.number for start in starts}
    paragraphs: list[tuple[_Start, list[TextLine]]] = []
    for line in (line for line in lines if line.number >= first):
        if line.number in begun:
            paragraphs.append((begun[line.number], []))
        else:
            paragraphs[-1][1].append(line)
    for row, wrapped in paragraphs:
        draft.add(row.entry._replace(text=_joined(row.entry.text, wrapped)), f"Line {row.line.number}")
        for line in (line for line in wrapped if line.number in numbers):
            draft.remark(f"Line {line.number} starts with a number, but was read as part of it.", len(draft.entries))
    return draft


def _is_mangled(word: str) -> bool:
    return len(word) > 4 and bool(re.search("[-/]", word)) and is_date(word.rstrip(".:)"))


def _starts(lines: Sequence[TextLine]) -> list[_Start]:
    texts = [line.text[found.end() :] if (found := BULLET.match(line.text)) else line.text for line in lines]
    found_in = [NUMBERED.fullmatch(text) for text in texts]
    dashes = sum(bool(found and found["mark"] and found["mark"][0] == " ") for found in found_in)
    if dashes * 2 > sum(map(bool, found_in)):
        found_in = [DASHED.fullmatch(text) or found for text, found in zip(texts, found_in, strict=True)]
    # "+1 sword" is a result, unless the rows run up from below nought.
    signed = any(found and found["range"][0] in "-−" for found in found_in[:MOST_TITLES])
    starts = []
    for line, found in zip(lines, found_in, strict=True):
        try:
            if found and (signed or not SIGNED.match(found["range"])):
                starts.append(_Start(line, Entry(*read_ends(found["range"]), found["text"]), bool(found["mark"])))
        except Refusal:
            continue
    return _counted(starts)


def _counted(starts: list[_Start]) -> list[_Start]:
    """Markdown numbers a list by itself, so many write "1." on every line."""
    if not all(start.marked and start.entry[:2] == (1, 1) for start in starts):
        return starts
    return [replace(start, entry=Entry(at, at, start.entry.text)) for at, start in enumerate(starts, 1)]


def _rows_among(starts: Sequence[_Start]) -> list[_Start]:
    marked = sum(start.marked for start in starts) * 2 >= len(starts)
    times = Counter(start.entry.low for start in starts)
    top = starts[-1].entry.high if starts else None
    rows: list[_Start] = []
    for at, start in enumerate(starts):
        ahead = starts[at + 1 : at + 1 + LOOKING_AHEAD]
        stray = times[start.entry.low] > 1 or (start.entry.low or 0) > (top or 0)
        if not (_wraps(start, rows[-1], ahead, marked=marked, stray=stray) if rows else _is_title(start, ahead)):
            rows.append(start)
    return rows


def _is_title(start: _Start, ahead: Sequence[_Start]) -> bool:
    """Whether a line that starts with a number is a title, as "100 rumours" is above row 1."""
    return (
        bool(ahead) and not start.marked and ahead[0].entry.low == 1 and 1 < (start.entry.low or 0) == start.entry.high
    )


def _wraps(start: _Start, last: _Start, ahead: Sequence[_Start], *, marked: bool, stray: bool) -> bool:
    """Whether a line that starts with a number only carries on the row above, as "20 gold pieces" would."""
    unlike = not start.marked and (marked or (start.entry.text[:1].islower() and not last.entry.text[:1].islower()))
    resumed = any(later.follows(last) for later in ahead)
    if start.follows(last):
        return unlike and resumed
    if unlike:
        return resumed or not (ahead and ahead[0].follows(start))
    return resumed and stray and start.entry.low == start.entry.high != last.entry.high


def _is_numbered(rows: Sequence[_Start], lines: Sequence[TextLine]) -> bool:
    """A bare list may have results that start with numbers too, but not many, and not in order."""
    if not rows or (len(rows) == len(lines) and not any(row.entry.text for row in rows)):
        return False
    if sum(row.marked for row in rows) * 2 > len(rows):
        return len(rows) > 1 or len(lines) < 3
    if sum(line.number < rows[0].line.number for line in lines) > MOST_TITLES:
        return False
    in_turn = sum(after.follows(before) for before, after in pairwise(rows))
    from_the_bottom = (rows[0].entry.low or 0) <= 1
    if from_the_bottom and sum(row.entry.low != row.entry.high for row in rows) * 2 > len(rows) >= len(lines) / 2:
        return True
    return in_turn * 2 >= len(rows) - 1 and in_turn >= (1 if from_the_bottom else 2)


def _joined(text: str, wrapped: Sequence[TextLine]) -> str:
    """A hyphen at the end of a line is kept, since it may be the word's own."""
    parts = [text]
    for line in wrapped:
        broken = parts[-1].endswith("-") and parts[-1][-2:-1].isalpha()
        parts += [line.text] if broken else [" ", line.text]
    return "".join(parts).strip()
