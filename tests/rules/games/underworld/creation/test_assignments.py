from contextlib import suppress

import pytest

from rules.dice import SeededDice
from rules.games.underworld.creation.assignments import resolve_assignment, resolve_duty, special_duty
from rules.games.underworld.creation.learning import gain, learn_on_the_job
from rules.games.underworld.creation.life import LifeEnded
from rules.games.underworld.creation.survival import survive
from rules.games.underworld.data import ASSIGNMENT_RESOLUTION, SPECIAL_DUTY_RESOLUTION
from rules.games.underworld.game import GAME
from rules.games.underworld.mechanics.options import POINTS_ON_TABLES
from rules.procedures import Record, autopilot, replay
from tests.rules.games.underworld.crew import BOOK, FAIL, PASS, live, member

SMUGGLING = BOOK[ASSIGNMENT_RESOLUTION]["smuggling"]
DUTIES = BOOK[SPECIAL_DUTY_RESOLUTION]
MERCIFUL = GAME.rulebook(options={"optional_survival": True})


def skills(life):
    return sorted(map(str, life.sheet.skills))


@pytest.mark.parametrize(("table", "skill"), [("organisation", "Bribery-1"), ("area", "Streetwise-1")])
def test_a_good_year_brings_promotion_a_connection_and_a_skill_from_the_chosen_table(table, skill):
    life = member("syndicate")
    lived = live(resolve_assignment(life, SMUGGLING), *PASS * 4, 1, answers={"y.skill.table": table})
    assert list(lived.rolls) == ["y.survival", "y.promotion", "y.connection", "y.skill", "y.skill.roll"]
    assert (life.sheet.rank, life.sheet.brownie_points, skills(life)) == ("Runner", 1, [skill])
    assert life.sheet.connections[0].met == "Smuggling, On-planet, at 18"


@pytest.mark.parametrize("assignment", BOOK[ASSIGNMENT_RESOLUTION].rows, ids=lambda row: row.id)
def test_every_assignment_can_be_survived_with_nothing_to_show(assignment):
    life = member("syndicate")
    lived = live(resolve_assignment(life, assignment), *PASS, *FAIL * (3 if assignment.promotion else 2))
    assert all(roll.target and roll.chance for roll in lived.rolls.values())
    assert (life.sheet.career[-1].name, skills(life), life.discharge) == (assignment.name, [], None)


@pytest.mark.parametrize(("die", "fate"), [(2, "muster-out"), (5, "muster-out"), (6, "civilian-term")])
def test_failed_survival_ends_the_year_in_a_discharge(die, fate):
    life = member()
    live(resolve_assignment(life, SMUGGLING), *FAIL, die)
    assert life.discharge == fate


def test_a_discharge_of_one_ends_the_character_unless_a_point_is_spent():
    with pytest.raises(LifeEnded):
        live(survive(member(), 5), *FAIL, 1)
    life = member(brownie_points=1)
    live(survive(life, 5), *FAIL, 1, answers={"y.discharge.points": "spend-1"})
    assert (life.discharge, life.sheet.brownie_points) == ("muster-out", 0)


def test_the_optional_second_throw_leads_to_prison_or_to_a_discharge():
    life = member(book=MERCIFUL)
    live(resolve_assignment(life, SMUGGLING), *FAIL, *PASS)
    assert (life.area, life.imprisoned_through, life.discharge) == ("prison", 3, None)
    life = member(book=MERCIFUL)
    live(resolve_assignment(life, SMUGGLING), *FAIL, *FAIL, 3)
    assert life.discharge == "muster-out"


def test_points_are_offered_only_for_a_failure_that_they_can_turn():
    assert live(survive(member(brownie_points=9), 5), 2, 3).result is True
    assert live(survive(member(brownie_points=2), 5), *FAIL, 3).result is False
    assert live(survive(member(brownie_points=3), 5), *FAIL, until="y.survival.points").offered == ["spend-3", "keep"]
    life = member(brownie_points=4)
    assert live(survive(life, 5), *FAIL, answers={"y.survival.points": "spend-3"}).result is True
    assert life.sheet.brownie_points == 1


def test_a_campaign_may_allow_points_on_any_table():
    life = member(area="prison", brownie_points=2, book=GAME.rulebook(options={"points_on_tables": True}))
    assert live(special_duty(life), 1, until="y.duty.points").offered == ["spend-2", "keep"]


def test_special_duty_gives_a_connection_and_each_listed_skill_on_five():
    life = member("syndicate")
    live(special_duty(life), 1, 5, 4, 6, 1, answers={"y.duty.skill.2.points": "keep"})
    assert (skills(life), len(life.sheet.connections), life.sheet.rank) == (["Brawling-1", "Tactics-1"], 1, "Listener")


