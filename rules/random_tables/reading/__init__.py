"""Reading the tables that GMs bring. Any input gives a `Reading` or a `Refusal`."""

import re
from pathlib import PurePath

from rules.grids.spreadsheets import decoded, plain_text, require_small
from rules.grids.workbooks import is_workbook, sheets_of
from rules.random_tables.drafts import Draft
from rules.random_tables.reading import columns, foundry, lists, numbered
from rules.random_tables.reading.headings import name_from_file
from rules.refusal import Refusal
from rules.words import quoted

MOST_BYTES = 10_000_000
MOST_LINES = 100_000
JSON = re.compile(r'\s*+(?:```json\s*+)?(?:\[\s*+)?\{\s*+(?:["\'}/]|\w+\s*:|$)')


def read_file(data: bytes, filename: str = "") -> Draft:
    require_small(len(data), MOST_BYTES)
    path = PurePath(filename)
    if is_workbook(data):
        sheets = sheets_of(data)
        draft = read_text(sheets.text)
        if sheets.others:
            draft.remark(f"Only the sheet {quoted(sheets.title)} was read, not {quoted(', '.join(sheets.others))}.")
    else:
        text = decoded(data, MOST_BYTES)
        draft = foundry.read(text) if path.suffix.lower() == ".json" and text.strip() else read_text(text)
    draft.name = draft.name or name_from_file(path.stem)
    return draft


def read_text(text: str) -> Draft:
    require_small(len(text), MOST_BYTES)
    if JSON.match(text := text.removeprefix("\ufeff")):
        return foundry.read(text)
    if not (text := plain_text(text, MOST_LINES)).strip():
        raise Refusal("That is empty.")
    lines = lists.lines_of(text)
    return columns.read(text) or numbered.read(lines) or lists.read(lines)
