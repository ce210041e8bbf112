"""Each parser of the site's own, with what must hold of whatever it accepts. It may raise only a `Refusal`."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from lore.search import words
from lore.search.finding import LONGEST_QUERY
from lore.wiki import disclosure, markdown, passages
from lore.wiki.models import LONGEST_TEXT
from lore.wiki.references import LONGEST_KEY, Reference, anchor_for
from play.bestiary.files.briefs import brief_of
from play.bestiary.files.notes import note_of
from play.bestiary.files.reading import File, read_files
from play.chat.forms import LONGEST_LINE
from rules import dice
from rules.calendars.known import EXAMPLE, READY_MADE
from rules.calendars.reading import LONGEST_DATE, read_date
from rules.dice.chat import read_line
from rules.dice.limits import MAX_CHARACTERS
from rules.games.twurps.game import GAME as TWURPS
from rules.games.twurps.mechanics.coins import currencies
from rules.games.underground.vocabulary import quantities
from rules.grids.cells import LONGEST_CELL, Fractional, Whole
from rules.grids.ranges import read_range
from rules.layouts import formulas
from rules.money import Currency
from rules.random_tables import results
from rules.random_tables.drafts import read_weight, settle
from rules.random_tables.drawing import Shelved, draw, expression_for
from rules.random_tables.reading import read_file
from rules.random_tables.table import LONGEST_RESULT
from rules.refusal import Refusal
from rules.wares.coins import LONGEST_SUM
from tests.rules.creatures.shapes import D20

VALUES = {"Might": 3, "Hit points": -2, "Vast": 10**15 - 1}
CURRENCIES = [Currency("credits", "Cr{}"), *currencies(TWURPS.rulebook("victorian")).values()]
AWKWARD = [*"\0\n\r\t \xa0\u200b²٣３½⅟\u0301İßﷺ😀\\", "9" * 20, "0", "-", "1e999"]


@dataclass(frozen=True)
class Target:
    check: Callable[[str], None]
    longest: int  # that the site lets through to it
    samples: tuple[str, ...]

    @property
    def scraps(self):
        found = (scrap for sample in self.samples for scrap in re.findall(r"[a-zA-Z]+|\d+|%%|\[\[|\]\]|(?s:.)", sample))
        return list(dict.fromkeys([*found, *AWKWARD]))

    def accepts(self, text):
        try:
            self.check(text)
        except Refusal as refusal:
            return not refusal.message.encode()
        return True


TARGETS = {}


def target(longest, *samples):
    return lambda check: TARGETS.setdefault(check.__name__, Target(check, longest, samples))


ROLLS = ("4d6kh3+@Might # hit", "(1d4)d8!ro<2*2", "{2d6,d%}kl1 adv", "floor(6d10cs>7f1/2)", "4dF[luck]-@{Hit points}")


@target(MAX_CHARACTERS, *ROLLS, "max(d20,@Vast) dis", "3d6!!min2sd")
def rolls(text):
    result = dice.roll(text, dice.SeededDice(1), VALUES)
    assert dice.score(result.notation, result.faces).total == result.total
    assert dice.Result.model_validate_json(result.model_dump_json()) == result


@target(MAX_CHARACTERS, "4d6kh3+2", "(1d4)d8!ro<2*2", "{2d6,d%}kl1", "floor(6d10cs>7f1/2)", "4dF-d20", "3d6!!min2")
def odds(text):
    found = dice.quick_odds(text)
    assert found is None or 0 < sum(found.chances.values()) <= 1


@target(LONGEST_LINE, "/gr 2d6+1", "I hit for [[1d8[fire]+2]]!", "3, 4; 00 + -")
def chat(text):
    with suppress(Refusal):
        assert all(abs(face) < 10**7 for face in dice.read_faces(text))
    read_line(text)


@target(LONGEST_SUM, "Cr1,200", "-$4.50", "£1 2s 6½d", "£1/2/6", "18/-", "3 1/4 pence", "5 credits, 25c")
def money(text):
    for currency in CURRENCIES:
        try:
            amount = currency.read(text)
        except Refusal:
            continue
        assert abs(amount) > 10**15 or currency.read(currency.show(amount)) == amount


@target(quantities.LONGEST, "1.5 tons", "5 ft 6 in", "5'6\"", "two hours and 1 1/2 min", "1,200 kg", "¾ cu m")
def measures(text):
    quantity = quantities.read(text)
    assert quantity.amount > 0
    assert str(quantity) != quantity.metric


@target(LONGEST_CELL, "96-00", "7+", "1 or less", "<3", "2 to 5", "5-Jan", "1,200", "0.5", "12%", "1.2E+5")
def cells(text):
    for read in (read_range, read_weight, Whole().read, Fractional().read):
        with suppress(Refusal):
            assert "inf" not in str(read(text))


@target(
    100_000,
    "d6,Result\n1-3,Rain [[1d4]]\n4-6,Sun",
    "# Sky (2d6)\n2. Rain\nand wind\n3+ [[table:Sky]]",
    '| Result | Weight |\n|---|---|\n| "Rain" | 2 |\n- Sun\tx3',
    '{"name":"Sky","formula":"d2","results":[{"text":"<p>@UUID[RollTable.a]{Sky} &amp;</p>","range":[1,2]}]}',
)
def tables(text):
    table = settle(read_file(text.encode())).table
    assert all(row.low <= row.high and b"\0" not in row.text.encode() for row in table.rows)
    source, shelved = dice.SeededDice(1), Shelved(table, secret=False)
    draw(shelved, dice.roll(expression_for(table), source), lambda key: shelved, source)


@target(LONGEST_RESULT, "[[2d4 x table:Loot]] and 1d4+1 × 1,000 coins", "[[d6[fire]]]")
def table_results(text):
    assert "".join(getattr(piece, "written", piece) for piece in results.pieces_of(text)) == text
    results.with_call_renamed(text, "loot", "Hoard")
    results.without_calls(text, lambda key: True)


@target(
    LONGEST_TEXT,
    "# Inn\n[[character:Zoë ~abcdefghijkl#Past|her]] rolls 2d6+1 or [[d20|luck]]",
    "> [!note] Hm %%0%%\n\n![map](picture:a) *[b](c)*\n\n|a|b|\n|-|:-|\n- `x`",
    "- [x] ==a==[^1] ^b\n\n![[#^b]] <table><td><b>c</b><img src=d></table>\n\n[^1]: e^[f] https://g.hi",
)
def links(text):
    drawing = markdown.draw(text)
    assert len(drawing.markup) == len(drawing.gaps) + 1
    for reference in {Reference.read(text), *drawing.references.values()}:
        if place := drawing.outline.find(reference.heading):
            drawing.excerpt(place)
        assert len(reference.key) <= LONGEST_KEY
        assert "\0" not in reference.key + anchor_for(reference.heading)


@target(LONGEST_TEXT, "The inn %%is a trap%%, they say.", "- a\n- %%b%%\n1. %%c%%\n\n> # %%open 50%")
def secret_passages(text):
    parted = passages.part(text)
    assert parted.whole.replace("% %", "%%") == text.replace("% %", "%%")
    edited = parted.rewritten(parted.text[1:] + " and more")
    assert edited.secrets == parted.secrets
    assert disclosure.opened(parted, parted) == []
    disclosure.opened(parted, passages.part(edited.whole))


@target(MAX_CHARACTERS, "10+floor((@Might-10)/2)", "@{Hit points}d6[cut] # @Might", "max(@Vast,1)-2 # less")
def layout_formulas(text):
    formulas.names_in(formulas.renamed(text, {"might": "Raw power"}))
    formulas.filled_in(text, VALUES)
    assert abs(formulas.work_out(text, VALUES)) <= 10**15


@target(
    LONGEST_DATE, "Wed 14th of March, 44 BC", "2136-03-14", "001--2431", "2 Midsummer 812", "in 3 months", "Day 1,200"
)
def dates(text):
    for calendar in (*READY_MADE.values(), EXAMPLE):
        with suppress(Refusal):
            day = read_date(calendar, text, 800_000)
            assert read_date(calendar, calendar.write(day), 1) == day


@target(LONGEST_QUERY, "O'Brien’s café", "山田さん 한국 ไทย", "ﬁne-Ærø ⚔")
def search_words(text):
    terms = words.terms_of(text)
    assert all(0 < len(term) <= words.LONGEST_TERM and "\0" not in term for term in terms)
    for word in words.wanted_in(text):
        words.places_of(word, words.composed(text).translate(words.FOLDING))


@target(
    100_000,
    "Name,Size,HP,AC,STR,Attack,To hit,Damage,Skills,Actions,Gear\n"
    'Newt,Large,2d8,"12 (hide)",9,Bite +4,3,1d6+2,Locks 2,Hop,2 Rope',
    "```statblock\nname: A\nextends: A\nhp: 3\nstats: [1,2,3,4,5,6]\nsaves:\n- dex: 2\n"
    'actions:\n- [Multiattack, "makes two bite attacks"]\n'
    '- name: Bite (Recharge 5-6)\n  desc: "+4 to hit, range 5 ft. Hit: 4 (1d6) damage, or 2 damage if wet. '
    'DC 9 Con save or be prone"\n```',
    '[{"name":"A","hit_points":3,"armor_class":[{"value":9}],"speed":{"walk":"5"},"actions":[{"name":"B","attack_bonus":1,'
    '"dc":{"dc_type":"WIS","dc_value":9},"usage":{"type":"per day","times":2},"damage":[{"damage_dice":"1d4"}]}]}]',
    '{"format":"tablekeep-creatures","version":1,"game":"freeform","creatures":[{"name":"A","sheet":{"version":1,"money":2}}]}',
)
def creatures(text):
    for found in read_files([File("creatures", text.encode())], lambda origin: D20).found:
        creature = found.creature
        assert b"\0" not in (creature.name + creature.notes + creature.gm_notes).encode()
        assert type(creature.sheet).load(creature.sheet.stored()) == creature.sheet
        assert brief_of(D20, creature).hit_points is not None
        note_of(D20, creature, "")
