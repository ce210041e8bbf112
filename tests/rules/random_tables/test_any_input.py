"""Whatever is brought gives a table that can be stored and rolled, or a refusal."""

import json
import random

from rules import dice
from rules.random_tables.drafts import settle
from rules.random_tables.drawing import Shelved, draw, expression_for
from rules.random_tables.reading import read_file
from rules.refusal import Refusal
from rules.secrets.marks import scan
from tests.rules.random_tables.sources import workbook

SCRAPS = [
    *"\n\n\n\n,,;\t|\"' .-–+#*()[]{}:<>\\\0²é",
    *("1", "2", "3", "00", "0", "-1", "1-3", "4-6", "7+", "1 or less", "11", "66", "999999999", "5-Jan", "1. ", "\r\n"),
    *("d6", "2d6", "d66", "d%", "d0", "1d1000001", "Roll", "Weight", "Min", "Max", "Result", "goblins", "Rain", "---"),
    *("[[1d4]]", "[[1/0]]", "[[table:Self]]", "[[9 x table:Self]]", "<p>", "&#0;", "@UUID[RollTable.a]{Self}"),
    *("%%", "<!--", "-->", "<table>", "<tr>", "<td>", "\n# ", "\n> ", "\n|-|-|\n", "^id", "`", "4dF", "1,2", "\n\n"),
]
VALUES = [None, True, 0, -3, 2.5, 1e308, 10**12, "", "2", [], {}, [1, 2], [2, 1], [0, 0], [1], ["1", "3"], [[], {}]]
SAMPLES = ["d6,Result\n1-3,Rain\n4-6,Sun", "Sky\n1. Rain\nand wind\n2. Sun", "Result|Weight\nRain|2\nSun|1"]
SAMPLES += ["# Sky\n|d4|A|d4|B|\n|-|-|-|-|\n|1|a|3|c|\n|2|b|4|d|\n^sky", "!import-table-item --Sky --Rain --2 --"]


def scraps(chance, most):
    return "".join(chance.choices(SCRAPS, k=chance.randrange(most)))


def mutated(chance):
    text = chance.choice(SAMPLES)
    for _ in range(chance.randrange(1, 4)):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + scraps(chance, 3) + text[at + chance.randrange(4) :]
    return text


def exported(chance):
    def value():
        return chance.choice([*VALUES, *[scraps(chance, 4)] * 4])

    keys = ["text", "name", "description", "range", "range", "weight", "type", "documentUuid"]
    results = [{key: value() for key in chance.sample(keys, 5)} for _ in range(chance.randrange(4))]
    return json.dumps({"name": value(), "formula": value(), "results": [*results, value()]})


def inputs(seed, count):
    chance, book = random.Random(seed), workbook(["d2", "Result"], [1, "Rain"], [2, "Sun"])
    for _ in range(count):
        yield from (each.encode() for each in (scraps(chance, 25), mutated(chance), exported(chance)))
    for at in chance.sample(range(len(book)), count // 20):
        yield book[:at] + chance.randbytes(2) + book[at + 2 :]


def is_read(data):
    try:
        table = settle(read_file(data)).table
    except Refusal as refusal:
        return not refusal.message
    assert all(row.low <= row.high and b"\0" not in row.text.encode() for row in table.rows), data
    assert not any(scan(row.text).fault for row in table.rows), data
    source, on = dice.SeededDice(1), Shelved(table, secret=False)
    drawn = draw(on, dice.roll(expression_for(table), source), lambda key: on, source)
    assert len(drawn.workings) <= 200  # Secret passages have an allowance of their own.
    return True


def test_any_input_gives_a_table_or_a_refusal():
    outcomes = [is_read(data) for data in inputs(seed=1, count=300)]
    assert 100 < sum(outcomes) < len(outcomes) - 100
