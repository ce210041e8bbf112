"""Tables as notes, books and other tools set them out."""

import json

import pytest

from rules.random_tables.totals import Totals
from tests.rules.random_tables.sources import foundry, read, warnings

TREES = tuple((at, at, tree) for at, tree in enumerate(["Ash", "Beech", "Cedar", "Elm", "Fir", "Gum"], 1))
DOORS = ((1, 2, "Open"), (3, 4, "Stuck"), (5, 6, "Locked"))


def markdown(heading, *rows):
    return "\n".join(f"| {line} |" for line in (heading, "--- | ---", *rows))


def texts(text):
    return [row.text for row in read(text).table.rows]


@pytest.mark.parametrize(
    "text",
    [
        *(
            markdown(heading, "1 | Ash | 4 | Elm", "2 | Beech | 5 | Fir", "3 | Cedar | 6 | Gum")
            for heading in ("d6 | Tree | Roll | Kind", "Wurf | Baum | Wurf | Baum", " | | | ", "d6 | Tree | | ")
        ),
        markdown("1 | Ash | 4 | Elm", "2 | Beech | 5 | Fir", "3 | Cedar | 6 | Gum"),
        markdown(" | | | ", "**d6** | **Tree** | | ", "**1** | Ash | **4** | Elm", "2|Beech|5|Fir", "3|Cedar|6|Gum"),
        "1,Ash,3,Cedar,5,Fir\n2,Beech,4,Elm,6,Gum",
        "1\tAsh\t2\tBeech\n3\tCedar\t4\tElm\n5\tFir\t6\tGum",
        "d6;Tree;;#;Kind\n1;Ash;;5;Fir\n2;Beech;;6;Gum\n3;Cedar\n4;Elm",
        "Tree,d6,Tree,d6\nAsh,1,Elm,4\nBeech,2,Fir,5\nCedar,3,Gum,6",
        "d6 Tree d6 Tree\n1 Ash 4 Elm\n2 Beech 5 Fir\n3 Cedar 6 Gum",
        "1. Ash   2. Beech   3. Cedar\n4. Elm   5. Fir   6. Gum",
        markdown("d6 | 1 | 2 | 3 | 4 | 5 | 6", "Tree | Ash | Beech | Cedar | Elm | Fir | Gum"),
        markdown("1 | 2 | 3 | 4 | 5 | 6", "Ash | Beech | Cedar | Elm | Fir | Gum"),
        markdown("Low | Tree | High | Kind", "1 | Ash | 4 | Elm", "2 | Beech | 5 | Fir", "3 | Cedar | 6 | Gum"),
        markdown("1. Ash | 3. Cedar | 5. Fir", "2. Beech | 4. Elm | 6. Gum"),
        markdown("d6 | Trees |", "1 Ash | 2 Beech | 3 Cedar", "**4** Elm | 5 Fir | 6 Gum"),
        "Tree,Weight,Tree,Weight\nAsh,1,Elm,1\nBeech,1,Fir,1\nCedar,1,Gum,1",
        markdown("Tree", *(tree for _, _, tree in TREES)),
        "# Trees\n\n" + "\n".join(f"1. {tree}" for _, _, tree in TREES) + "\n\n^trees",
        markdown("d6 | Tree", "1|Ash", "2|Beech", "3|Cedar")
        + "\n\n"
        + markdown("d6 | Tree", "4|Elm", "5|Fir", "6|Gum"),
    ],
)
def test_blocks_are_read_in_turn_however_they_are_laid_out(text):
    table = read(text).table
    assert (table.dice, table.rows) == ("1d6", TREES)


def test_figures_that_happen_to_follow_on_are_not_another_block():
    assert texts("d2,Find,Cost,Weight\n1,Axe,3,2 lb\n2,Bow,4,1 lb") == [
        "Find: Axe — Cost: 3 — Weight: 2 lb",
        "Find: Bow — Cost: 4 — Weight: 1 lb",
    ]
    assert texts("1 Gain 3 gold\n2 Gain 4 gold") == ["Gain 3 gold", "Gain 4 gold"]
    assert texts("d2,Foe,Min,Max\n1,Rat,2,8\n2,Orc,1,4")[0] == "Foe: Rat — Min: 2 — Max: 8"
    assert texts("d2,Min,Max\n1,1,10\n2,11,20")[0] == "Min: 1 — Max: 10"
    assert texts(markdown("Foes", "1 orc", "2 rats")) == ["1 orc", "2 rats"]


