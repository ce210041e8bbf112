from typing import Annotated

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from rules.refusal import Refusal
from rules.tables import DiceText, NamedRow, Origin, RangedRow, Row, RowFault, RowOf, Table, TableFile


class Kit(Row):
    things: Annotated[tuple[str, ...], RowOf("things")] = ()
    damage: DiceText = ""


def ranged(*spans, dice="1d6"):
    rows = tuple(RangedRow(id=f"r{place}", low=low, high=high) for place, (low, high) in enumerate(spans, 1))
    return Table("t", "Test", Origin.HOUSE, rows, dice=dice)


def test_a_roll_finds_its_row_in_any_order_and_stops_at_the_ends():
    table = ranged((4, 6), (1, 3))
    assert [table.at(total).id for total in (-2, 3, 4, 9)] == ["r2", "r2", "r1", "r1"]


@pytest.mark.parametrize(
    ("spans", "faults"),
    [
        ([], [(0, "The table needs at least one row.")]),
        ([(1, 2), (5, 6)], [(2, "No row covers 3–4.")]),
        ([(1, 3), (3, 6)], [(2, "3 is also in row 1.")]),
        ([(2, 5)], [(1, "No row covers 1."), (1, "No row covers 6.")]),
        ([(1, 6), (2, 2), (4, 5)], [(2, "2 is also in row 1."), (3, "4 is also in row 1.")]),
        ([(1, 6), (7, 6)], [(2, "The range 7–6 runs backwards.")]),
    ],
)
def test_faults_name_their_row(spans, faults):
    assert ranged(*spans).faults({}) == [RowFault(*fault) for fault in faults]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.lists(st.integers(1, 4), min_size=2, max_size=2).map(sorted), min_size=1, max_size=3))
def test_a_table_is_faultless_exactly_when_each_total_has_one_row(spans):
    covered = sorted(total for low, high in spans for total in range(low, high + 1))
    assert (ranged(*spans, dice="1d4").faults({}) == []) == (covered == [1, 2, 3, 4])


def test_repeated_ids_and_unknown_names_are_faults():
    things = Table("things", "Things", Origin.BOOK, (NamedRow(id="axe", name="Axe"),))
    kits = Table("kits", "Kits", Origin.BOOK, (Kit(id="a", things=("axe", "bow")), Kit(id="a")))
    assert kits.faults({"things": things}) == [
        RowFault(1, "“bow” is not in “Things”."),
        RowFault(2, "“a” is already in the table."),
    ]


def test_bad_dice_are_refused_on_loading():
    with pytest.raises(ValidationError, match="damage"):
        Kit(id="a", damage="2d6+")


def test_a_file_loads_with_its_origin_and_refuses_a_missing_row(tmp_path):
    path = tmp_path / "things.toml"
    path.write_text('title = "Things"\norigin = "book"\nrows = [{ id = "epee", name = "Épée" }]', encoding="utf-8")
    table = TableFile(path, NamedRow).default
    assert (table.slug, table.origin, table["epee"].name, table.get("axe")) == ("things", Origin.BOOK, "Épée", None)
    with pytest.raises(Refusal, match="has no row “axe”"):
        table["axe"]
