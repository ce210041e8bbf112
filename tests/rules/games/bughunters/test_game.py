from dataclasses import replace

import pytest

from rules.dice import Scripted, SeededDice
from rules.games.bughunters.data import AREAS
from rules.games.bughunters.game import GAME
from rules.games.bughunters.mechanics.skills import unlearnt
from rules.games.bughunters.rows import AreaRow
from rules.games.bughunters.sheet import Area, Trooper
from rules.inputs import Values
from rules.moves import Situation, Turn
from rules.procedures import run
from rules.refusal import Refusal
from rules.sheets import Entry, Item
from tests.rules.games.bughunters.squad import BOOK, foe, play, situation, tracks, trooper

OPPONENTS = [option.id for option in GAME.combat.opponents(BOOK)]


def sketched(**entered):
    return GAME.combat.sketch(BOOK, Values.of(GAME.combat.sketch_inputs(BOOK), entered))


def make_every_offered_move(sheet):
    made = set()
    for move in GAME.moves:
        for offer in move.offers(BOOK, sheet):
            named = any(each.name == "language" for each in move.inputs(BOOK, sheet, offer.subject))
            scene = situation(
                move.slug,
                sheet.model_copy(deep=True),
                offer.subject,
                targets=[foe("e-suit", at=1)] if move.aim(BOOK, sheet, offer.subject) else [],
                turn=Turn(1),
                **({"language": "Urdu"} if named else {}),
            )
            move.forecast(scene)
            assert run(move.play(scene), SeededDice(offer.subject)).title
            for actor in (scene.actor, *scene.targets):
                assert Trooper.load(actor.sheet.stored()) == actor.sheet
            made.add(move.slug)
    return made


def test_the_tables_name_only_rows_that_exist():
    assert BOOK.faults() == {}


def test_a_trooper_with_everything_can_make_every_move():
    sheet = trooper(areas={"linguistics": 20, "combat-hand-to-hand-non-lethal": 20}, ap=9, conditions=["prone"])
    sheet.gear = [*GAME.stock(BOOK, "gear"), Item(id="lucky-coin", name="Lucky coin")]
    assert make_every_offered_move(sheet) == {move.slug for move in GAME.moves}


@pytest.mark.parametrize("opponent", OPPONENTS)
def test_every_opponent_is_trained_in_its_attacks_and_breaks_no_rule(opponent):
    sheet = GAME.combat.opponent(BOOK, opponent)
    assert "attack" in make_every_offered_move(sheet)
    assert min(line.steep for line in GAME.layout(BOOK, sheet).weapons) >= 25
    assert GAME.broken_rules(BOOK, sheet) == []


def test_a_sketch_fights_with_the_figures_given():
    sheet = sketched(physical=20, steep=55, armour=2, damage="1d8+1")
    assert play("attack", sheet, "own-attack", targets=[foe()], dice=[55, 7]).held == {"foe": "8 damage"}
    play("damage", sheet, amount=21, armour="close")
    assert tracks(sheet)[0] == 1


def test_a_sketch_with_unreadable_dice_is_refused_at_the_field():
    with pytest.raises(Refusal) as refused:
        sketched(damage="lots")
    assert refused.value.field == "damage"


def test_initiative_is_a_d10_less_armour_penalties():
    scene = Situation(BOOK, foe("body-armour", "plated-high-g-exoskeleton"))
    assert run(GAME.combat.initiative(scene), Scripted(8)) == (5, 65)


def test_a_blank_sheet_breaks_no_rule_until_it_is_edited_out_of_bounds():
    sheet = GAME.blank(BOOK)
    assert GAME.broken_rules(BOOK, sheet) == []
    sheet.mental.score = 76
    sheet.law_specialties = [Entry(id="tax", name="Tax")]
    assert GAME.broken_rules(BOOK, sheet) == [
        "Mental is 76; a TRAIT starts from 25 to 75.",
        "The TRAITS come to 176, not 150.",
        "Law specialties: 1 chosen, and the STEEP allows 0.",
    ]


def test_rolls_can_name_an_area_by_its_ending():
    values = GAME.dice_values(BOOK, trooper(wounds=5))
    assert (values["Small Arms"], values["Weapons, Small Arms"], values["Physical"]) == (62, 62, 60)


def test_the_text_gives_tiers_and_loaded_weapons():
    text = GAME.as_text(BOOK, trooper("assault-rifle", areas={"piloting": 26}))
    assert "Piloting 26 (Aerospace)" in text
    assert "Assault Rifle 62: 2D6; 5 a turn; 150 yards; 200 of 200 rounds" in text


def test_areas_named_in_another_script_are_told_apart():
    rows = tuple(AreaRow(id=f"row-{place}", name=name, trait="mental") for place, name in enumerate(["Химия", "Право"]))
    book = BOOK.with_table(replace(AREAS.default, rows=rows))
    sheet = Trooper(areas=[Area(id="typed", name="химия", steep=40)])
    assert [row.name for row in unlearnt(book, sheet)] == ["Право"]
