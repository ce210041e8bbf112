"""The rows that an uploaded file has for a grid."""

from collections.abc import Sequence

from rules.grids.columns import Column
from rules.grids.headings import Headings
from rules.grids.spreadsheets import decoded, read_lines, require_small
from rules.grids.workbooks import Sheet, is_workbook, sheets_of
from rules.refusal import Refusal
from rules.text.words import quoted

MOST_SHEETS_NAMED = 8


def text_for(columns: Sequence[Column], data: bytes) -> tuple[str, list[str]]:
    """The file's text, and notes on what was left out. From a workbook, the sheet with most of these columns."""
    require_small(len(data))
    if not is_workbook(data):
        return decoded(data), []
    sheets, headings = sheets_of(data), Headings(columns)
    if not sheets[1:]:
        return sheets[0].text, []
    fits = [_fit(sheet, headings) for sheet in sheets]
    chosen, *rivals = (sheet for sheet, fit in zip(sheets, fits, strict=True) if fit == max(fits))
    if rivals:
        raise Refusal(
            f"Any of the sheets {_named([chosen, *rivals])} could be meant. Copy the cells of one, and paste them."
        )
    others = _named([sheet for sheet in sheets if sheet is not chosen])
    return chosen.text, [f"The sheet {quoted(chosen.title)} fits this table, so it was read, and not {others}."]


def _fit(sheet: Sheet, headings: Headings) -> int:
    try:
        return headings.fit(read_lines(sheet.text, headings.fit))
    except Refusal:
        return 0


def _named(sheets: Sequence[Sheet]) -> str:
    named = ", ".join(quoted(sheet.title) for sheet in sheets[:MOST_SHEETS_NAMED])
    return f"{named} and more" if sheets[MOST_SHEETS_NAMED:] else named
