"""The game under tables that a GM has replaced."""

import pytest

from rules.dice import SeededDice, roll
from rules.games.underworld import data
from rules.games.underworld.creation.careers import serve_year
from rules.games.underworld.creation.learning import gain
from rules.games.underworld.creation.youth import attend_college
from rules.games.underworld.data import ASSIGNMENTS, CASCADES, FIGURES, SKILLS, WEAPONS
from rules.games.underworld.game import GAME
from rules.simulation.generation import generate
from tests.rules.games.underworld.crew import BOOK, PASS, crook, house_ruled, live, member, play

ALWAYS = {"low": 1, "high": 12}
ENDLESS_TRANSFERS = {**ALWAYS, "on_planet": "transfer", "off_planet": "transfer", "prison": "transfer"}
ODD_TABLES = [
    (ASSIGNMENTS, ENDLESS_TRANSFERS),
    (ASSIGNMENTS, {**ALWAYS, **dict.fromkeys(["on_planet", "off_planet", "prison"], "special-duty")}),
    (data.AREA, {**ALWAYS, "area": "prison"}),
    (data.RANKS, {"name": "Soldier"}),
    (data.RANKS, {"name": "Don", "made": True}),
    (data.AGEING, {"low": 18, "high": 20, "intelligence_loss": 3, "intelligence_save": 6}),
    (data.BENEFITS, {**ALWAYS, "benefit": "vice", "weapon": True}),
    (data.BENEFITS, {**ALWAYS, "benefit": "cloth"}),
    (data.DISCHARGE, {**ALWAYS, "fate": "civilian-term"}),
    (data.MODIFIERS, {"throw": "survival", "asset": "streetwise", "bonus": -3}),
]


@pytest.mark.parametrize(("table", "row"), ODD_TABLES, ids=[table.slug for table, _ in ODD_TABLES])
def test_a_table_of_one_odd_row_still_makes_characters_within_the_rules(table, row):
    book, dice = house_ruled(table, row, optional_survival=True, points_on_tables=True), SeededDice(table.slug)
    for sheet in (generate(book, dice).sheet for _ in range(8)):
        assert GAME.sheet_type.load(sheet.stored()) == sheet
        assert GAME.broken_rules(book, sheet) == []


def test_endless_transfers_use_up_the_year():
    life = member(terms=1, book=house_ruled(ASSIGNMENTS, ENDLESS_TRANSFERS))
    live(serve_year(life), *(*PASS, 5) * 4)
    assert life.sheet.career[-1].name == "Between employers"


def test_cascades_that_run_in_a_circle_offer_each_skill_once():
    circle = [
        {"id": "this", "name": "This", "choices": ["that", "pilot"]},
        {"id": "that", "name": "That", "choices": ["this", "that", "pilot", "legal"]},
    ]
    life = member(book=house_ruled(CASCADES, *(row.model_dump() for row in CASCADES.default), *circle))
    assert live(gain(life, "skill", "this"), until="y.skill.choice").offered == ["pilot", "legal"]


def test_a_weapon_struck_from_the_table_still_fires():
    book = house_ruled(WEAPONS, *(row.model_dump() for row in WEAPONS.default if row.id != "foil"))
    sheet = crook("777777", "foil", skills={"foil": 1})
    assert play("attack", sheet, "foil", 2, 3, 2, target=crook(), book=book).effects[-1].label == "5 damage"


def with_figures(figures):
    rows = (row.model_dump() | {"value": figures.get(row.id, row.value)} for row in FIGURES.default)
    return house_ruled(FIGURES, *rows)


@pytest.mark.parametrize(("faces", "damage"), [((2, 3), "4 damage"), ((2, 4), "9 damage")])
def test_a_campaign_sets_the_limit_on_modifiers_and_what_is_exceptional(faces, damage):
    book = with_figures({"most-modifier": 10, "exceptional-margin": 9, "exceptional-damage": 5})
    sheet = crook("777777", "foil", skills={"foil": 1})
    played = play("attack", sheet, "foil", *faces, 1, target=crook(), book=book, modifier=12)
    assert (played.rolls["task"].dice, played.effects[-1].label) == ("2d6+10", damage)


def test_a_campaign_sets_what_first_aid_heals():
    patient, book = crook(damage=6), with_figures({"first-aid-dice": 2})
    play("first-aid", crook(skills={"medical": 1}), "", *PASS, 1, 2, target=patient, book=book)
    assert patient.damage == 2


def test_a_campaign_sets_the_length_of_college_and_the_worth_of_honours():
    life = member(book=with_figures({"college-years": 3, "honours-education": 12}))
    live(attend_college(life), *PASS, *PASS, 1, *PASS)
    assert (life.sheet.age, life.sheet.characteristics.education) == (21, 12)


def test_every_skill_can_be_named_in_a_roll():
    values = GAME.dice_values(BOOK, crook(skills={row.id: 2 for row in BOOK[SKILLS]}))
    assert {roll(f"@{{{row.name}}}", SeededDice(1), values).total for row in BOOK[SKILLS]} == {2}
