import json

import pytest
from django.core.management import CommandError, call_command

from rules.random_tables.drafts import settle
from rules.random_tables.reading import read_file, read_text
from rules.random_tables.reading.contents import Unchosen
from rules.refusal import Refusal
from tests.support.workbooks import workbook

NOTE = """# The moor
## Sky
| d2 | Result |
|---|---|
| 1 | Sun |
| 2 | `dice: 2d[[Moor#^gusts]]` |

**Wind**

| dice: 1d4 | Result |
|---|---|
| 1-3 | Calm |
| 4 | Gale |
^gusts
"""
WIND = ((1, 3, "Calm"), (4, 4, "Gale"))


def exported(name, *rows):
    return json.dumps({"name": name, "results": [{"range": row[:2], "text": row[2]} for row in rows]})


EXPORTS = [exported("Sky", (1, 1, "Sun")), exported("Wind", *WIND)]


@pytest.mark.parametrize(
    "data",
    [
        NOTE,
        "# Sky\n- Sun\n- Rain\n\n# Wind\n1-3. Calm\n4. Gale".replace("# Sky", "# Sky (d2)"),
        "d2 Sky\n1. Sun\n2. Rain\n\nd4 Wind\n1-3. Calm\n4. Gale",
        "d2,Sky\n1,Sun\n2,Rain\n\nd4,Wind\n1-3,Calm\n4,Gale",
        "d2,Sky,,d4,Wind\n1,Sun,,1-3,Calm\n2,Rain,,4,Gale",
        "Sky|Wind|Result\n1-2|1-3|Calm\n3|4|Gale\n4|—|Hail",
        "\n".join(
            f"!import-table-item --{each} --" for each in ("Sky --Sun --1", "Wind --Calm --3", "Wind --Gale --1")
        ),
        "\n".join(EXPORTS),
        f"[{','.join(EXPORTS)}]",
        workbook(Sky=[["Sun"], ["Rain"]], Wind=[["d4", "Result"], ["1-3", "Calm"], [4, "Gale"]]),
    ],
    ids=range(10),
)
def test_of_several_tables_none_is_read_until_one_is_chosen(data):
    data = data.encode() if isinstance(data, str) else data
    with pytest.raises(Unchosen) as unchosen:
        read_file(data)
    assert [offer.name for offer in unchosen.value.offers] == ["Sky", "Wind"]
    assert [settle(read_file(data, choice=choice)).table.rows for choice in ("2", "wind")] == [WIND, WIND]


def test_a_dice_rollers_link_calls_the_table_that_has_its_block_id():
    assert read_text(NOTE, "Sky").entries[1].text == "[[2 x table:Wind]]"
    assert read_text(NOTE, "^gusts").name == "Wind"


def test_lists_are_named_by_the_dice_lines_above_them_and_columns_that_start_again_are_tables():
    note = "# Moor\nAt dusk.\n\nd2 Sky\n1. Sun\n2. Rain\n\n## More\nd2 Wind\n1. Calm\n2. Gale"
    assert read_text(note, "Wind").entries[1].text == "Gale"
    assert [each.text for each in read_text("1|Al|1|Bea\n2|Bo|2|Di\n3|Cy|3|Eve", "2").entries] == ["Bea", "Di", "Eve"]


def test_a_price_list_beside_one_random_table_is_named_and_can_be_chosen():
    note = "# Prices\n|Good|Cost|\n|-|-|\n|Ale|2|\n|Pie|5|\n# Wind\n|d4|Wind|\n|-|-|\n|1-3|Calm|\n|4|Gale|"
    reading = settle(read_text(note))
    assert reading.table.rows == WIND
    assert "and not “Prices”" in reading.remarks[0].text
    assert read_text(note, "Prices").entries[0].text == "Good: Ale — Cost: 2"


def test_a_sheet_of_notes_is_no_rival_to_a_table():
    data = workbook(Notes=[["For the moor."], ["Roll at dawn."]], Wind=[["1-3", "Calm"], [4, "Gale"]])
    assert settle(read_file(data)).table.rows == WIND


def test_a_sheet_that_cannot_be_read_leaves_the_others():
    data = workbook(Sky=[["d6", "Sky"], ["5-Jan", "Sun"]], Wind=[["1-3", "Calm"], [4, "Gale"]])
    assert settle(read_file(data, choice="Wind")).table.rows == WIND
    with pytest.raises(Refusal, match="Line 2 has a date"):
        read_file(data, choice="Sky")


def test_the_command_lists_the_tables_and_takes_a_choice(tmp_path, capsys):
    (file := tmp_path / "moor.md").write_text(NOTE)
    with pytest.raises(CommandError, match=r"(?s)holds 2 tables.*--table.*1  Sky \(1d2 · 2 rows\).*2  Wind"):
        call_command("readtable", file)
    with pytest.raises(CommandError, match="No table there is called “sea”"):
        call_command("readtable", file, "--table", "Sea")
    call_command("readtable", file, "--table", "2", "--json")
    assert [row["text"] for row in json.loads(capsys.readouterr().out)["rows"]] == ["Calm", "Gale"]
