import pytest

from rules.dice import Scripted
from rules.games.underworld.creation.ageing import grow_older
from rules.games.underworld.creation.careers import civilian_term, serve, serve_term, serve_year, settle_area
from rules.games.underworld.creation.life import LifeEnded
from rules.games.underworld.creation.mustering import NO_WEAPON, buy_a_weapon, muster_out
from rules.games.underworld.game import GAME
from rules.procedures import Record, autopilot, replay
from tests.rules.games.underworld.crew import BOOK, FAIL, PASS, crook, live, member

QUIET_YEAR = (3, 4, *PASS, *FAIL, *FAIL)
RECRUIT = (*(3, 4) * 6, *PASS, 1, 1)


def test_a_career_of_one_term_reads_back_as_a_timeline():
    answers = {"youth.path": "street", "term.1.reenlist": "muster-out", "muster.1.table": "cash", "name": "Kesh"}
    answers["muster.purchase"] = NO_WEAPON
    made = live(GAME.create(BOOK), *RECRUIT, 1, *QUIET_YEAR * 3, 3, 200, answers=answers).result
    sheet = made.sheet
    assert [(year.age, year.name) for year in sheet.career] == [
        (18, "Initial training"),
        *((age, "Larceny") for age in (19, 20, 21)),
        (22, "Mustered out"),
    ]
    assert [str(skill) for skill in sheet.skills] == ["Streetwise-1", "Intrusion-1"]
    assert (made.name, sheet.money, sheet.anniversary) == ("Kesh", 10_000, 200)


def test_a_dropouts_first_term_is_three_years_and_later_ones_four():
    life = member(terms=0, age=19)
    life.first_term_years = 3
    answers = {"term.1.reenlist": "reenlist"}
    live(serve(life), 1, *QUIET_YEAR * 2, 5, *QUIET_YEAR * 4, answers=answers, until="term.2.reenlist")
    assert (life.sheet.age, life.sheet.career[-1].setting) == (26, "Independent, Off-planet")


@pytest.mark.parametrize(("die", "area"), [(1, "prison"), (2, "on-planet"), (6, "off-planet")])
def test_a_die_picks_each_later_terms_area(die, area):
    life = member()
    live(settle_area(life, "area"), die)
    assert life.area == area


def test_a_sentence_covers_the_next_term_and_no_more():
    life = member(terms=2)
    life.imprisoned_through = 3
    live(serve_term(life), *QUIET_YEAR * 4)
    assert life.sheet.career[-1].setting == "Independent, Prison"
    live(serve_term(life), until="term.4.area")


def test_a_transfer_brings_a_new_area_and_a_new_assignment_in_the_same_year():
    life = member("gang")
    live(serve_year(life), 1, 2, 5, 6, *QUIET_YEAR)
    assert (life.sheet.career[-1].name, life.sheet.career[-1].setting) == ("Smuggling", "Independent, Off-planet")


def test_a_transfer_in_the_first_term_stays_on_planet():
    life = member("gang", terms=1)
    assert "y.area" not in live(serve_year(life), 1, 2, 5, *QUIET_YEAR).rolls


def test_a_discharge_ends_the_career_in_mid_term():
    life = member(terms=1, age=22)
    live(serve(life), 2, 3, 4, *FAIL, 4)
    assert (life.sheet.age, life.sheet.terms) == (23, 2)


def test_a_discharge_of_six_brings_one_civilian_term():
    life = member(terms=1, age=22)
    live(serve(life), 2, 3, 4, *FAIL, 6, 1, 2, answers={"civilian.career": "merchant"})
    assert (life.sheet.age, [str(skill) for skill in life.sheet.skills]) == (27, ["Broker-1", "Steward-1"])


def test_points_on_every_table_reach_the_civilian_terms_skills():
    life = member(brownie_points=3, book=GAME.rulebook(options={"points_on_tables": True}))
    live(civilian_term(life), 4, 6, answers={"civilian.career": "merchant", "civilian.skill.1.points": "spend-2"})
    assert ([str(skill) for skill in life.sheet.skills], life.sheet.brownie_points) == (["Liaison-2"], 1)


