import pytest

from rules.clock import DAY, HOUR, MINUTE
from tests.rules.games.bughunters.squad import (
    foe,
    forecast,
    offered,
    play,
    summary,
    tracks,
    trooper,
    wait,
)


def hurt():
    sheet = trooper(wounds=10)
    sheet.mental.damage = 10
    return sheet


@pytest.mark.parametrize(
    ("care", "left"), [("active", (8, 8)), ("tended", (6, 6)), ("sick-bay", (2, 6)), ("intensive", (0, 6))]
)
def test_two_days_heal_by_the_care_given(care, left):
    sheet = hurt()
    wait(sheet, 2 * DAY, now=12_345, care=care)
    assert (sheet.physical.damage, sheet.mental.damage) == left


@pytest.mark.parametrize("step", [7 * MINUTE, 5 * HOUR])
def test_it_makes_no_difference_how_the_time_is_sliced(step):
    whole = trooper("heavy-stimulant", wounds=30, stun=20, conditions=["high-g-strain"])
    play("stimulant", whole, "heavy-stimulant")
    sliced = whole.model_copy(deep=True)
    wait(whole, 35 * HOUR, care="intensive")
    for now in range(0, 35 * HOUR, step):
        wait(sliced, step, now=now, care="intensive")
    assert sliced == whole
    assert tracks(whole) == (42, 45, 40)


def test_a_round_passes_in_silence():
    played = wait(hurt(), 3, now=HOUR)
    assert (played.effects, played.trail) == ([], [])


def test_the_dead_do_not_heal():
    assert wait(trooper(wounds=65), 9 * DAY, care="intensive").effects == []


def test_only_fifteen_minutes_of_rest_ends_the_high_g_daze():
    sheet = trooper(conditions=["high-g-strain"])
    wait(sheet, HOUR)
    wait(sheet, 14 * MINUTE, care="resting")
    assert summary(sheet).statuses == ("Dazed",)
    wait(sheet, MINUTE, care="resting")
    assert summary(sheet).statuses == ()


def test_a_heavy_stimulant_lifts_seventy_to_seventy_seven_for_three_hours_and_costs_fifteen_until_rested():
    sheet = trooper("heavy-stimulant", physical=70)
    play("stimulant", sheet, "heavy-stimulant")
    wait(sheet, 3 * HOUR - 1, care="resting")
    assert tracks(sheet) == (77, 30, 25)
    wait(sheet, 1 + DAY, now=3 * HOUR - 1)
    assert tracks(sheet) == (70, 30, 25)
    wait(sheet, 8 * HOUR, now=2 * DAY, care="resting")
    assert (tracks(sheet), offered("stimulant", sheet)) == ((70, 45, 40), [])


def test_the_crash_kills_before_later_care_can_help():
    sheet = trooper("medium-stimulant", wounds=60)
    play("stimulant", sheet, "medium-stimulant")
    play("damage", sheet, amount=5)
    assert not summary(sheet).slain
    played = wait(sheet, 5 * DAY, care="intensive")
    assert summary(sheet).slain
    assert "kill Vasko" in played.tells[0].text


def test_a_dose_for_someone_else_waits_for_the_gm():
    played = play("stimulant", trooper("light-stimulant"), "light-stimulant", targets=[foe(wounds=20)])
    assert played.held == {"foe": "+5 Physical for 1 hour, −5 Mental and Spiritual"}


@pytest.mark.parametrize(("stimulant", "dazes"), [("light-stimulant", False), ("medium-stimulant", True)])
def test_a_stimulant_warns_beforehand_if_its_cost_will_daze(stimulant, dazes):
    assert ("dazed" in forecast("stimulant", trooper(stimulant), stimulant).working) is dazes