def test_a_price_that_follows_on_is_no_block_beside_true_ones():
    text = markdown("d4 | Find | Cost | d4 | Find | Cost", "1 | Axe | 3 | 3 | Cap | 7", "2 | Bow | 4 | 4 | Dart | 9")
    assert texts(text)[::3] == ["Find: Axe — Cost: 3", "Find: Dart — Cost: 9"]


def test_a_block_after_a_missing_row_is_still_a_block():
    text = markdown("d6 | Tree | Or | Kind", "1 | Ash | 5 | Fir", "2 | Beech | 6 | Gum", "3 | Cedar")
    assert (texts(text)[-1], warnings(text)) == ("Gum", ["Row 4: There is a gap before it: no row has 4."])


DOOR_TABLE = markdown("d6 | Door", "1-2 | Open", "3-4 | Stuck", "5-6 | Locked")


@pytest.mark.parametrize(
    "text",
    [
        *(DOOR_TABLE + end for end in ("\n^doors", "\n\n^doors\n", " ^doors", "\n| ^doors | |", "\nRoll at each.")),
        "1-2|Open\n3-4|Stuck\n5-6|Locked\n^doors",
        "1-2. Open\n3-4. Stuck\n5-6. Locked ^doors",
        f"---\ntags: [a, b]\n---\n# Doors\nA trap does 3d6 damage.\n\n{DOOR_TABLE}\n\n```dataview\n1 | 2\n```",
        "> [!table] Doors\n> " + DOOR_TABLE.replace("\n", "\n> "),
        DOOR_TABLE.replace("\n", "\n\n"),
        markdown("d6 | Door", "1,2 | Open", "3, 4 | Stuck", "5 or 6 | Locked"),
        markdown("dice: 1d6 | Door", "[1-2](#a) | **Open**", r"[[#B\|3–4]] | [Stuck](b.md)", "[[5-6]] | [[x|Locked]]"),
        *(
            markdown("d6 | Door", *(f"{key} | {door}" for key, (_, _, door) in zip(keys, DOORS, strict=True)))
            for keys in (
                ("1/2", "3/4", "5 6"),
                ("⚀⚁", "⚂ ⚃", "⚄-⚅"),
                ("[1][a], [2][b]", "$3-4$", "5 or better"),
                ("1 thru 2", "3-4 (33%)", "5-6"),
            )
        ),
        "Door,start,end\nOpen,1,2\nStuck,3,4\nLocked,5,6",
        "range_min,range_max,text\n1,2,Open\n3,4,Stuck\n5,6,Locked",
        markdown("Chance | Door", "1-2 | Open", "3-4 | Stuck", "5-6 | Locked"),
        'd6,Door\n"1,2",Open\n"3,4",Stuck\n"5,6",Locked',
        "d6,Door\n1,2,Open\n3,4,Stuck\n5,6,Locked",
        "1,2 Open\n3,4 Stuck\n5,6 Locked",
        "<table>\n<tr><th>d6</th><th>Door</th></tr><tr><td>1&ndash;2</td>\n<td><b>Open</b></td></tr>\n"
        "<tr><td>3-4<td>Stuck<tr><td>5-6</td><td>Locked</td></tr></table>",
        "\n".join(f"!import-table-item --Doors --{door} --2 --https://example.com/a.png" for _, _, door in DOORS),
    ],
)
def test_what_a_note_puts_round_a_table_is_no_part_of_its_rows(text):
    table = read(text).table
    assert (table.dice, table.rows) == ("1d6", DOORS)


def test_totals_that_do_not_follow_on_get_a_row_each():
    assert sorted(read("d4;Side\n1, 3;Odd\n2, 4;Even").table.rows) == [
        (at, at, side) for at, side in enumerate(["Odd", "Even"] * 2, 1)
    ]