def test_a_civilian_career_has_its_requirements():
    assert live(civilian_term(member(profile="555555")), until="civilian.career").offered == ["belter"]


@pytest.mark.parametrize(
    ("age", "faces", "profile"),
    [
        (33, (), "777777"),
        (34, (4, 4, 3, 4, 3, 4), "776777"),
        (50, (4, 4, 4, 4, 4, 5), "677777"),
        (66, FAIL * 4, "555677"),
    ],
)
def test_ageing(age, faces, profile):
    life = member(age=age)
    live(grow_older(life), *faces)
    assert life.sheet.characteristics.profile == profile


def test_a_characteristic_at_nought_returns_to_one_on_eight_or_kills():
    life = member(profile="177777", age=34)
    live(grow_older(life), *FAIL, 4, 4, *PASS, *PASS)
    assert life.sheet.characteristics.strength == 1
    with pytest.raises(LifeEnded, match="Dead at 34"):
        live(grow_older(life), *FAIL, 3, 4)


def test_lost_intelligence_takes_a_skill_level_that_no_longer_fits():
    life = member(profile="777227", age=66, skills={"handgun": 3, "pilot": 1})
    live(grow_older(life), *PASS * 3, *FAIL, answers={"y.forget.1": "handgun"})
    assert life.sheet.level("handgun") == 2


def test_five_terms_give_five_rolls_and_a_fourth_on_cash_is_refused():
    cash = {f"muster.{number}.table": "cash" for number in range(1, 6)}
    lived = live(muster_out(member(terms=5)), 3, 5, 6, answers=cash, until="muster.4.table")
    assert (lived.offered, lived.progress.reopened) == (["benefit"], "You have had all 3 rolls for cash.")
    life = member(terms=5)
    live(muster_out(life), 3, 5, 6, 1, 2, 9, answers=cash | {"muster.4.table": "benefit", "muster.5.table": "benefit"})
    sheet = life.sheet
    assert (sheet.money, sheet.gear[0].name, sheet.characteristics.social_standing) == (160_000, "Low Passage", 8)


def test_gambling_adds_one_to_a_cash_roll():
    life = member(terms=1, skills={"gambling": 1})
    live(muster_out(life), 2, 9, answers={"muster.1.table": "cash"})
    assert life.sheet.money == 10_000


def test_a_weapon_is_chosen_passages_stack_and_a_membership_does_not():
    life = member(terms=5)
    answers = {f"muster.{number}.table": "benefit" for number in range(1, 6)} | {"muster.1.weapon": "revolver"}
    live(muster_out(life), 3, 5, 5, 6, 6, 9, answers=answers)
    held = [(item.id, item.quantity, item.charges) for item in life.sheet.gear]
    assert held == [("revolver", 1, 6), ("high-passage", 2, None), ("travellers-aid", 1, None)]


@pytest.mark.parametrize(
    ("skills", "money", "bought", "left"),
    [
        ({}, 10_000, "revolver", 9_850),
        ({"handgun": 1, "large-blade": 2}, 10_000, "cutlass", 9_900),
        ({"laser-weapons": 1}, 20, "knife", 10),
    ],
)
def test_an_unarmed_character_left_to_us_buys_what_suits_them_without_a_die(skills, money, bought, left):
    life = member(skills=skills, money=money)
    replay(buy_a_weapon(life), Record(), autopilot(Scripted()))
    assert ([item.id for item in life.sheet.gear], life.sheet.money) == ([bought], left)


def test_the_armed_and_the_penniless_are_not_asked_to_buy():
    armed, penniless = member(money=10_000), member(money=0)
    armed.sheet.gear = crook("777777", "knife").gear
    assert live(buy_a_weapon(armed)).progress.trail == live(buy_a_weapon(penniless)).progress.trail == []
