from dataclasses import replace

import pytest

from rules.dice import Scripted, SeededDice
from rules.game import Lost
from rules.games.underground.data import ARCHETYPES, ENHANCEMENTS, TABLES, WEAPONS
from rules.games.underground.game import GAME
from rules.games.underground.mechanics.enhancements import cost
from rules.games.underground.mechanics.medication import due
from rules.games.underground.mechanics.skills import boost, focus_for, psychosis, tolerance
from rules.games.underground.vocabulary import Variant
from rules.procedures import Record, autopilot, replay
from rules.simulation.generation import generate
from tests.rules.games.underground.veterans import BOOK, lead

BOOSTS = ["boosted-strength", "boosted-speed", "boosted-resilience"]
CHOICES = {
    "archetype": "vigilante",
    "surgeon": "good-surgeon",
    "counselor": "good-counselor",
    "split": {"recruiting": 83, "design": 100},
    "traits": ["curious", "reckless"],
    "codes": ["never-kill"],
    "attributes": {"str": 3, "dex": 6, "spd": 0, "res": 0, "int": 0, "will": 4, "aura": 0},
    "skills": ["gun-combat"],
    "levels": {"gun-combat": 6},
    "specialties": ["gun-combat.pistol"],
    "enhancements": BOOSTS,
    "units": dict.fromkeys(BOOSTS, 9),
    "diagnosis": True,
    "years": "0",
    "gear": ["lithium"],
    "name": "Tess",
}
# A surgeon of 9 starts 5 ahead; a counselor of 9 starts level.
SURGERY_A_D_F, RECONDITIONING_D_C_C = (*lead(6), *lead(-3), *lead(-5)), (*lead(1), *lead(4), *lead(7))
EXAMPLE = (*SURGERY_A_D_F, *RECONDITIONING_D_C_C)


def made(dice=(), **changed):
    return replay(GAME.create(BOOK), Record(answers=CHOICES | changed), autopilot(Scripted(*dice), decide=False))


def waiting_at(key, **changed):
    return replay(GAME.create(BOOK), Record(answers=CHOICES | changed), until=key).waiting


def test_there_are_43_enhancements():
    assert len(BOOK[ENHANCEMENTS].rows) == 43


def test_base_5_at_potency_2_and_12_units_costs_25():
    sense = BOOK[ENHANCEMENTS]["danger-sense"]
    assert [cost(BOOK, sense, 12, each) for each in Variant] == [25, 32, 18]
    assert cost(BOOK, BOOK[ENHANCEMENTS]["boosted-strength"], 35) == 5 + 67 + 5 * 4


def test_the_books_three_boosts():
    assert waiting_at("units").cost(CHOICES["units"]) == 45
    sheet = made(EXAMPLE).result.sheet
    assert [(each.units, each.stress) for each in sheet.enhancements] == [(12, 3), (9, 1), (7, 0)]
    assert (tolerance(sheet).value, psychosis(BOOK, sheet).name) == (6, "Homicidal Mania")
    assert (sheet.money, sheet.karma, sheet.skills[0].focus) == (107_000 - 250, 1, 2)


def test_boosts_and_specialties_follow_their_steps():
    assert [boost(BOOK, units) for units in (1, 4, 5, 12, 13, 16, 20, 21, 35)] == [1, 1, 2, 3, 4, 5, 6, 7, 21]
    assert [focus_for(*each) for each in ((1, 3), (2, 3), (3, 3), (1, 2), (2, 2), (0, 3))] == [2, 1, 0, 1, 0, 0]


def test_traits_and_codes_add_recruitment_points():
    assert waiting_at("attributes").points == 83 + 3 + 5 + 10


@pytest.mark.parametrize(
    ("changed", "reason"),
    [
        ({"attributes": dict.fromkeys(CHOICES["attributes"], 6)}, "at most 101 points; these come to 168"),
        ({"attributes": CHOICES["attributes"] | {"str": 7}}, "STR must be from 0 to 6"),
        ({"levels": {"gun-combat": 7}}, "Gun Combat must be from 0 to 6"),
        ({"units": CHOICES["units"] | {"boosted-speed": 12}}, "Boosted Speed must be from 1 to 11"),
        ({"units": CHOICES["units"] | {"boosted-strength": 35}}, "at most 100 points"),
        ({"enhancements": ["telepathy"], "variants": ["telepathy.bonus", "telepathy.limitation"]}, "only one"),
    ],
)
def test_overspending_or_passing_a_cap_is_refused_with_the_limit(changed, reason):
    assert reason in made(**changed).reopened


