"""A table as CSV, or with weights in place of its ranges."""

from dataclasses import replace
from math import gcd

from rules.dice.limits import MAX_SIDES
from rules.grids.ranges import write_ends
from rules.grids.spreadsheets import write_csv
from rules.random_tables.table import RollableTable, Row, end_to_end
from rules.random_tables.totals import Totals
from rules.refusal import Refusal


def label_of(row: Row, table: RollableTable) -> str:
    return str(row.weight) if table.weighted else write_ends(row.low, row.high)


def csv_of(table: RollableTable) -> bytes:
    heading = ("Weight" if table.weighted else table.dice, "Result")
    return write_csv([heading, *((label_of(row, table), row.text) for row in table.rows)])


def with_weights(table: RollableTable) -> RollableTable:
    """The same chances, in the smallest whole weights."""
    totals = Totals.of(table.dice)
    places = [totals.places(row.low, row.high) for row in table.rows]
    in_order = sorted(places, key=lambda each: each.start)
    joined = [0, *(each.stop for each in in_order)] == [*(each.start for each in in_order), len(totals.possible)]
    if not (joined and all(places)):
        raise Refusal("Weights cannot express gaps, overlaps or rows that the dice never reach. Mend those first.")
    ways = [totals.ways(row.low, row.high) for row in table.rows]
    common = gcd(*ways)
    rows = end_to_end((each // common, row.text) for each, row in zip(ways, table.rows, strict=True))
    if rows[-1].high > MAX_SIDES:
        raise Refusal(f"The weights for {table.dice} would add up to more than {MAX_SIDES:,}.")
    return replace(table, dice=f"1d{rows[-1].high}", rows=rows, weighted=True)
