"""What a GM should know about a table: gaps, overlaps, rows out of reach. None of these stops it being rolled."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rules import dice
from rules.dice import DiceError
from rules.grids.ranges import write_ends
from rules.random_tables.results import Call, Throw, pieces_of
from rules.random_tables.table import RollableTable
from rules.random_tables.totals import Totals
from rules.text.words import quoted


class Remark(NamedTuple):
    text: str
    row: int = 0  # counted from 1; 0 for the whole table

    def __str__(self) -> str:
        return f"Row {self.row}: {self.text}" if self.row else self.text


def remarks_on(table: RollableTable) -> list[Remark]:
    totals = Totals.of(table.dice)
    found = [*_out_of_reach(table, totals), *_gaps_and_overlaps(table, totals), *_faulty_results(table)]
    return sorted(found, key=lambda remark: remark.row)


def _out_of_reach(table: RollableTable, totals: Totals) -> Iterator[Remark]:
    for number, (low, high, _) in enumerate(table.rows, 1):
        if not totals.places(low, high):
            yield Remark(f"{table.dice} never rolls {write_ends(low, high)} without a modifier.", number)
        elif low < totals.possible[0] or high > totals.possible[-1]:
            yield Remark(f"Part of {write_ends(low, high)} is beyond what {table.dice} can roll.", number)


def _gaps_and_overlaps(table: RollableTable, totals: Totals) -> Iterator[Remark]:
    def between(start: int, stop: int) -> str:
        return write_ends(totals.possible[start], totals.possible[stop - 1])

    placed = [(totals.places(row.low, row.high), number) for number, row in enumerate(table.rows, 1)]
    covered, furthest = 0, 0
    for places, number in sorted((each for each in placed if each[0]), key=lambda each: each[0].start):
        if places.start > covered:
            yield Remark(f"There is a gap before it: no row has {between(covered, places.start)}.", number)
        elif places.start < covered:
            shared = between(places.start, min(covered, places.stop))
            yield Remark(f"It overlaps row {furthest} on {shared}, where both are drawn.", number)
        if places.stop > covered:
            covered, furthest = places.stop, number
    if covered < len(totals.possible):
        gap = between(covered, len(totals.possible))
        yield Remark(f"There is a gap{' after it' if furthest else ''}: no row has {gap}.", furthest)


def _faulty_results(table: RollableTable) -> Iterator[Remark]:
    for number, row in enumerate(table.rows, 1):
        if not row.text:
            yield Remark("Its result is empty.", number)
        for piece in pieces_of(row.text) if "[[" in row.text else ():
            if isinstance(piece, Throw) and not _is_dice(piece.expression):
                yield Remark(f"{quoted(piece.written)} is neither dice nor [[table:Name]], so it stays text.", number)
            elif isinstance(piece, Call) and piece.times and not _is_dice(piece.times):
                yield Remark(f"{quoted(piece.times)} is not a number or dice, so the table is rolled once.", number)


@lru_cache(maxsize=1024)
def _is_dice(expression: str) -> bool:
    try:
        dice.validate(expression)
    except DiceError:
        return False
    return True
