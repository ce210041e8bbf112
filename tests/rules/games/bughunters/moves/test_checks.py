from fractions import Fraction

import pytest

from rules.games.bughunters.game import GAME
from rules.games.bughunters.sheet import Area
from rules.refusal import Refusal
from tests.rules.games.bughunters.squad import (
    BOOK,
    HIGH_G,
    LOW_G,
    SMALL_ARMS,
    forecast,
    play,
    summary,
    trooper,
)


@pytest.mark.parametrize(
    ("difficulty", "chance"),
    [("easy", 95), ("moderate", 95), ("hard", 62), ("difficult", 31), ("very-difficult", 15), ("extreme", 6)],
)
def test_difficulty_multiplies_steep_rounding_down(difficulty, chance):
    assert forecast("check", trooper(), SMALL_ARMS, difficulty=difficulty).chance == Fraction(chance, 100)


@pytest.mark.parametrize(
    ("face", "verdict"),
    [(6, "Special success"), (7, "Success"), (62, "Success"), (63, "Failure"), (100, "Special failure")],
)
def test_a_check_is_one_roll_and_a_verdict(face, verdict):
    played = play("check", trooper(), SMALL_ARMS, dice=[face])
    assert (played.outcome.verdict, len(played.trail), played.effects) == (verdict, 1, [])


def test_ninety_six_always_fails():
    assert play("check", trooper(), SMALL_ARMS, difficulty="easy", dice=[96]).outcome.verdict == "Failure"


@pytest.mark.parametrize(("maneuvering", "chance"), [(0, "31%"), (40, "40%"), (70, "62%")])
def test_low_g_holds_a_physical_area_to_maneuvering_or_halves_it(maneuvering, chance):
    assert forecast("check", trooper(areas={LOW_G: maneuvering}), SMALL_ARMS, gravity="low").figure == chance


def test_low_g_leaves_other_areas_alone():
    assert forecast("check", trooper(), "street-wise", gravity="low").figure == "40%"


def test_failing_the_high_g_check_hurts_and_dazes_before_the_check_itself():
    sheet = trooper()
    played = play("check", sheet, SMALL_ARMS, gravity="high", dice=[58, 4, 32])
    assert (played.rolls[-1].target, played.outcome.verdict) == ("31 or less", "Failure")
    assert (sheet.physical.damage, summary(sheet).statuses) == (4, ("Dazed",))


def test_the_high_g_forecast_weighs_both_ways_that_the_first_check_can_go():
    assert forecast("check", trooper(), SMALL_ARMS, gravity="high").chance == Fraction(57 * 62 + 43 * 31, 100 * 100)


def test_high_g_strain_can_finish_the_badly_wounded():
    assert play("check", trooper(wounds=63), SMALL_ARMS, gravity="high", dice=[90, 2]).outcome.verdict == "Collapses"


def test_maneuvering_in_high_g_is_rolled_once():
    sheet = trooper()
    play("check", sheet, HIGH_G, gravity="high", dice=[90, 3])
    assert sheet.physical.damage == 3


def test_the_gm_can_ask_anyone_for_anything_and_the_untrained_are_told_so():
    check = GAME.move("check")
    chances = {each.subject: forecast("check", trooper(), each.subject) for each in check.subjects(BOOK)}
    assert (chances["physical"].figure, chances["half-spiritual"].figure) == ("65%", "20%")
    assert (chances["law"].figure, chances["law"].working) == ("4%", "Untrained 4 (house rule)")


def test_an_area_typed_in_by_name_answers_for_the_listed_one():
    sheet = trooper()
    sheet.areas += [Area(id="x", name="law", steep=33), Area(id="y", name="Foreign Language, Urdu", steep=21)]
    assert [forecast("check", sheet, each).figure for each in ("law", "foreign-language")] == ["33%", "21%"]


def test_an_unknown_area_is_refused():
    with pytest.raises(Refusal, match="not on the sheet"):
        play("check", trooper(), "heka")
