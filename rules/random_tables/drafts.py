"""From rows as they were typed or read, to a table that can be rolled."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from rules.dice import DiceError
from rules.dice.limits import MAX_SIDES
from rules.grids.ranges import without_exponent, write_ends
from rules.random_tables.remarks import Remark, remarks_on
from rules.random_tables.results import callable_name
from rules.random_tables.table import (
    LONGEST_NAME,
    LONGEST_NOTE,
    LONGEST_RESULT,
    MOST_ROWS,
    RollableTable,
    Row,
    end_to_end,
)
from rules.random_tables.totals import Totals, spelt
from rules.refusal import Refusal
from rules.text.words import plain, quoted, tidy

USUAL_SIDES = (4, 6, 8, 10, 12, 20, 100)
UNSTORABLE = re.compile("[\0-\x08\x0e-\x1b\x7f\ud800-\udfff]")
WEIGHT = re.compile(r"([0-9]{1,7}(?:\.[0-9]{1,4}|,[0-9]{1,2})?) ?%?")


class Entry(NamedTuple):
    """A row whose range may be open at one end."""

    low: int | None
    high: int | None
    text: str


@dataclass
class Draft:
    entries: list[Entry] = field(default_factory=list)
    name: str = ""
    note: str = ""
    dice: str = ""  # as stated, if they were
    weighted: bool = False
    bare: bool = False  # a list with neither ranges nor weights
    remarks: list[Remark] = field(default_factory=list)
    # These tell it from the other tables in its file.
    column: str = ""  # the title of its only column of results
    source: str = ""  # its sheet, or its ^block-id
    incidental: bool = False  # it could be rolled on, but seems to be there for reference
    fault: str = ""  # why it could not be read

    def remark(self, text: str, row: int = 0) -> None:
        self.remarks.append(Remark(text, row))

    def add(self, entry: Entry, where: str) -> None:
        if entry.low is not None and entry.high is not None and entry.low > entry.high:
            if (entry.low, entry.high) > (9, 0) or entry.high:
                backwards = f"its range, {write_ends(entry.low, entry.high)}, runs backwards"
                return self.remark(f"{where} was left out, since {backwards}: {quoted(entry.text)}.")
            entry = entry._replace(high=10)  # A d10 shows its 10 as a nought.
        elif entry[:2] == (0, 0) and self.entries and self.entries[-1].high == 9:
            entry = Entry(10, 10, entry.text)
        return self.entries.append(entry)

    def continue_row(self, words: str, where: str) -> None:
        last, number = self.entries[-1], len(self.entries)
        self.entries[-1] = last._replace(text=_short_enough(f"{last.text} {words}", number))
        self.remark(f"{where} has no range, so it was joined to this row.", number)

    def weigh(self, weighed: Sequence[tuple[Fraction, str]]) -> None:
        scale = lcm(*(weight.denominator for weight, _ in weighed))
        rows = end_to_end((int(weight * scale), text) for weight, text in weighed)
        if rows and rows[-1].high > MAX_SIDES:
            raise Refusal(f"The weights add up to more than {MAX_SIDES:,}. Use smaller whole numbers.")
        self.entries, self.weighted = [Entry(*row) for row in rows], True
        self.dice = f"1d{rows[-1].high}" if rows else ""


@dataclass(frozen=True)
class Reading:
    table: RollableTable
    remarks: list[Remark]


def read_weight(typed: str) -> Fraction:
    if not (found := WEIGHT.fullmatch(without_exponent(plain(typed)))) or not (
        weight := Fraction(found[1].replace(",", "."))
    ):
        raise Refusal(f"{quoted(typed)} is not a weight. Write a number above nought, such as 1 or 5.")
    return weight


def settle(draft: Draft) -> Reading:
    """Names the dice if nothing did, closes open ranges where the dice end, and says what is amiss."""
    if not draft.entries:
        raise Refusal(" ".join(["There are no rows.", *map(str, draft.remarks[:2])]))
    if len(draft.entries) > MOST_ROWS:
        raise Refusal(f"A table holds at most {MOST_ROWS:,} rows; this has {len(draft.entries):,}.")
    draft = replace(draft, remarks=list(draft.remarks))
    notation = _dice_of(draft)
    possible = Totals.of(notation).possible
    rows = tuple(_closed(entry, possible, number) for number, entry in enumerate(draft.entries, 1))
    name = callable_name(_storable(draft.name))[:LONGEST_NAME].strip()
    if len(note := _storable(draft.note)) > LONGEST_NOTE:
        draft.remark(f"The description was cut to {LONGEST_NOTE:,} characters.")
    table = RollableTable(name, notation, rows, draft.weighted, note[:LONGEST_NOTE])
    return Reading(table, sorted([*draft.remarks, *remarks_on(table)], key=lambda remark: remark.row))


def _closed(entry: Entry, possible: Sequence[int], number: int) -> Row:
    ends = [end for end in entry[:2] if isinstance(end, int)]
    low = min(possible[0], *ends) if entry.low is None else entry.low
    high = max(possible[-1], *ends) if entry.high is None else entry.high
    return Row(low, high, _storable(_short_enough(entry.text, number)))


def _short_enough(text: str, number: int) -> str:
    if len(text) > LONGEST_RESULT:
        raise Refusal(f"Row {number} is longer than {LONGEST_RESULT:,} characters.")
    return text


def _storable(text: str) -> str:
    return "\n".join(filter(None, map(tidy, UNSTORABLE.sub("", text).splitlines())))


def _dice_of(draft: Draft) -> str:
    ends = [end for entry in draft.entries for end in (entry.low, entry.high) if end is not None]
    fitting = _fitting(draft.entries, ends)
    try:
        stated = spelt(draft.dice) if draft.dice else ""
        if not draft.weighted and stated in ("d66", "1d66") and fitting in ("d66", "1d66"):
            stated = fitting
        possible = Totals.of(stated).possible if stated else ()
    except DiceError as error:
        draft.remark(f"The dice {quoted(draft.dice)} cannot be used. {error.message}")
        stated = ""
    span = write_ends(min(ends), max(ends))
    if not stated:
        if max(ends) - min(ends) >= MAX_SIDES:
            raise Refusal(f"The rows run over {span}, and no die has more than {MAX_SIDES:,} sides.")
        draft.remark(f"No dice are named, so {fitting} was assumed from rows that run over {span}.")
        return fitting
    is_open = any(entry.low is None or entry.high is None for entry in draft.entries)
    if not is_open and (possible[0], possible[-1]) != (min(ends), max(ends)):
        draft.remark(f"The dice are {stated}, but the rows run over {span}, which would fit {fitting}.")
    return stated


def _fitting(entries: Sequence[Entry], ends: Sequence[int]) -> str:
    bottom, top = min(ends), max(ends)
    open_below, open_above = any(each.low is None for each in entries), any(each.high is None for each in entries)
    for name in ("d66", "d666"):
        if all(re.fullmatch("[1-6]" * (len(name) - 1), str(end)) for end in ends) and (
            (open_below or set(str(bottom)) == {"1"}) and (open_above or set(str(top)) == {"6"})
        ):
            return name
    if (bottom, top) == (-4, 4) or (open_below and open_above and -4 <= bottom < 0 < top <= 4):
        return "4dF"
    if open_below and 1 < bottom <= 6 and 10 <= top <= 12:
        return "2d6"
    count = 1 if open_below and not (bottom > 1 and top % bottom == 0 and top // bottom == 6) else bottom
    for sides in USUAL_SIDES if 0 < count <= 6 else ():
        if count * sides == top or (open_above and count * sides > top):
            return f"{count}d{sides}"
    bottom = min(bottom, 1) if open_below else bottom
    return f"1d{top - bottom + 1}" + (f"{bottom - 1:+}" if bottom != 1 else "")
