"""An xlsx workbook, as the text that copying its cells would give."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from rules.refusal import Refusal

MOST_UNPACKED_BYTES = 20_000_000
MOST_ROWS = 100_000
MOST_CELLS = 1_000_000
MOST_CHARACTERS = 10_000_000
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
UNREADABLE = "That is not an xlsx workbook, or it is damaged or locked by a password. Save it again as xlsx or CSV."


@dataclass(frozen=True)
class Sheets:
    text: str  # of the first that holds anything, with tabs between the cells
    title: str
    others: tuple[str, ...]


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_EXCEL))


def sheets_of(data: bytes) -> Sheets:
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return _read(data)
    except Refusal:
        raise
    except Exception:  # openpyxl lets out whatever its zip and XML parsers raise, and much else.
        raise Refusal(UNREADABLE) from None


def _read(data: bytes) -> Sheets:
    import openpyxl  # Slow to import, and most processes never need it.

    if sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MOST_UNPACKED_BYTES:
        raise Refusal(f"That workbook unpacks to more than {MOST_UNPACKED_BYTES // 1_000_000} MB.")
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for place, sheet in enumerate(sheets, 1):
        sheet.reset_dimensions()  # Some programs state them wrongly.
        if (text := _tabbed(sheet.iter_rows(values_only=True))).strip():
            return Sheets(text, sheet.title, tuple(other.title for other in sheets[place:]))
    raise Refusal("That workbook is empty.")


def _tabbed(rows: Iterable[tuple[object, ...]]) -> str:
    out, cells = io.StringIO(), 0
    writer = csv.writer(out, delimiter="\t", lineterminator="\n")
    for number, row in enumerate(rows, 1):
        cells += len(row)
        if number > MOST_ROWS or cells > MOST_CELLS or out.tell() > MOST_CHARACTERS:
            raise Refusal("That sheet is too large. Copy just the table to a new workbook.")
        words = [_words(value) for value in row]
        writer.writerow(words if any(words) else [])
    return out.getvalue().rstrip("\n")


def _words(value: object) -> str:
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value)
