import pytest

from rules.games.underground.data import DIFFICULTIES
from rules.games.underground.mechanics import odds
from rules.games.underground.mechanics.skills import ability, named
from tests.rules.games.underground.veterans import BOOK, LOSE, TIE, WIN, foe, forecast, lead, offered, play, veteran


def test_the_ten_difficulties_have_their_exact_odds():
    chances = [forecast("check", veteran(), "str", difficulty=row.id).chance for row in BOOK[DIFFICULTIES]]
    expected = ["70.27", "59.08", "46.90", "35.08", "29.73", "24.76", "8.85", "3.21", "1.55", "0.25"]
    assert [f"{float(chance) * 100:.2f}" for chance in chances] == expected


@pytest.mark.parametrize("edge", [-400, -9, 0, 12, 400])
def test_the_chances_of_the_grades_come_to_one_and_agree_with_passing(edge):
    chances = odds.grade_chances(BOOK, edge)
    assert (sum(chances), sum(chances[1:])) == (1, odds.chance_to_pass(edge))


def test_doubles_roll_on_and_earn_an_actor_karma():
    sheet = veteran()
    played = play("check", sheet, "str", dice=(5, 5, 6, 6, 7, 7, 9, 2, 1, 2))
    assert (played.told, sheet.karma) == ("47 against 3: passed.", 1)


def test_only_an_actors_own_dice_earn_karma():
    sheet, other = veteran(STR=20), foe()
    play("contest", sheet, targets=[other], dice=(10, 9, 10, 10, 5, 6))
    assert (sheet.karma, other.sheet.karma) == (0, 0)


def test_strength_8_breaks_a_door_of_resilience_4():
    played = play("contest", veteran(STR=8), targets=[foe(RES=4)], ours="str", theirs="res", dice=(8, 6, 4, 4, 3, 1))
    assert played.told == "22 against 16: passed."


def test_a_tie_fails():
    assert play("check", veteran(), "dex", dice=TIE).outcome.verdict == "Failed"


@pytest.mark.parametrize(("by", "grade"), list(zip([0, 1, 3, 4, 7, 8, 10, 11], "FDDCCBBA", strict=True)))
def test_the_margin_gives_the_grade(by, grade):
    assert play("check", veteran(), "int", graded=True, dice=lead(by)).outcome.verdict == f"Grade {grade}"


def test_a_resisters_karma_turns_a_b_into_a_c():
    other = foe(karma=1)
    played = play(
        "contest", veteran(), targets=[other], graded=True, dice=lead(10), answers={"contest.karma.lower": "1"}
    )
    assert (played.outcome.verdict, other.sheet.karma) == ("Grade C", 0)


def test_karma_is_cancelled_point_for_point():
    sheet, other = veteran(karma=3), foe(karma=1)
    answers = {"contest.karma.raise": "3", "contest.karma.lower": "1"}
    played = play("contest", sheet, targets=[other], graded=True, dice=LOSE, answers=answers)
    assert (played.outcome.verdict, played.asked) == ("Grade C", [("me", "raise"), ("foe", "lower")])
    assert (sheet.karma, other.sheet.karma) == (0, 0)


def test_an_actor_may_cancel_a_resisters_karma():
    answers = {"contest.karma.lower": "1", "contest.karma.cancel": "1"}
    played = play("contest", veteran(karma=1), targets=[foe(karma=1)], dice=WIN, answers=answers)
    assert (played.outcome.verdict, played.asked) == ("Passed", [("foe", "lower"), ("me", "cancel")])


def test_nobody_is_asked_unless_karma_could_matter():
    assert play("check", veteran(karma=2), "str", dice=WIN).asked == []
    assert play("contest", veteran(), targets=[foe(karma=2)], dice=LOSE).asked == []


def test_wounds_and_psychoses_raise_the_difficulty_by_themselves():
    sheet = veteran(wounds=2, powers={"telepathy": 5}, conditions=["episode"])
    assert forecast("check", sheet, "int").working == "INT 0 against Average Difficulty 0 +2 MW +4 Schizophrenia"


def test_a_standard_forecast_gives_each_grade():
    working = forecast("check", veteran(), "int", graded=True).working
    assert [part.split()[0] for part in working.partition(": ")[2].split(" · ")] == list("ABCDF")


def test_a_specialist_is_unskilled_in_the_rest_of_the_skill():
    sheet = veteran(DEX=3, skills={"gun-combat": 2})
    sheet.skills[0].specialties, sheet.skills[0].focus = named(["Pistol"]), 2
    assert [ability(BOOK, sheet, f"gun-combat.{each}").rating.value for each in ("pistol", "rifle-smg")] == [7, 0]


def test_only_some_skills_can_be_tried_unskilled():
    assert {"charm", "medicine.first-aid"} <= set(offered("check", veteran()))
    assert not {"martial-arts", "medicine.surgery"} & set(offered("check", veteran()))
    assert "without training" in play("check", veteran(), "medicine.surgery").outcome.title