@pytest.mark.parametrize(
    ("heading", "dice", "low", "high"),
    [
        *((heading, "4dF", -4, 4) for heading in ("4dF", "Roll (4df)", "`dice: 4dF`", "Roll", "4 dF", "Fate dice")),
        ("dice: 1d20", "1d20", 1, 20),
        ("dice:1d%", "1d100", 1, 100),
        ("dice: 1d66%", "d66", 11, 66),
        ("Roll 2d20kh1", "2d20kh1", 1, 20),
        ("6d6k4", "6d6kh4", 4, 24),
        ("d20 Advantages", "1d20", 1, 20),
        ("d12 + d8", "1d12+1d8", 2, 20),
        ("[[/r 2d10]]", "2d10", 2, 20),
        *((heading, "2d4", 2, 8) for heading in ("2 d4", "2W4", "2k4", "2к4")),
        *((heading, "2d6kh1", 1, 6) for heading in ("Highest of 2d6", "2d6 (take the higher)")),
        ("d100", "1d100-1", 0, 99),
        ("d44", "1d4*10+1d4", 11, 44),
        ("2d6", "d66", 11, 66),
    ],
)
def test_a_heading_gives_its_dice_their_true_odds(heading, dice, low, high):
    text = markdown(f"{heading} | Mood", f"{low} | A", f"{low + 1} to {high} | B")
    assert Totals.of(read(text).table.dice) == Totals.of(dice)
    assert Totals.of(read(f"{heading},Mood\n{low},A\n{low + 1} to {high},B").table.dice) == Totals.of(dice)


@pytest.mark.parametrize(
    ("above", "keys", "dice"),
    [
        ("Roll 2d6.", ("6 or less", "7-8", "9+"), "2d6"),
        ("", ("-2 or less", "-1 to 1", "2+"), "4dF"),
        ("On a 1 on a d6, roll d12 + d8.", ("2-9", "10", "11-20"), "1d12+1d8"),
        ("The fall does 2d6 damage.", ("1-2", "3-4", "5+"), "1d6"),
        ("", ("00", "01-08", "09"), "1d10-1"),
        ("dF", ("-", "0", "+"), "1dF"),
    ],
)
def test_dice_in_the_words_above_count_if_they_fit(above, keys, dice):
    heading = "dF | Mood" if dice == "1dF" else "Roll | Mood"
    table = read(f"{above}\n\n" + markdown(heading, *(f"{key} | A" for key in keys))).table
    assert (table.dice, len(table.rows)) == (dice, 3)


@pytest.mark.parametrize(
    ("text", "rows", "warned"),
    [
        ("Chance|Find\n3 in 4|Axe\n1/4|Bow", ((1, 3, "Axe"), (4, 4, "Bow")), ""),
        ("Find,%\nAxe,30\nBow,10", ((1, 30, "Axe"), (31, 40, "Bow")), "add up to 40%"),
        ("Find,Cost,Weight\nAxe,2,3", ((1, 3, "Find: Axe — Cost: 2"),), "“Weight” was taken for how often"),
        ("Find,Weight\nAxe,4 lb", ((1, 1, "Find: Axe — Weight: 4 lb"),), "equally likely"),
        ("d2,Sky,Chance\n1-2,Rain,30%", ((1, 2, "Sky: Rain — Chance: 30%"),), ""),
        ("d2,Sky\n1,Rain\n2 (rare),Hail", ((1, 1, "Rain"), (2, 2, "Hail (rare)")), ""),
    ],
)
def test_chances_are_odds_only_if_they_can_be_and_else_are_kept_as_words(text, rows, warned):
    assert read(text).table.rows == rows
    assert [warned in warning for warning in warnings(text)] == [True] * bool(warned)


def test_fate_totals_are_read_in_numbered_lines_but_a_magic_sword_is_no_total():
    table = read("Mood (4dF)\n-4 to -1 Sour\n0 Flat\n+1 to +4 Warm").table
    assert (table.dice, table.rows) == ("4dF", ((-4, -1, "Sour"), (0, 0, "Flat"), (1, 4, "Warm")))
    assert texts("+1 sword\n+2 shield") == ["+1 sword", "+2 shield"]


