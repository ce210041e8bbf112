from pathlib import Path

import pytest

from rules.refusal import Refusal
from rules.sheets import Derived, Entry, Item, Sheet, Summary, Track, free_id
from rules.tables import LONGEST_ID, NamedRow, TableFile


def rename_cash(facts):
    facts["money"] = facts.pop("cash")


def count_pence(facts):
    facts["money"] *= 100


class Third(Sheet):
    upgrades = (rename_cash, count_pence)


def test_an_old_sheet_takes_only_the_upgrades_that_it_lacks():
    stored = {"version": 1, "cash": 2}
    assert [Third.load(each).money for each in (stored, {"version": 2, "money": 3}, Third(money=4).stored())] == [
        200,
        300,
        4,
    ]
    assert stored == {"version": 1, "cash": 2}


@pytest.mark.parametrize(
    ("stored", "reason"),
    [({"version": 4}, "newer Tablekeep"), ({}, "which version"), ({"version": 0}, "which version")],
)
def test_a_sheet_of_an_unknown_version_is_refused(stored, reason):
    with pytest.raises(Refusal, match=reason):
        Third.load(stored)


def test_an_item_keeps_a_copy_of_its_row():
    things, others = TableFile(Path("things.toml"), NamedRow), TableFile(Path("others.toml"), NamedRow)
    row = NamedRow(id="axe", name="Axe")
    item = Item.from_row(things, row, name="Old Faithful")
    assert (item.name, item.as_row(things), item.as_row(others)) == ("Old Faithful", row, None)


@pytest.mark.parametrize("wanted", ["axe", "a" * LONGEST_ID])
def test_a_free_id_is_new_and_fits(wanted):
    entries = []
    for _ in range(12):
        entries.append(Entry(id=free_id(entries, wanted), name="Axe"))
    assert (entries[0].id, len({entry.id for entry in entries})) == (wanted, 12)


def test_a_derived_figure_keeps_its_working():
    halved = Derived(62, ("STEEP 62",)).then("× 0.5", 31)
    assert (halved.value, halved.breakdown) == (31, "STEEP 62 × 0.5")


@pytest.mark.parametrize(
    ("rising", "value", "worse"), [(False, 1, True), (False, 3, False), (True, 3, True), (True, 1, False)]
)
def test_a_track_gets_worse_by_emptying_unless_it_is_one_that_fills_up(rising, value, worse):
    before, after = (Summary("Pilot", "hurt", (Track("Stress", each, 6, rising),)) for each in (2, value))
    assert after.worse_than(before) == worse