def test_solitary_gives_no_connection():
    life = member(area="prison")
    live(special_duty(life), 3, 5, 1, 1)
    assert (life.sheet.connections, life.sheet.characteristics.endurance) == ([], 8)


def test_an_informer_gains_surveillance_and_is_released():
    life = member(area="prison")
    life.imprisoned_through = 3
    live(special_duty(life), 1, answers={"y.informer": "inform"})
    assert (skills(life), life.area, life.imprisoned_through) == (["Surveillance-1"], "on-planet", 0)


def test_refusing_to_inform_means_hard_labor_and_a_penalty_on_one_survival_throw():
    life = member(area="prison")
    lived = live(special_duty(life), 1, *PASS, *FAIL, *FAIL, answers={"y.informer": "refuse"})
    assert (life.sheet.career[-1].name, lived.rolls["y.survival"].dice) == ("Hard Labor", "2d6-1")
    assert live(survive(life, 5), *PASS).rolls["y.survival"].dice == "2d6"


def test_murder_is_resolved_as_a_rogue_with_the_fourth_table_for_the_educated():
    life = member("syndicate", profile="777987")
    answers = {"y.duty.service.choice": "handgun", "y.duty.educated.choice": "medical"}
    lived = live(resolve_duty(life, DUTIES["murder"]), 2, 3, 2, 3, 3, 5, 1, 6, answers=answers)
    assert (lived.rolls["y.survival"].dice, lived.rolls["y.survival"].target) == ("2d6+2", "7+")
    assert (skills(life), len(life.sheet.connections)) == (["Handgun-1", "Medical-1"], 1)


def test_piracy_is_resolved_as_a_pirate_with_three_tables_for_the_rest():
    life = member(area="off-planet")
    live(special_duty(life), 4, 3, 3, *PASS, 1, 1, 5, answers={"y.duty.advanced.choice": "turret-weapons"})
    assert skills(life) == ["Turret Weapons-1"]


def test_a_killer_may_learn_nothing_or_be_discharged():
    life = member()
    live(resolve_duty(life, DUTIES["assassination"]), *PASS, 1, 2)
    assert (skills(life), len(life.sheet.connections)) == ([], 1)
    live(resolve_duty(life, DUTIES["murder"]), 2, 2, 2)
    assert (life.discharge, len(life.sheet.connections)) == ("muster-out", 1)


def test_a_cascade_within_a_cascade_is_one_choice():
    offered = live(gain(member(), "skill", "hand-combat"), until="y.skill.choice").offered
    assert offered[:4] == ["brawling", "endurance", "strength", "axe"]


def test_skill_levels_stop_at_intelligence_plus_education_but_characteristics_still_rise():
    life = member(profile="777227", skills={"handgun": 4})
    live(gain(life, "skill", "vice"))
    live(gain(life, "skill", "handgun"))
    assert skills(life) == ["Handgun-4"]
    assert live(gain(life, "skill", "hand-combat"), until="y.skill.choice").offered == ["endurance", "strength"]


def at_the_limit(**facts):
    return member(profile="F77227", skills={"bribery": 4}, brownie_points=9, **facts)


def test_at_the_limit_on_skills_no_points_are_asked_for_a_years_skill():
    life = at_the_limit()
    lived = live(resolve_assignment(life, SMUGGLING), *PASS, *PASS, *FAIL)
    assert (list(lived.rolls)[-1], life.sheet.brownie_points) == ("y.skill", 10)
    roomy = member(brownie_points=9)
    live(resolve_assignment(roomy, SMUGGLING), *PASS, *PASS, *FAIL, until="y.skill.points")


@pytest.mark.parametrize("duty", DUTIES.rows, ids=lambda row: row.id)
@pytest.mark.parametrize("seed", range(3))
def test_with_no_room_to_learn_a_duty_asks_no_points_for_its_skills(duty, seed):
    life = at_the_limit(book=GAME.rulebook(options={POINTS_ON_TABLES.name: True}))
    life.sheet.characteristics = life.sheet.characteristics.from_profile("FFFFFF")
    life.sheet.skills[0].level = 30
    with suppress(LifeEnded):
        progress = replay(resolve_duty(life, duty), Record(), autopilot(SeededDice(seed)))
        offers = [key for key in progress.decisions if key.endswith(".points")]
        assert [key for key in offers if "skill" in key or ".duty." in key] == []


def test_at_the_limit_points_on_a_table_buy_only_a_characteristic():
    life = at_the_limit(area="prison", book=GAME.rulebook(options={POINTS_ON_TABLES.name: True}))
    lived = live(learn_on_the_job(life), 2, answers={"y.skill.table": "area"}, until="y.skill.roll.points")
    assert lived.offered == ["spend-4", "keep"]
