import pytest

from rules.dice import Scripted, SeededDice
from rules.games.bughunters.data import VOCATIONS
from rules.games.bughunters.game import GAME
from rules.procedures import Record, autopilot, replay, run
from rules.refusal import Refusal
from rules.simulation.generation import generate
from tests.rules.games.bughunters.squad import (
    BOOK,
    HEAVY_ARMS,
    LOW_G,
    SMALL_ARMS,
    SPECIAL,
    item,
    steep,
    tracks,
)

GRUNT = {
    "traits": {"mental": 45, "physical": 65, "spiritual": 40},
    "background": "Teacher",
    "vocation": "grunt",
    "bonus.second": "mental",
    "bonus.physical": ["first-aid", "swimming", "maneuvering-low-g"],
    "bonus.mental": ["comm-gear", "piloting"],
    "bonus.spiritual": ["art"],
    "kit.grunt": ["machine-gun", "helmet-and-flak-vest", "body-armour", "frag-grenade"],
    "load.machine-gun": "machine-gun-heap",
    "name": "Vasko",
}


def made(**changes):
    return run(GAME.create(BOOK), Scripted(3), GRUNT | changes).sheet


def decided(answers):
    return replay(GAME.create(BOOK), Record(answers=answers), autopilot(SeededDice(1))).result.sheet


def test_a_grunt_starts_at_base_plus_half_the_trait():
    sheet = made()
    expected = {
        SMALL_ARMS: 62,
        HEAVY_ARMS: 57,
        "street-wise": 40,
        "military-science": 37,
        "combat-hand-to-hand-lethal": 52,
        "perception-mental": 42,
        "native-tongue-english": 42,
        "first-aid": 42,
        "art": 30,
    }
    assert sheet.sec == 4
    assert {area: steep(sheet, area) for area in expected} == expected


@pytest.mark.parametrize(("scores", "limit"), [((76, 37, 37), "from 25 to 75"), ((45, 64, 40), "exactly 150")])
def test_traits_outside_the_limits_are_refused_by_name(scores, limit):
    with pytest.raises(Refusal, match=limit):
        made(traits=dict(zip(GRUNT["traits"], scores, strict=True)))


def test_a_bonus_area_is_one_not_yet_held():
    with pytest.raises(Refusal, match="Choose one of the options"):
        made(**{"bonus.spiritual": ["street-wise"]})


def test_the_kit_comes_loaded_with_only_the_best_armour_worn():
    sheet = made()
    assert (item(sheet, "machine-gun").row["load"], item(sheet, "machine-gun").charges) == ("HEAP", 2000)
    assert (item(sheet, "body-armour").equipped, item(sheet, "helmet-and-flak-vest").equipped) == (True, False)


@pytest.mark.parametrize("vocation", [row.id for row in BOOK[VOCATIONS]])
def test_every_vocation_ends_with_nineteen_areas_a_kit_and_no_broken_rule(vocation):
    sheet = decided({"vocation": vocation})
    assert len(sheet.areas) == 3 + 10 + 6
    assert GAME.layout(BOOK, sheet).armour
    assert GAME.broken_rules(BOOK, sheet) == []


def test_the_scout_picks_a_gravity():
    assert steep(decided({"traits": GRUNT["traits"], "vocation": "scout", "training.scout-8": LOW_G}), LOW_G) == 47


def test_the_medics_latin_is_mental_and_cannot_be_taken_twice():
    languages = {"language": "latin", "language.again": "Welsh"}
    bonus = {"bonus.mental": ["foreign-language", "piloting", "comm-gear"]}
    sheet = decided({"traits": GRUNT["traits"], "vocation": "medic"} | bonus | languages)
    assert (steep(sheet, "foreign-language-latin"), steep(sheet, "foreign-language-welsh")) == (37, 32)


def test_law_brings_a_specialty_for_every_ten_steep_ticked_or_written():
    law = {"law": ["salvage-law", "treaty-law"], "law.3": "Lunar by-laws", "law.4": "Tax"}
    sheet = decided({"traits": GRUNT["traits"], "vocation": "protocol-officer"} | law)
    assert [each.name for each in sheet.law_specialties] == ["Salvage law", "Treaty law", "Lunar by-laws", "Tax"]


def test_special_skills_at_twenty_five_covers_one_mode():
    answers = {"traits": {"mental": 70, "physical": 30, "spiritual": 50}, "vocation": "pilot", "fire-mode": "autofire"}
    sheet = decided(answers | {"bonus.second": "spiritual", "bonus.physical": [SPECIAL]})
    lines = {line.id: line for block in GAME.layout(BOOK, sheet).traits for line in block.areas}
    assert (lines[SPECIAL].steep.value, lines[SPECIAL].note) == (25, "Autofire")


def test_deciding_for_someone_gives_a_vocation_of_their_best_trait():
    vocations = {row.name: row for row in BOOK[VOCATIONS]}
    sheets = [generate(BOOK, SeededDice(seed)).sheet for seed in range(50)]
    assert {sheet.vocation for sheet in sheets} == set(vocations)
    assert all(sheet.trait(vocations[sheet.vocation].trait).score == max(tracks(sheet)) for sheet in sheets)
