"""Ids for the rows of a grid. Sheets, drafts and other tables know a row by its id, so it outlives any edit."""

from collections.abc import Sequence
from typing import Any

from rules.grids.columns import NAME, Column, name_of
from rules.grids.grid import GridRow
from rules.rulebook import Rulebook
from rules.tables import TableFile, references, unused_id
from rules.text.words import plain, slug_of


def ids_for(book: Rulebook, file: TableFile[Any], columns: Sequence[Column], rows: Sequence[GridRow]) -> list[str]:
    known = {str(row.id): plain(name_of(row)) for row in (*book[file], *book[file].retired)}
    ids = [row.id if row.id in known else "" for row in rows]
    ids = [each if ids.index(each) == place else "" for place, each in enumerate(ids)]
    taken = {*known, *_ids_named_alongside(book, file)}
    naming = next((place for place, column in enumerate(columns) if column.key == NAME), 0)
    for place, row in enumerate(rows):
        if not ids[place]:
            name = plain(row.cells[naming])
            # A row that is typed in again after being removed is the one that old sheets know.
            returning = (each for each, was in known.items() if was == name and each not in ids)
            ids[place] = next(returning, "") or claim_id(slug_of(name), taken)
    return ids


def _ids_named_alongside(book: Rulebook, file: TableFile[Any]) -> set[str]:
    """The ids of tables that share a column with this one, which could not tell two rows with one id apart."""
    groups = [slugs for each in book.game.tables for slugs in references(each.row_type).values() if file.slug in slugs]
    tables = [book.tables[slug] for slug in {slug for slugs in groups for slug in slugs}]
    return {row.id for table in tables for row in (*table, *table.retired)}


def claim_id(stem: str, taken: set[str]) -> str:
    """Returns an unused id, and adds it to `taken`."""
    taken.add(found := unused_id(stem, taken))
    return found
