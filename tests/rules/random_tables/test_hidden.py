"""What its author hid in a table is still secret once it is imported."""

import json
import random

import pytest

from rules.grids.spreadsheets import write_csv
from rules.random_tables.drafts import settle
from rules.random_tables.reading import read_file
from rules.random_tables.reading.secrecy import marked, open_words
from rules.random_tables.results import without_secrets
from rules.secrets.marks import scan
from tests.rules.random_tables.sources import workbook

FORMATS = {
    "markdown": lambda cell: f"| d2 | Rumour |\n|---|---|\n| 1 | {cell} |\n| 2 | Rain |".encode(),
    "html": lambda cell: f"<table><tr><td>1</td><td>{cell}</td></tr><tr><td>2</td><td>Rain</td></tr></table>".encode(),
    "csv": lambda cell: write_csv([["d2", "Rumour"], ["1", cell], ["2", "Rain"]]),
    "unquoted": lambda cell: f"d2,Rumour\n1,{cell}\n2,Rain".encode(),
    "xlsx": lambda cell: workbook(["d2", "Rumour"], [1, cell], [2, "Rain"]),
    "numbered": lambda cell: f"1. {cell}\n2. Rain".encode(),
    "list": lambda cell: f"{cell}\nRain".encode(),
    "foundry": lambda cell: json.dumps({"results": [{"description": cell}, {"text": "Rain"}]}).encode(),
    "roll20": lambda cell: f"!import-table-item --A --{cell} --1 --\n!import-table-item --A --Rain --1 --".encode(),
}
TABLE = "| d2 | Plot |\n|---|---|\n| 1 | Poison |\n| 2 | Poison again |"


def table_of(data):
    table = settle(read_file(data if isinstance(data, bytes) else data.encode())).table
    assert not any(scan(text).fault for text in (table.note, *(row.text for row in table.rows)))
    return table


def seen(table):
    return [without_secrets(row.text) for row in table.rows]


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize(
    "secret",
    ["%%Poison%%", '<section class="secret"><p>Poison</p></section>', "<span hidden>Poison</span>", "<!--Poison-->"],
)
def test_a_secret_in_a_row_stays_the_gms(form, secret):
    table = table_of(FORMATS[form](f"A dry well {secret}"))
    assert seen(table) == ["A dry well", "Rain"]
    assert "Poison" in table.rows[0].text
    assert "<" not in table.rows[0].text


@pytest.mark.parametrize(
    "note",
    [
        f"%%\n{TABLE}\n%%",
        f"<!--\n{TABLE}\n-->",
        f"# Inn\n## GM notes\nPoison is cheap.\n\n{TABLE}",
        "> [!secret]\n> " + TABLE.replace("\n", "\n> "),
        f'<div class="secret">\n\n{TABLE}\n\n</div>',
        "%%\n1. Poison\n2. Poison again\n%%",
        "%%\nd2,Plot\n1,Poison\n2,Poison again\n%%",
    ],
)
def test_a_table_in_a_hidden_part_of_a_note_is_secret_throughout(note):
    table = table_of(note)
    assert (seen(table), without_secrets(table.note).strip()) == (["", ""], "")
    assert [row.text for row in table.rows] == ["%%Poison%%", "%%Poison again%%"]


@pytest.mark.parametrize(
    ("text", "open_rows"),
    [
        ("d2,Rumour,GM notes\n1,Gold,Poison\n2,Rain,", ["Rumour: Gold", "Rumour: Rain"]),
        ("d2,Rumour,%%Truth%%\n1,Gold,Poison\n2,Rain,", ["Rumour: Gold", "Rumour: Rain"]),
        ("d2,Rumour,Truth\n1,Gold,%%Poison%%\n2,Rain,", ["Rumour: Gold", "Rumour: Rain"]),
        ("|d2|A|d2|A|\n|-|-|-|-|\n|1|Gold %%Poison|2|Poison%% Rain|", ["Gold", "Rain"]),
        ("|d2|A|\n|-|-|\n<!-- |1|Poison| -->\n|2|Rain|", ["", "Rain"]),
        (
            "<table><tr><th>d2<th>A</th><th hidden>B</th></tr><tr><td>1<td>Gold</td><td hidden>Poison</td></tr>"
            "<tr hidden><td>2<td>Poison</td></tr></table>",
            ["A: Gold", ""],
        ),
        ("1. Gold<!--(Poison)-->en<!--(Poison)-->ly\n2. Rain", ["Goldenly", "Rain"]),
        ("1,Gold %%Poison\n2,Poison", ["Gold", ""]),
        ("%%Poison%%\n|d2|A|\n|-|-|\n|1|Gold|\n|2|Rain|", ["Gold", "Rain"]),
        ("# %%Poison%%\nAsk <!-- Poison -->.\n\n|d2|A|\n|-|-|\n|1|Gold|\n|2|Rain|", ["Gold", "Rain"]),
        ("Inn %%Poison%%\n1. Gold\n2. Rain", ["Gold", "Rain"]),
    ],
)
def test_a_secret_may_be_a_column_a_row_or_a_title(text, open_rows):
    table = table_of(text)
    assert seen(table) == open_rows
    assert "Poison" not in table.name + without_secrets(table.note)


def test_foundrys_hidden_labels_and_rolls_stay_hidden():
    link = "@UUID[Actor.k3Tq9ZbW1xYv7RpA]"
    results = [{"text": f'<section class="secret">{link}{{Poison}}</section>'}, {"text": f"{link} [[/gmr 1d6]]"}]
    assert seen(table_of(json.dumps({"results": results}))) == ["", "(unnamed creature) [[/gmr 1d6]]"]


def test_any_open_and_secret_words_are_marked_apart():
    chance = random.Random(1)
    for _ in range(2000):
        pieces = [
            ("".join(chance.choices("() 5%.*" + "oS"[at % 2] * 3, k=chance.randrange(4))), at % 2) for at in range(5)
        ]
        text = marked(pieces)
        assert (open_words(text).count("o"), "S" in open_words(text)) == (text.count("o"), False), pieces


def test_lines_keep_their_numbers_below_a_comment():
    note = "<!--\nPoison\n-->\n\n|d2|A|\n|-|-|\n|1-2|Gold|\n|Some|Rain|"
    assert "Line 8 was left out" in str(settle(read_file(note.encode())).remarks)