def test_a_better_counselor_raises_the_likely_tolerance():
    def load(counselor, design):
        prompt = waiting_at("units", counselor=counselor, split={"recruiting": 83, "design": design})
        return prompt.slots[0].notch(20).load

    assert 3 < load("best-counselor", 60) < load("good-counselor", 100) < 5


def test_a_recruit_whose_tolerance_falls_below_0_is_lost():
    units = {"boosted-strength": 24, "boosted-speed": 11, "boosted-resilience": 16}
    assert isinstance(made((*lead(6) * 3, *lead(0) * 3), units=units).result, Lost)


def test_double_ones_in_surgery_grow_another_enhancement():
    dice = (1, 1, 1, 2, 10, 9, 1, *lead(0))
    sheet = made(dice, enhancements=BOOSTS[:1], units={BOOSTS[0]: 9}).result.sheet
    assert [(each.name, each.units) for each in sheet.enhancements] == [("Boosted Speed", 7)]


def test_a_year_of_service_can_bring_all_five_things():
    eventful, quiet = (7, 6, 6, 6, 1, 8, 8, 10, 7, 7, 9, 8, 1), (1, 2) * 5
    sheet = made((*EXAMPLE, *eventful, *quiet * 3), years="4", **{"trigger.1": "Rain"}).result.sheet
    assert [each.name for each in sheet.record] == ["Campaign ribbon", "Trophy: a payroll satchel", "Shrapnel"]
    assert (sheet.rank, sheet.triggers[0].name, sheet.attributes.resilience) == ("Corporal", "Rain", -1)
    assert sheet.money == 107_000 + 1_500 + 5_000 - 250


@pytest.mark.parametrize("archetype", BOOK[ARCHETYPES].rows, ids=lambda row: row.id)
def test_a_veteran_decided_for_us_suits_the_archetype(archetype):
    record = Record(answers={"archetype": archetype.id})
    sheet = replay(GAME.create(BOOK), record, autopilot(SeededDice(archetype.id))).result.sheet
    assert {each.id for each in sheet.skills} <= set(archetype.skills)
    assert len(sheet.skills) >= 4
    assert sheet.attributes[archetype.attributes[0]] >= 4
    assert tolerance(sheet).value >= 3
    assert sheet.carried(WEAPONS)
    assert due(BOOK, sheet)


def test_a_sheet_outlives_the_rows_that_it_was_made_from():
    sheet = generate(BOOK, SeededDice(1)).sheet
    bare = {each.slug: replace(each.default, rows=each.default.rows[-1:]) for each in TABLES if each.open_ended}
    book = GAME.rulebook(replaced=bare)
    assert [each.name for each in GAME.layout(book, sheet).enhancements] == [each.name for each in sheet.enhancements]
    assert GAME.summary(book, sheet).state == "unhurt"
    assert GAME.move("attack").offers(book, sheet) == GAME.move("attack").offers(BOOK, sheet)


def answered(**changed):
    """The example's record, with each answer given as the wizard gives it."""

    def fill(prompt, record):
        throw(prompt, record) if prompt.kind == "roll" else record.answer(prompt, CHOICES[prompt.key])

    record, throw = Record(), autopilot(Scripted(*EXAMPLE))
    replay(GAME.create(BOOK), record, fill)
    record.answers |= changed
    return record


def test_other_enhancements_bring_the_gear_back_with_their_own_medication_ticked():
    boosts = ["boosted-intellect", *BOOSTS[1:]]
    record = answered(enhancements=boosts, units={**dict.fromkeys(boosts, 1), "boosted-intellect": 15})
    record.answers["gear"] = ["lithium", "knife"]
    dice = SeededDice(1)
    progress = replay(GAME.create(BOOK), record, autopilot(dice, decide=False))
    drug = psychosis(BOOK, progress.stage.sheet).drug
    assert (progress.waiting.key, record.previous(progress.waiting)) == ("gear", ["knife", drug])
    assert progress.reopened == f"Now ticked for you: {drug.capitalize()}. No longer ticked: Lithium."


def test_points_freed_by_an_earlier_change_are_offered_again_and_not_lost():
    progress = replay(GAME.create(BOOK), answered(split={"recruiting": 93, "design": 90}))
    assert (progress.waiting.key, "points to spend here, and had" in progress.reopened) == ("attributes", True)
