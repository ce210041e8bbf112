"""Whether a table holds together, and fits the rest of its rulebook."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Any

from rules.grids.columns import name_of
from rules.grids.grid import Fault, Grid
from rules.rulebook import Rulebook
from rules.tables import Row, Table, TableFile, references
from rules.text.words import quoted

MOST_USES_LISTED = 4


def faults_of(book: Rulebook, file: TableFile[Any], table: Table[Any], grid: Grid) -> list[Fault]:
    """`book` is as it stands, without the table. A fault with a removed row goes to its place in the grid."""
    proposed = book.with_table(table)
    places = {row.id: place for place, row in enumerate(grid.rows, 1)}
    faults = [Fault(fault.message, fault.row) for fault in table.faults(proposed.tables)]
    faults += _loops(file, table)
    for row in book[file]:
        if row.id not in table and (reason := _why_needed(proposed, file, row)):
            faults.append(Fault(f"{quoted(name_of(row))} cannot be removed: {reason}.", places.get(row.id, 0)))
    return faults


def _named_by(row: Row, slug: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The ids that the row names and that could be in this table, each with all the tables that it could be in."""
    for column, slugs in references(type(row)).items():
        if slug in slugs:
            cell = getattr(row, column)
            yield from ((each, slugs) for each in (cell if isinstance(cell, tuple) else [cell]))


def _may_name(one: TableFile[Any], other: TableFile[Any]) -> bool:
    return any(other.slug in slugs for slugs in references(one.row_type).values())


def _why_needed(proposed: Rulebook, file: TableFile[Any], removed: Row) -> str:
    if not file.open_ended:
        return "the rules need it"
    tables = proposed.tables
    uses = [
        f"row {place} of {quoted(table.title)}"
        for table in (proposed[each] for each in proposed.game.tables if _may_name(each, file))
        for place, row in enumerate(table, 1)
        if any(
            named == removed.id and not any(named in tables[slug] for slug in slugs)
            for named, slugs in _named_by(row, file.slug)
        )
    ]
    more = f" and {len(uses) - MOST_USES_LISTED} more" if len(uses) > MOST_USES_LISTED else ""
    return f"it is still named in {', '.join(uses[:MOST_USES_LISTED])}{more}" if uses else ""


def _loops(file: TableFile[Any], table: Table[Any]) -> Iterator[Fault]:
    if file.row_type.may_loop:
        return
    leads_to = {row.id: [named for named, _ in _named_by(row, file.slug) if named in table] for row in table}
    try:
        TopologicalSorter(leads_to).prepare()
    except CycleError as error:
        loop = [table[row_id] for row_id in reversed(error.args[1])]
        yield Fault(f"This leads back to itself: {' → '.join(map(name_of, loop))}.", table.rows.index(loop[0]) + 1)