@pytest.mark.parametrize(
    "text",
    [
        markdown(" | 1-3 | 4-6", "1-2 | A | B", "3-6 | C | D"),
        markdown("d6 | d6 | Find", "1-2 | 1-3 | A", " | 4-6 | B", "3-6 | 1-3 | C", " | 4-6 | D"),
    ],
)
def test_a_die_for_the_row_and_one_for_the_column_are_d66(text):
    table = read(text).table
    assert (table.dice, warnings(text)) == ("d66", [])
    assert [table.rows_on(total)[0].text for total in (11, 26, 33, 64)] == list("ABCD")


def test_each_of_several_columns_keeps_its_title():
    assert texts("d4,Copper,Silver\n1-2,30,2\n3-4,—,9") == ["Copper: 30 — Silver: 2", "Silver: 9"]
    assert texts("d4,Copper,Silver\n1-2,-,2\n3-4,-,9") == ["Silver: 2", "Silver: 9"]


def test_markdown_gives_up_its_words_but_not_its_rolls():
    cell = r"**1d6*10** or 1d4*5 _gold_ ![a](b.png) &amp; <name> [[2d6]] `dice:1d8\|avg` (`1d8`) [[Lore/Orcs#Camp]]"
    assert texts(markdown("d1 | Find", f"1 | {cell}")) == ["1d6*10 or 1d4*5 gold & <name> [[2d6]] `dice:1d8|avg` Camp"]


def test_roll20s_escapes_and_table_rolls_are_read():
    item = "!import-table-item --Mood --"
    reading = read(
        f"!import-table --Mood --hide\n{item}<%%91%%><%%91%%>1d4<%%93%%><%%93%%> and [[2t[Gems]]] --3 --\n"
        f"{item}Up[TABLEEXPORT:ESCAPE] down --1 --\n{item}Never --0 --"
    )
    assert reading.table.rows == ((1, 3, "[[1d4]] and [[2 x table:Gems]]"), (4, 4, "Up -- down"))
    assert (reading.table.name, reading.table.weighted) == ("Mood", True)
    assert "Line 4, “Never”, was left out" in reading.remarks[0].text


def test_hyphens_that_nobody_escaped_stay_in_roll20s_words():
    assert read("!import-table-item --Mood --Calm -- 5 days --2 --").table.rows == ((1, 2, "Calm -- 5 days"),)


ID = "k3Tq9ZbW1xYv7RpA"


@pytest.mark.parametrize(
    ("result", "text"),
    [
        ({"text": f"A @UUID[Compendium.world.gear.Item.{ID}]"}, "A (unnamed item)"),
        ({"text": f"@Actor[{ID}] and @Compendium[world.gear.{ID}]"}, "(unnamed creature) and (unnamed entry)"),
        ({"text": f"@Embed[RollTable.{ID} inline]"}, "(unnamed table)"),
        ({"text": f"@UUID[Item.{ID}]{{{ID}}} @Draw[RollTable.{ID}]"}, "(unnamed item) (unnamed table)"),
        ({"text": "@UUID[Item.abcdefghijklmnop] @Actor[abc123]"}, "(unnamed item) (unnamed creature)"),
        ({"type": "document", "documentUuid": f"Item.{ID}"}, "(unnamed item)"),
        ({"type": 2, "text": ID, "collection": "Item", "resultId": ID}, "(unnamed item)"),
        ({"text": f"@UUID[Item.{ID}] or @UUID[Item.{ID}]{{Rope}}"}, "Rope or Rope"),
        ({"text": "@UUID[Compendium.world.gear.Item.St. Elmo's Lamp]"}, "St. Elmo's Lamp"),
        ({"text": f"@UUID[JournalEntry.{ID}#the-old-mill]"}, "The old mill"),
        ({"text": "@Check[reflex|dc:20], @Damage[2d6[fire]], &Reference[prone]"}, "DC 20 Reflex, 2d6 fire, prone"),
    ],
)
def test_a_foundry_link_without_a_label_gets_a_name_or_a_warning(result, text):
    reading = foundry({"range": [1, 1], **result}, formula="1d1")
    assert reading.table.rows[0].text == text
    assert bool(reading.remarks) == ("unnamed" in text)
    assert ID not in json.dumps(reading.remarks)
