"""Pasted text, CSV files and workbooks, to and from lines of cells. Nothing here knows what the cells mean."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.refusal import Refusal
from rules.text.words import COLOUR_CODE, INVISIBLE, tidy

MOST_BYTES = 1_000_000
MOST_LINES = 20_000
MOST_CELLS_IN_A_LINE = 200

# Where two fit equally well, the one that is rarer in prose is the separator.
SEPARATORS = "\t|;,"
END = "\0"
ESCAPED_BAR = "\ue000"
MARKDOWN_RULE = re.compile(r":?-{3,}:?|:-+:?|-+:|```\w*")  # or fence
BLOCK_ID = re.compile(r"(?m)(?:^|(?<=[ |]))\^[A-Za-z0-9][\w-]{0,200}+(?= *+\|? *+$)")  # Obsidian's name for a table
# A spreadsheet that splits at semicolons or tabs would start a cell after those too.
FORMULA_START = r"""(?=['" ]*[-=+@－＝＋＠])"""
UNGUARDED = re.compile(rf"(^|[;\t\r\n]){FORMULA_START}")
GUARDED = re.compile(rf"(^|[;\t\r\n])'{FORMULA_START}")
NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")


@dataclass(frozen=True)
class SpreadsheetLine:
    number: int  # counted from 1, empty lines included
    cells: tuple[str, ...]

    @property
    def width(self) -> int:
        """As far as the last cell that holds anything."""
        return max((place for place, cell in enumerate(self.cells, 1) if cell), default=0)

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""


@dataclass(frozen=True)
class _Reading:
    lines: list[SpreadsheetLine]
    fault: str = ""

    def checked(self) -> list[SpreadsheetLine]:
        if self.fault:
            raise Refusal(self.fault)
        return self.lines


def decoded(data: bytes, most_bytes: int = MOST_BYTES) -> str:
    require_small(len(data), most_bytes)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(
            "That file is not UTF-8 text. Save it as “CSV UTF-8”, or copy its cells and paste them."
        ) from None


def read_lines(text: str, fit: Callable[[Sequence[SpreadsheetLine]], int] = lambda lines: 0) -> list[SpreadsheetLine]:
    """The lines that hold anything. The separator is the one whose lines `fit` best, or else split most evenly."""
    require_small(len(text))
    text = plain_text(text)
    readings = [_split(text, separator, _unguarded) for separator in SEPARATORS]
    if not any(separator in text for separator in "\t|"):
        readings.append(_split(re.sub(r"(?m)(?<=\S) {2,}(?=\S)", "\t", text), "\t", _unguarded))  # lined up with spaces
    best = max(readings, key=lambda reading: (fit(reading.lines), _evenness(reading.lines)))
    return best.checked()


def split_lines(text: str, separator: str, *, prose: bool = False) -> list[SpreadsheetLine]:
    """The lines of `plain_text` that hold anything, where the separator is known. Cells of `prose` are not tidied."""
    return _split(text, separator, _as_written if prose else _unguarded).checked()


def plain_text(text: str, most_lines: int = MOST_LINES) -> str:
    if END in text:
        raise Refusal("That is not plain text. Save it as “CSV UTF-8”, or copy its cells and paste them.")
    text = re.sub(r"\r\n?", "\n", COLOUR_CODE.sub("", text.translate(INVISIBLE)))
    text = re.sub(r"\Asep=.(?=\n)", "", text)  # a hint for Excel
    if text.count("\n") > most_lines:
        raise Refusal(f"That has more than {most_lines:,} lines.")
    return text


def require_small(size: int, most_bytes: int = MOST_BYTES) -> None:
    if size > most_bytes:
        raise Refusal(f"That is too large: the limit is {most_bytes // 1_000_000} MB.")


def _split(text: str, separator: str, read: Callable[[str], str]) -> _Reading:
    if separator == "|":
        text = BLOCK_ID.sub("", text.replace("\\|", ESCAPED_BAR))
    quoting: Literal[0, 3] = csv.QUOTE_NONE if _quotes_are_speech(text, separator) else csv.QUOTE_MINIMAL
    # An open quotation mark swallows all that follows it, which shows when it swallows the end mark too.
    reader = csv.reader(io.StringIO(f"{text}\n{END}"), delimiter=separator, skipinitialspace=True, quoting=quoting)
    lines: list[SpreadsheetLine] = []
    number = 1
    try:
        for cells in reader:
            if cells == [END]:
                return _Reading(lines)
            line = SpreadsheetLine(number, tuple(cell and read(cell) for cell in cells))
            if line.width > MOST_CELLS_IN_A_LINE:
                return _Reading(lines, f"Line {number} has more than {MOST_CELLS_IN_A_LINE} cells.")
            if cells and END in cells[-1]:
                break
            if not all(MARKDOWN_RULE.fullmatch(cell) for cell in line.cells if cell):
                lines.append(line)
            number = reader.line_num + 1
    except csv.Error:
        return _Reading(lines, f"Line {number} has a cell that is far too long. Is a quotation mark left open?")
    return _Reading(lines, f"Line {number} opens a quotation mark that is never closed.")


def _quotes_are_speech(text: str, separator: str) -> bool:
    """People who type bars or tabs between cells do not quote them: their quotation marks belong to the words."""
    if separator not in "\t|" or separator not in text or '"' not in text:
        return False
    try:
        deque(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True), maxlen=0)
    except csv.Error:
        return True
    return False


def _evenness(lines: Sequence[SpreadsheetLine]) -> int:
    """How many lines share the commonest number of cells, if that is more than one."""
    return max(Counter(len(line.cells) for line in lines if len(line.cells) > 1).values(), default=0)


def _as_written(cell: str) -> str:
    return GUARDED.sub(r"\1", cell.replace(ESCAPED_BAR, "|").strip())


def _unguarded(cell: str) -> str:
    return "\n".join(filter(None, map(tidy, _as_written(cell).split("\n"))))


def guarded(cell: str) -> str:
    return cell if NUMBER.fullmatch(cell) else UNGUARDED.sub(r"\1'", cell)


def write_csv(rows: Iterable[Iterable[str]], separator: str = ",") -> bytes:
    """An apostrophe goes before anything that a spreadsheet would take for a formula. `read_lines` takes it off."""
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(map(guarded, row) for row in rows)
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    return out.getvalue().encode("utf-8-sig")
