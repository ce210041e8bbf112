import io
import json
import zipfile
from datetime import date

import pytest
from django.core.management import CommandError, call_command

from rules.grids import workbooks
from rules.random_tables.drafts import settle
from rules.random_tables.reading import MOST_BYTES, read_file
from rules.random_tables.table import MOST_ROWS, RollableTable, Row
from rules.random_tables.writing import csv_of
from rules.refusal import Refusal
from tests.rules.random_tables.sources import foundry, read, warnings, workbook

WEATHER = ((1, 3, "Clear, cold"), (4, 5, "2d6 hours of rain"), (6, 6, "Storm"))


@pytest.mark.parametrize(
    "text",
    [
        'd6,Result\n1-3,"Clear, cold"\n4-5,2d6 hours of rain\n6,Storm',
        "1-3,Clear, cold\n4-5,2d6 hours of rain\n6,Storm",
        "\ufeffWeather;;\r\n;;\r\nROLL;RESULT;\r\n01–03;Clear, cold;\r\n;;\r\n4 to 5;2d6 hours of rain;\r\n6.0;Storm;",
        "\tRoll\tResult\n\t3 or less\tClear, cold\n\t4-5\t2d6 hours of rain\n\t6+\tStorm",
        "Result\t1D6\nClear, cold\t1-3\n2d6 hours of rain\t4-5\nStorm\t6",
        "# Sky\n\n| **d6** | Sky |\n|:-:|---|\n| 1–3 | Clear, cold |\n| 4–5 | 2d6 hours of rain |\n| **6** | Storm |",
        "Result;Weight\nClear, cold;3E+00\n\x1b[32m2d6 hours of rain\x1b[0m;2\nStorm;1",
        "1-3|Clear, cold\n4-5|2d6 hours\nof rain\n6|Storm",
        "Sky\td6\nClear, cold\t1-3\n2d6 hours of rain\t4-5\nStorm\t6",
        "Clear, cold|1-3\n2d6 hours of rain|4-5\nStorm|6",
        "Min;Max;Result\n1;3;Clear, cold\n4;5;2d6 hours of rain\n6;6;Storm",
        "d6;Result;Chance\n1-3;Clear, cold;50%\n4-5;2d6 hours of rain;33%\nd6;Result;Chance\n6;Storm;17%",
        "d6;Result;d6;Result\n1-3;Clear, cold;6;Storm\n4-5;2d6 hours of rain;;",
        "Result;Weight\nClear, cold;3\n2d6 hours of rain;2\nStorm;1",
        "d6 Weather\n1–3 Clear,\ncold\n4–5 2d6 hours of\nrain\n6 Storm",
        "1-3. Clear, cold\n\n4-5.\n2d6 hours of rain\n\n6. Storm",
        "1 - 3 Clear, cold\n4 - 5 2d6 hours of rain\n6 Storm",
        "1-3 - Clear, cold\n4-5 - 2d6 hours of rain\n6 - Storm",
        "- **1-3:** Clear, cold\n- **4-5:** 2d6 hours of rain\n- **6:** Storm",
    ],
)
def test_one_table_reads_the_same_however_it_is_written(text):
    table = read(text).table
    assert (table.dice, table.rows) == ("1d6", WEATHER)


@pytest.mark.parametrize(
    ("ranges", "dice", "first", "last"),
    [
        ("2-6/7/8-12", "2d6", (2, 6), (8, 12)),
        ("11-26/31-46/51-66", "d66", (11, 26), (51, 66)),
        ("01–05/06–95/96–00", "1d100", (1, 5), (96, 100)),
        ("01-99/00", "1d100", (1, 99), (100, 100)),
        ("3-10/11-18", "3d6", (3, 10), (11, 18)),
        ("6 or less/7-9/10+", "2d6", (2, 6), (10, 12)),
        ("1 or less/2-6/7+", "1d8", (1, 1), (7, 8)),
        ("1-9/0", "1d10", (1, 9), (10, 10)),
        ("0-4/5-9", "1d10-1", (0, 4), (5, 9)),
        ("1-999/1000-2000", "1d2000", (1, 999), (1000, 2000)),
    ],
)
def test_dice_that_are_not_named_are_assumed_and_said(ranges, dice, first, last):
    reading = read("\n".join(f"{each}|Thing" for each in ranges.split("/")))
    assert (reading.table.dice, reading.table.rows[0][:2], reading.table.rows[-1][:2]) == (dice, first, last)
    assert [f"{dice} was assumed" in remark.text for remark in reading.remarks] == [True]


@pytest.mark.parametrize(
    ("heading", "dice"), [("d%", "1d100"), ("Roll (D100)", "1d100"), ("d00", "1d100"), ("1d10*10", "1d10*10")]
)
def test_a_heading_names_the_dice(heading, dice):
    reading = read(f"{heading},Result\n1-50,Low\n51-00,High")
    assert reading.table.dice == dice
    assert not any("assumed" in remark.text for remark in reading.remarks)


