"""Reading the tables that GMs bring. Any input gives drafts or a `Refusal`.

Each format has a module: `foundry`, `roll20`, `notes` for Markdown, and `typed` for other text and for sheets.
The last two hand each table to `columns`, `numbered` or `lists`. A table in columns is parted into heading and rows
by `layouts`, turned upright by `shapes`, and has its columns told apart by `blocks`.
"""

import re
from pathlib import PurePath

from rules.grids.spreadsheets import decoded, plain_text, require_small
from rules.grids.workbooks import Sheet, is_workbook, sheets_of
from rules.random_tables.drafts import Draft
from rules.random_tables.reading import foundry, notes, roll20, typed
from rules.random_tables.reading.contents import Contents, attempt
from rules.random_tables.reading.headings import name_from_file
from rules.random_tables.reading.named_dice import as_printed
from rules.refusal import Refusal
from rules.text.words import loose

MOST_BYTES = 10_000_000
MOST_LINES = 100_000
JSON = re.compile(r'\s*+(?:```json\s*+)?(?:\[\s*+)?\{\s*+(?:["\'}/]|\w+\s*:|$)')
SHEET_OF_NOTES = re.compile(r"readme|notes?|about|info|instructions|help|cover|credits|licen[cs]e|contents|index")
UNNAMED_SHEET = re.compile(r"(?i)(?:sheet|tabelle|feuille?|hoja|foglio|blad|planilha|лист) ?\d*")


def read_file(data: bytes, filename: str = "", choice: str = "") -> Draft:
    return contents_of_file(data, filename).chosen(choice)


def read_text(text: str, choice: str = "") -> Draft:
    return contents_of_text(text).chosen(choice)


def contents_of_file(data: bytes, filename: str = "") -> Contents:
    require_small(len(data), MOST_BYTES)
    path = PurePath(filename)
    if is_workbook(data):
        drafts = _in_workbook(sheets_of(data))
    else:
        drafts = _in_text(decoded(data, MOST_BYTES), path.suffix.lower())
    return Contents.of(drafts, name_from_file(path.stem))


def contents_of_text(text: str) -> Contents:
    require_small(len(text), MOST_BYTES)
    return Contents.of(_in_text(text.removeprefix("\ufeff")))


def _in_text(text: str, suffix: str = "") -> list[Draft]:
    if JSON.match(text) or (suffix == ".json" and text.strip()):
        return foundry.read(text)
    if not (text := plain_text(text, MOST_LINES)).strip():
        raise Refusal("That is empty.")
    if roll20.is_export(text):
        return roll20.read(text)
    from_sheet = suffix in (".csv", ".tsv")
    is_note = suffix in (".md", ".markdown") or (not from_sheet and notes.is_note(text))
    return list(map(as_printed, notes.read(text) if is_note else typed.read(text, from_sheet=from_sheet)))


def _in_sheet(sheet: Sheet) -> list[Draft]:
    return list(map(as_printed, typed.read(plain_text(sheet.text, MOST_LINES), from_sheet=True)))


def _in_workbook(sheets: list[Sheet]) -> list[Draft]:
    drafts = []
    for sheet in sheets:
        for draft in attempt(_in_sheet, sheet):
            draft.source = sheet.title
            if sheets[1:] and not UNNAMED_SHEET.fullmatch(sheet.title):
                draft.name = draft.name or sheet.title
            is_prose = draft.bare and bool(SHEET_OF_NOTES.fullmatch(loose(sheet.title)))
            draft.incidental = is_prose or (len(draft.entries) < 2 and not draft.fault)
            drafts.append(draft)
    return drafts
