from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.games.bughunters.data import AREAS, CARE, CLASSES, EXPLOSIVES, FIGURES, KITS, SUNDRIES, WEAPONS
from rules.grids.columns import RANGE, columns_of
from rules.grids.difference import CellChange, RowChange, difference
from rules.grids.grid import grid_of
from rules.grids.merging import merge
from rules.refusal import Refusal
from rules.tables import Origin
from tests.rules.grids.gm import BOOK, checked, edited, faults, pasted, without


def changed(file, row_id, book=BOOK, **cells):
    return checked(book, file, edited(book, file, row_id, **cells))


@pytest.mark.parametrize(
    ("file", "row_id", "cells", "row", "reason"),
    [
        (CLASSES, "middle-lower-class", {RANGE: "1"}, 2, "No row covers 2."),
        (CLASSES, "middle-lower-class", {RANGE: "2-3"}, 2, "3 is also in row 1."),
        (CLASSES, "middle-lower-class", {RANGE: "3-Feb"}, 1, "is a date"),
        (CLASSES, "middle-lower-class", {"occupations": ""}, 1, "List at least 1."),
        (WEAPONS, "spear", {"damage": "3d0"}, 3, "side"),
        (WEAPONS, "spear", {"area": "Combat, Hand Wepons"}, 3, "Did you mean “Combat, Hand Weapons”?"),
        (WEAPONS, "spear", {"attacks": "0"}, 3, "at least 1"),
        (WEAPONS, "spear", {"name": " "}, 3, "cannot be empty"),
        (WEAPONS, "spear", {"harm": "tickle"}, 3, "Choose from: Wound; Stun; Drug."),
        (EXPLOSIVES, "frag-grenade", {"behind": "frag-grenade"}, None, "leads back to itself"),
        (CARE, "", {"name": "Spa"}, len(CARE.default.rows) + 1, "rows are fixed"),
    ],
)
def test_a_fault_is_refused_by_row(file, row_id, cells, row, reason):
    [(place, message)] = faults(BOOK, file, edited(BOOK, file, row_id, **cells))
    assert reason in message
    assert place == (row or file.default.rows.index(file.default[row_id]) + 1)


def test_the_rows_must_cover_the_dice_and_the_dice_must_be_dice():
    grid = grid_of(BOOK, CLASSES)
    assert faults(BOOK, CLASSES, replace(grid, dice="2d6")) == [(6, "No row covers 8–12.")]
    assert [row for row, _ in faults(BOOK, CLASSES, replace(grid, dice="a handful"))] == [0]
    assert checked(BOOK, CLASSES, replace(grid, dice="D6 + 1")) == BOOK[CLASSES]


def test_a_row_that_another_table_names_or_the_rules_need_cannot_be_removed():
    [(row, message)] = faults(BOOK, WEAPONS, without(BOOK, WEAPONS, "heavy-pistol"))
    assert (row, "still named in row 1 of “Standard kits”" in message) == (len(BOOK[WEAPONS].rows), True)
    assert "the rules need it" in faults(BOOK, FIGURES, without(BOOK, FIGURES, "month"))[0][1]


def test_new_rows_get_distinct_ids_in_any_script():
    table = pasted(SUNDRIES, "Name\nÉpée\nМеч\n刀\n剣\n🗡\nC++\nC#\nKnife", adding=True)
    ids = [row.id for row in table][-8:]
    assert len(set(ids)) == 8
    assert (ids[0], ids[-1]) == ("epee", "knife-2")  # a kit could not tell it from the weapon


def test_a_renamed_row_is_still_named_by_other_tables():
    book = BOOK.with_table(changed(WEAPONS, "heavy-pistol", name="Hand Cannon"))
    assert grid_of(book, KITS).rows[0].cells[1].startswith("Hand Cannon;")


def test_a_removed_row_retires_and_is_the_same_row_when_it_is_typed_in_again():
    book = BOOK.with_table(checked(BOOK, WEAPONS, without(BOOK, WEAPONS, "bayonet")))
    assert ("bayonet" in book[WEAPONS], book[WEAPONS]["bayonet"].name) == (False, "Bayonet")
    again = changed(WEAPONS, "", book, name="BAYONET", area="combat-hand-weapons")
    assert (again.rows[-1].id, again.retired) == ("bayonet", ())


def test_rows_left_alone_keep_their_origin_and_undoing_an_edit_gives_the_default():
    table = changed(WEAPONS, "spear", damage="4d6")
    origins = [table.origin, *(table[each].origin for each in ("spear", "knife", "bayonet"))]
    assert origins == [Origin.CAMPAIGN, Origin.CAMPAIGN, Origin.SECONDARY, Origin.BOOK]
    assert changed(WEAPONS, "spear", BOOK.with_table(table), damage="3d6") == BOOK[WEAPONS]


def test_the_difference_names_each_cell_that_changes():
    found = difference(BOOK, AREAS, changed(AREAS, "law", trait="spiritual"))
    assert found.changed == [RowChange("Law", [CellChange("TRAIT", "Mental", "Spiritual")])]
    assert found.summary == "1 row changed"
    assert not difference(BOOK, AREAS, BOOK[AREAS])


def merged(theirs, mine, file=WEAPONS):
    return merge(BOOK.with_table(theirs), file, BOOK[file], mine)


def test_edits_to_different_cells_both_stand():
    both = merged(changed(WEAPONS, "spear", damage="4d6"), changed(WEAPONS, "spear", attacks="2"))
    assert (both.table["spear"].damage, both.table["spear"].attacks, both.clashes) == ("4d6", 2, [])


def test_a_clash_is_named_with_both_values():
    mine = changed(WEAPONS, "spear", damage="5d6")
    assert merged(changed(WEAPONS, "spear", damage="4d6"), mine).clashes == [
        "Spear: they made Damage “4d6”; yours is “5d6”."
    ]
    removed = checked(BOOK, WEAPONS, without(BOOK, WEAPONS, "spear"))
    assert merged(removed, mine).clashes == ["Spear: they removed it, and you bring it back."]
    assert merged(mine, removed).clashes == ["Spear: they changed it, and you remove it."]


def test_rows_that_both_add_under_one_name_are_both_kept():
    theirs, mine = (changed(WEAPONS, "", name="Axe", area="law", damage=dice) for dice in ("1d6", "2d6"))
    assert [(row.id, row.damage) for row in merged(theirs, mine).table][-2:] == [("axe", "1d6"), ("axe-2", "2d6")]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.sampled_from([WEAPONS, CLASSES, KITS]), st.integers(0, 20), st.text() | st.text("0123456789d+-,;. "))
def test_any_cell_gives_a_table_that_reads_back_or_a_refusal(file, place, text):
    columns = columns_of(BOOK, file)
    try:
        table = changed(file, file.default.rows[0].id, **{columns[place % len(columns)].key: text})
    except Refusal:
        return
    book = BOOK.with_table(table)
    assert checked(book, file, grid_of(book, file)) == table
