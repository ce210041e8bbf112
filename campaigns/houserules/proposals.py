"""What a GM's grid would do to the campaign, worked out without changing anything."""

from dataclasses import dataclass, field, replace
from typing import Any

from campaigns.core.campaigns import Campaign
from campaigns.houserules.queries import current_uid, table_at
from rules.grids.checks import faults_of
from rules.grids.difference import Difference, difference
from rules.grids.grid import Fault, Faulty, Grid, GridRow, grid_of
from rules.grids.merging import merge
from rules.grids.reading import table_from
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.simulation.trial import try_out
from rules.tables import Origin, Table, TableFile


@dataclass(frozen=True)
class Proposal:
    file: TableFile[Any]
    grid: Grid
    base: str  # the version from which the grid was edited
    faults: list[Fault] = field(default_factory=list)
    # Someone else saved the table meanwhile. The grid now holds their changes too, except where the two clash.
    overtaken: bool = False
    clashes: list[str] = field(default_factory=list)
    # Set only if the proposal can be saved, and valid only while the campaign's `tables_stamp` equals `stamp`.
    table: Table[Any] | None = None
    difference: Difference | None = None
    stamp: str = ""

    @property
    def restores_default(self) -> bool:
        return self.table is not None and self.table.origin is not Origin.CAMPAIGN


def opened(campaign: Campaign, file: TableFile[Any], table: Table[Any] | None = None) -> Proposal:
    """A proposal that starts from the current table, or that would replace it with `table`."""
    base, book = _afresh(campaign, file)
    return Proposal(file, _grid_for(book, file, table or book[file]), base)


def reviewed(campaign: Campaign, typed: Proposal) -> Proposal:
    file, grid = typed.file, typed.grid.tidied()
    latest, book = _afresh(campaign, file)
    base = book[file] if typed.base == latest else table_at(campaign, file, typed.base)
    try:
        table = table_from(book.with_table(base), file, grid)
    except Faulty as faulty:
        return replace(typed, grid=grid, faults=faulty.faults)
    proposal = Proposal(file, grid, latest)
    if typed.base != latest:
        merged = merge(book, file, base, table)
        table = merged.table
        proposal = replace(proposal, grid=_grid_for(book, file, table), overtaken=True, clashes=merged.clashes)
    if faults := faults_of(book, file, table, proposal.grid) or _trial_faults(book, file, table):
        return replace(proposal, faults=faults)
    return replace(proposal, table=table, difference=difference(book, file, table), stamp=campaign.tables_stamp)


def _afresh(campaign: Campaign, file: TableFile[Any]) -> tuple[str, Rulebook]:
    """Reads the version before the rulebook, so a save between the two at worst causes a needless merge."""
    uid = current_uid(campaign, file)
    campaign.refresh_from_db(fields=["tables_stamp", "setting", "options"])
    campaign.forget_rulebook()
    return uid, campaign.rulebook


def _grid_for(book: Rulebook, file: TableFile[Any], table: Table[Any]) -> Grid:
    """Includes the rows that the table would remove, marked as removed, so that the GM can keep them."""
    grid = grid_of(book, file, table)
    dropped = [GridRow(row.cells, row.id, removed=True) for row in grid_of(book, file).rows if row.id not in table]
    return replace(grid, rows=(*grid.rows, *dropped))


def _trial_faults(book: Rulebook, file: TableFile[Any], table: Table[Any]) -> list[Fault]:
    try:
        if difference(book, file, table):
            try_out(book.with_table(table))
    except Refusal as refusal:
        return [Fault(refusal.message)]
    return []
