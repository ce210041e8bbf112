import pytest

from rules.games.bughunters.data import ARMOUR, CLASSES, FIGURES, STIMULANTS, SUNDRIES, WEAPONS
from rules.grids.columns import columns_of
from rules.grids.grid import csv_of, grid_of
from rules.grids.pasting import paste
from rules.grids.spreadsheets import decoded
from rules.refusal import Refusal
from rules.tables import Origin
from tests.rules.grids.gm import BOOK, pasted


@pytest.mark.parametrize(
    "text",
    [
        "2d6,Class,Occupations\n2-6,Poor,Miner; Cook\n7+,Rich,Banker",
        'Social class, revised\n\nOCCUPATIONS;class;Roll (2D)\n"Miner; Cook";Poor;02–06\n;;\nBanker;Rich;7 or more',
        "\tRoll 2D6\tClass\tOccupations\tPage\n\t2 to 6\tPoor\tMiner, Cook\t14\n\t7+\tRich\tBanker\t14",
        "| 2d6 | Class | Occupations |\n|---|---|---|\n| 2-6 | Poor | Miner, Cook |\n| 7+ | Rich | Banker |",
    ],
)
def test_a_table_reads_the_same_however_it_is_laid_out(text):
    table = pasted(CLASSES, text)
    assert table.dice == "2d6"
    assert [(row.id, row.low, row.high, row.name, row.occupations) for row in table] == [
        ("poor", 2, 6, "Poor", ("Miner", "Cook")),
        ("rich", 7, 999, "Rich", ("Banker",)),
    ]


@pytest.mark.parametrize("text", ["From,To,Class,Occupations\n2,7,All,Clerk", "Classes\n2-7\tAll\tClerk"])
def test_a_range_may_be_two_columns_and_the_titles_may_be_left_out(text):
    assert [(row.low, row.high, row.name) for row in pasted(CLASSES, text)] == [(2, 7, "All")]


def test_whatever_was_assumed_or_left_out_is_said():
    text = "Armour of 2132\nName,Protecton,Initiative\nBody Armour,9,1\nTotal,9,1"
    notes = paste(grid_of(BOOK, ARMOUR), columns_of(BOOK, ARMOUR), text).notes
    for note, words in zip(notes, ("“Armour of 2132”", "total", "“Protecton”", "had: Protection,"), strict=True):
        assert words in note


def test_a_download_in_capitals_and_without_its_ids_changes_nothing():
    lines = [line.rpartition(",")[0] for line in decoded(csv_of(BOOK, WEAPONS)).upper().splitlines()]
    assert pasted(WEAPONS, "\n".join(lines)) == BOOK[WEAPONS]


def test_a_row_renamed_in_a_spreadsheet_is_the_same_row_and_a_copied_one_is_new():
    text = (
        decoded(csv_of(BOOK, SUNDRIES)).replace("Field Radio", "Squawk Box").replace("Id\r\n", "Id\r\nSaw,tool-kit\n")
    )
    table = pasted(SUNDRIES, text)
    assert [table[each].name for each in ("field-radio", "tool-kit", "saw")] == ["Squawk Box", "Tool Kit", "Saw"]


def test_adding_updates_the_rows_that_it_names_and_keeps_the_rest():
    table = pasted(STIMULANTS, "name;hours;physical restored;cost\nlight stimulant;9;5;5\nCoffee;1;1;0", adding=True)
    assert [row.id for row in table] == [*(row.id for row in BOOK[STIMULANTS]), "coffee"]
    assert (table["light-stimulant"].name, table["light-stimulant"].hours) == ("Light Stimulant", 9)
    assert [row.origin for row in table] == [Origin.CAMPAIGN, Origin.BOOK, Origin.BOOK, Origin.CAMPAIGN]


def test_a_further_load_for_a_weapon_replaces_none_of_its_others():
    table = pasted(WEAPONS, "Name,Ammunition or use,K/S area\nKnife,Poisoned,combat hand weapons", adding=True)
    assert [row.load for row in table if row.name == "Knife"] == ["In hand", "Thrown", "Poisoned"]


def test_a_fixed_table_keeps_its_order_when_it_is_sorted_in_a_spreadsheet():
    titles, *lines = decoded(csv_of(BOOK, FIGURES)).splitlines()
    assert pasted(FIGURES, "\n".join([titles, *sorted(lines)])) == BOOK[FIGURES]


def test_a_bare_list_keeps_its_commas():
    table = pasted(SUNDRIES, "Rope, long\nLamp, small", adding=True)
    assert [row.name for row in table][-2:] == ["Rope, long", "Lamp, small"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Name,Protection\nVest,1,000", "Line 2 has more cells than there are columns"),
        ("Name,Protection,protection\nVest,1,2", "two columns for “protection”"),
        ("Vest,3", "No line names the columns"),
        ("Name,Protection", "no rows under the titles"),
        (",,\n;;", "No line names the columns"),
        ("Name,Protection\n" + "Vest,1\n" * 501, "at most 500 rows"),
    ],
    ids=range(6),
)
def test_text_that_is_no_table_is_refused_with_its_cause(text, reason):
    with pytest.raises(Refusal, match=reason):
        pasted(ARMOUR, text)