def test_a_title_names_the_table_and_may_name_its_dice():
    table = read("Harbour rumours (2d4)\nAsk at any inn.\n2-5. Ships\n6-8. Spies").table
    assert (table.name, table.dice, table.note) == ("Harbour rumours", "2d4", "Ask at any inn.")
    assert settle(read_file(b"Ships\nSpies", "harbour_rumours.txt")).table.name == "Harbour rumours"


def test_gaps_overlaps_and_unreadable_lines_are_reported_by_row():
    assert warnings("d10,Result\n1-3,A\n5-6,B\n6-8,C\nmany,D\n9-7,E\n12,F") == [
        "Line 5 was left out, since it has no range: “many D”.",
        "Line 6 was left out, since its range, 9–7, runs backwards: “E”.",
        "The dice are 1d10, but the rows run over 1–12, which would fit 1d12.",
        "Row 2: There is a gap before it: no row has 4.",
        "Row 3: It overlaps row 2 on 6, where both are drawn.",
        "Row 3: There is a gap after it: no row has 9–10.",
        "Row 4: 1d10 never rolls 12 without a modifier.",
    ]


@pytest.mark.parametrize("mark", [".", ")", ""])
def test_a_wrapped_line_may_start_with_a_number(mark):
    text = "100 finds\n1~ A chest with\n20 gold pieces and\n2 rubies\n2~ A well-\nworn map\n3~ Nothing for\n9 days"
    reading = read(text.replace("~", mark))
    assert [row.text for row in reading.table.rows] == [
        "A chest with 20 gold pieces and 2 rubies",
        "A well-worn map",
        "Nothing for 9 days",
    ]
    assert "Row 1: Line 3 starts with a number, but was read as part of it." in map(str, reading.remarks)


@pytest.mark.parametrize("above", ["", "# Finds\n", "d4 Finds\n", "Finds:\n", "Finds\n\n", "Result\n"])
@pytest.mark.parametrize("bullet", ["", "- "])
def test_a_bare_list_keeps_its_commas_and_numbers(above, bullet):
    finds = ["2d6 goblins, asleep", "1,000 coins", "3 wolves; hungry", '"Run!" in chalk']
    table = read(above + "\n".join(bullet + each for each in finds)).table
    assert table.dice == "1d4"
    assert table.rows == tuple((at, at, each) for at, each in enumerate(finds, 1))


@pytest.mark.parametrize(
    "text",
    [
        'sep=,\nResult\nA key\n"Rope, frayed"',
        '"Result"\n"A key"\n"Rope, frayed"',
        'Result,,\nA key,,\n,,\n"Rope, frayed",,',
        'Result\n"A\nkey"\n"Rope, frayed"',
        'Name,Remarks\nA key,\n"Rope, frayed",',
        'Result,Weight\nA key,1\n"Rope, frayed",1\nTotal,2',
        'Number,Find,Roll\n,A key,1\n,"Rope, frayed",2',
    ],
)
def test_a_list_saved_by_a_spreadsheet_reads_like_a_typed_one(text):
    assert read(text).table.rows == ((1, 1, "A key"), (2, 2, "Rope, frayed"))


@pytest.mark.parametrize("first", ["", "007 himself"])
def test_an_odd_first_row_is_not_taken_for_a_heading(first):
    assert read(f"1,{first}\n2,Bob").table.rows == ((1, 1, first), (2, 2, "Bob"))


def test_a_list_under_its_dice_takes_their_totals():
    assert [row.low for row in read("2d2\nLow\nMiddling\nHigh").table.rows] == [2, 3, 4]


def test_speech_bars_and_further_columns_are_kept():
    table = read('| d2 | Who | Says |\n|-|-|-|\n| 1 | Ann | "Go," she says |\n| 2 | Bo \\| Cy | A<br>B |').table
    assert [row.text for row in table.rows] == ['Who: Ann — Says: "Go," she says', "Who: Bo | Cy — Says: A\nB"]


@pytest.mark.parametrize(
    "data",
    [
        b"d10,Result\n05-Jan,A\n6-9,B\n10,C",
        b"d10;Result\n05. Jan;A\n6-9;B",
        b"Title\n1/5/2026\tA\n6/9/2026\tB",
        b"d10,Result\n46027,A\n6-10,B",
        b"d10 Things\n5-Jan A\n9-Jun B\n10 C",
        workbook(["d10", "Result"], [date(2026, 1, 5), "A"], ["6-10", "B"]),
    ],
    ids=range(6),
)
def test_a_range_that_became_a_date_is_named_and_never_guessed(data):
    with pytest.raises(Refusal, match=r"Line 2 has a date.*Spreadsheets turn"):
        read_file(data)


def test_a_workbook_gives_its_one_table_and_names_the_other_sheets():
    data = workbook(
        ["Weather"], [], ["d6", "Result"], ["1-3", "Clear, cold"], ["4-5", WEATHER[1][2]], [6, "Storm"], more="Loot"
    )
    reading = settle(read_file(data))
    assert (reading.table.name, reading.table.rows) == ("Weather", WEATHER)
    assert [remark.text for remark in reading.remarks] == [
        "Nothing else there looks like a random table, so this was read, and not “Loot”."
    ]


def test_a_damaged_or_swollen_workbook_is_refused(monkeypatch):
    data, other = workbook(["1", "A"]), io.BytesIO()
    with zipfile.ZipFile(other, "w") as archive:
        archive.writestr("notes.md", "Hello")
    for damaged in (data[:-40], other.getvalue(), b"\xd0\xcf\x11\xe0" + bytes(50)):
        with pytest.raises(Refusal, match="not an xlsx workbook"):
            read_file(damaged)
    monkeypatch.setattr(workbooks, "MOST_UNPACKED_BYTES", 1000)
    with pytest.raises(Refusal, match="unpacks to more than"):
        read_file(data)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b" \n", "empty"),
        (b"d6,Result\n", "no rows"),
        (b"a" * (MOST_BYTES + 1), "limit is 10 MB"),
        (b"a\n" * (MOST_ROWS + 1), "at most 20,000 rows"),
        (b"1|a\n2|" + b"b" * 10_001, "Row 2 is longer"),
        ("1,Épée".encode("cp1252"), "not UTF-8"),
        (b'{"name": "A",\n"results": [{"text": "say "hi""}]}', "not valid JSON.*line 2, column 28"),
        (b'{"name": "Goblin", "items": []}', "no list of “results”"),
        (b'[{"results": []}, {"results": []}]', "holds 2 tables"),
        ((b"1" + b",x" * 100 + b"\n") * 5001, "more than 500,000 cells"),
        (b'{"a":' + b"[" * 100_000, "nested too deeply"),
    ],
    ids=range(11),
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, reason):
    with pytest.raises(Refusal, match=reason):
        settle(read_file(data))


@pytest.mark.parametrize(
    ("result", "text"),
    [
        ({"type": 0, "text": "Salt &amp; <name> if x < 3"}, "Salt & <name> if x < 3"),
        ({"name": "", "description": "<p>One <b>two</b></p><p>three<script>x()</script></p>"}, "One two\nthree"),
        ({"name": "Rope", "description": ""}, "Rope"),
        ({"name": "Rope", "description": "<p>Fifty feet</p>"}, "Rope: Fifty feet"),
        ({"name": "Rope", "description": "<p><strong>Rope</strong>, frayed</p>"}, "Rope, frayed"),
        ({"text": "[[/r 2d6]] @UUID[Compendium.x.y.Item.a1]{Arrows}"}, "[[2d6]] Arrows"),
        ({"type": 2, "text": "Lamp", "collection": "world.items"}, "Lamp"),
        ({"type": 1, "text": "Gems", "collection": "RollTable"}, "[[table:Gems]]"),
        ({"type": "document", "text": "Gems", "documentCollection": "RollTable"}, "[[table:Gems]]"),
        ({"type": "document", "name": "Gems", "documentUuid": "RollTable.a1"}, "[[table:Gems]]"),
        ({"text": "See @UUID[RollTable.a1]{Gems}\0\ud800"}, "See [[table:Gems]]"),
    ],
)
def test_foundrys_words_are_found_in_every_version(result, text):
    assert foundry({"range": [1, 1], **result}).table.rows == ((1, 1, text),)


def test_foundrys_ranges_decide_and_its_overlaps_stay():
    rows = [{"range": [1, 3], "weight": 1, "text": "A"}, {"range": [3, 4], "weight": 9, "text": "B"}]
    table = foundry(*rows, formula="").table
    assert (table.name, table.dice, table.rows) == ("Finds (old)", "1d4", ((1, 3, "A"), (3, 4, "B")))
    assert "would fit 1d4" in foundry(*rows, formula="1d100").remarks[0].text
    assert foundry(*rows, formula="1d4 + @level").table.dice == "1d4"
    assert "Result 3 was left out" in foundry(*rows, {"range": [None, 2], "text": "C"}).remarks[0].text


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("dice", "tops"), [("1d66", (1, 11, 66)), ("1d1000", (1, 999, 1000))])
def test_a_download_reads_back_the_same(dice, tops, weighted):
    texts = ("=1+1", 'Say "hi", then; go |\nfast', "[[2 x table:Zoë]]")
    rows = tuple(Row(below + 1, top, text) for below, top, text in zip((0, *tops), tops, texts, strict=False))
    table = RollableTable("Odd", dice, rows, weighted)
    assert b"'=1+1" in csv_of(table)
    assert settle(read_file(csv_of(table), "Odd.csv")).table == table


def test_the_command_needs_no_database(tmp_path, capsys):
    (file := tmp_path / "sky.txt").write_text("2d6|Sky\n2-7|Rain\n8-12|Sun\x1b[2J")
    call_command("readtable", file, "--json")
    rows = [{"low": 2, "high": 7, "text": "Rain"}, {"low": 8, "high": 12, "text": "Sun[2J"}]
    assert json.loads(capsys.readouterr().out) == {"dice": "2d6", "rows": rows, "warnings": []}
    call_command("readtable", file)
    assert capsys.readouterr().out == "Sky (2d6)\n 2–7   58.33%  Rain\n8–12   41.67%  Sun[2J\n"
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("readtable", tmp_path / "missing.csv")
