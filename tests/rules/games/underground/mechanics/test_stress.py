import pytest

from rules.clock import DAY, HOUR, MINUTE
from rules.games.underground.game import GAME
from rules.games.underground.mechanics.skills import tolerance
from rules.games.underground.sheet import KarmaOrders
from rules.moves import Actor, Objection, Turn
from rules.procedures import GM, Choose
from tests.rules.games.underground.veterans import (
    LOSE,
    WHEN_NEEDED,
    WIN,
    catatonic,
    conditions,
    foe,
    lead,
    me,
    new_turn,
    offered,
    play,
    veteran,
    wait,
)

THERAPIST = {"skills": {"psychology": 0}}


def broken(power="micro-vision", length=(10, 5), **facts):
    """In an episode that began at 0."""
    sheet = veteran(powers={power: 2}, base_tolerance=8, **facts)
    play("stress", sheet, amount=9, dice=(*LOSE, *length))
    return sheet


def test_stress_below_tolerance_calls_for_no_challenge():
    assert play("stress", catatonic(), amount=7).rolls == []


def test_each_gain_at_or_over_tolerance_calls_for_will_against_3():
    sheet = catatonic(stress=7)
    for stress in (8, 9):
        play("stress", sheet, dice=lead(4))
        assert (sheet.stress, sheet.conditions) == (stress, [])
    play("stress", sheet, dice=(*lead(3), 1, 2))
    assert "episode" in conditions(sheet)


def test_catatonia_at_will_and_dice_of_19_lasts_24_minutes_and_leaves_stress_7():
    sheet = broken(WILL=4)
    assert conditions(sheet) == {"episode": 24 * MINUTE}
    with pytest.raises(Objection, match="Catatonia"):
        play("attack", sheet, "bare.hands", targets=[foe()])
    wait(sheet, 24 * MINUTE)
    assert (sheet.stress, sheet.conditions) == (7, [])


def test_schizophrenia_runs_from_a_base_of_40():
    assert conditions(broken("telepathy", length=(10, 8))) == {"episode": 10 * MINUTE}


def test_a_rage_is_fought_each_turn_from_10_downwards():
    sheet = broken("claws", length=())
    assert wait(sheet, 4).rolls == []
    played = wait(sheet, 60, now=4, dice=(*lead(10), *lead(9), *lead(9)))
    assert [roll.target for roll in played.rolls[1::2]] == ["+10", "+9", "+8"]
    assert (sheet.stress, sheet.conditions) == (7, [])


def test_therapy_takes_units_off_an_episode_once():
    patient = Actor("patient", "Pat", broken(WILL=4))
    play("therapy", veteran(**THERAPIST), targets=[patient], dice=WIN)
    assert conditions(patient.sheet)["episode"] == 10 * MINUTE
    with pytest.raises(Objection, match="has been tried"):
        play("therapy", veteran(**THERAPIST), targets=[patient])


@pytest.mark.parametrize(("power", "length", "needs"), [("control", (1, 2), 10), ("claws", (), 11)])
def test_therapy_ends_an_alter_ego_or_a_rage_outright(power, length, needs):
    patient = Actor("patient", "Pat", broken(power, length))
    play("therapy", veteran(**THERAPIST), targets=[patient], dice=lead(needs))
    assert (patient.sheet.stress, patient.sheet.conditions) == (7, [])


@pytest.mark.parametrize(("power", "against"), [("acid", "+9"), ("empathy", "+9"), ("telepathy", "+7")])
def test_some_episodes_can_be_fought_with_will(power, against):
    assert play("resist", broken(power), dice=WIN).rolls[1].target == against
    assert offered("resist", broken("micro-vision")) == []


def test_permanent_insanity_is_an_option_that_comes_on_double_ones():
    sheet, book = catatonic(), GAME.rulebook(options={"insanity": True})
    play("stress", sheet, amount=8, book=book, dice=(*LOSE, 1, 1))
    assert conditions(sheet) == {"episode": None, "insane": None}
    assert GAME.summary(book, sheet).out_of_action


def test_long_fights_and_flashbacks_add_stress():
    sheet = catatonic()
    for number in range(1, 12):
        new_turn(sheet, Turn(number))
    haunted = catatonic(conditions=["flashback"])
    new_turn(haunted, Turn(2))
    assert (sheet.stress, haunted.stress) == (2, 1)


def test_karma_can_undo_a_breakdown_that_came_between_turns():
    sheet = catatonic(stress=7, karma=1)
    new_turn(sheet, Turn(5), dice=(*LOSE, 1, 2))
    play("hold-on", sheet)
    assert (sheet.karma, sheet.stress, sheet.conditions) == (0, 8, [])


def test_stress_at_noon_and_three_first_recovers_at_three_in_the_morning():
    sheet = catatonic(stress=3)
    wait(sheet, 3 * HOUR, now=12 * HOUR)
    play("stress", sheet, now=15 * HOUR)
    assert wait(sheet, 12 * HOUR - 1, now=15 * HOUR).rolls == []
    wait(sheet, 1, now=27 * HOUR - 1, dice=LOSE)
    assert sheet.stress == 3


def test_rest_calm_and_therapy_each_ease_recovery():
    patient = foe(powers={"micro-vision": 20}, stress=7)
    play("therapy", veteran(**THERAPIST), targets=[patient], dice=lead(8))
    played = wait(patient, 12 * HOUR, resting=True, place="calm", dice=lead(-5))
    assert (played.rolls[1].target, patient.sheet.stress) == ("−9", 3)


def test_slicing_time_changes_nothing():
    whole, sliced = (catatonic("clozapine", stress=5, wounds=1) for _ in range(2))
    wait(whole, DAY, book=WHEN_NEEDED, dice=(*LOSE, *LOSE, *WIN))
    for hour in range(24):
        wait(sliced, HOUR, now=hour * HOUR, book=WHEN_NEEDED, dice={11: LOSE, 23: (*LOSE, *WIN)}.get(hour, ()))
    assert (whole, whole.stress, whole.wounds) == (sliced, 3, 0)


def test_passing_time_does_not_list_the_chance_of_each_grade():
    assert [roll.working for roll in wait(catatonic(stress=3), 12 * HOUR, dice=LOSE).rolls] == ["", ""]


def test_quiet_time_is_silent():
    played = wait(catatonic(), 4)
    assert (played.trail, played.effects) == ([], [])


def test_a_supply_lasts_three_weeks():
    sheet = catatonic("clozapine")
    played = wait(sheet, 22 * DAY, book=WHEN_NEEDED)
    assert (sheet.gear[0].quantity, sheet.doses, played.told) == (0, [], "Tess takes the last dose of Clozapine.")


def test_the_wrong_drug_is_not_taken():
    assert offered("medicate", catatonic("lithium")) == []


@pytest.mark.parametrize(("by", "bonus"), [(0, 0), (1, 1), (4, 2), (8, 3), (11, 4)])
def test_the_gm_rolls_the_dose_in_secret(by, bonus):
    tess = me(catatonic("clozapine"))
    played = play("medicate", tess, dice=lead(by))
    assert (tess.secrets["bonus"], tolerance(tess.sheet).value) == (bonus, 8)
    assert {roll.about for roll in played.rolls} == {GM}


def test_a_hidden_challenge_that_fails_shows_only_as_the_episode_which_karma_can_still_stop():
    tess = me(catatonic("clozapine", karma=1, karma_orders=KarmaOrders(psychosis=True)))
    play("medicate", tess, dice=lead(0))
    played = play("stress", tess, amount=12, dice=(*LOSE, 1, 2))
    assert (played.prompts(Choose), tess.sheet.karma) == ([], 1)
    assert [roll.title for roll in played.rolls if roll.about != GM] == ["Length of the episode"]
    assert not any("WILL" in line.text for line in played.tells if line.about != GM)
    play("hold-on", tess)
    assert (conditions(tess.sheet), tess.sheet.karma) == ({}, 0)


def test_the_second_method_rolls_once_and_only_at_tolerance():
    tess = me(catatonic("clozapine", stress=7))
    assert play("medicate", tess, book=WHEN_NEEDED).rolls == []
    play("stress", tess, book=WHEN_NEEDED, dice=lead(4))
    assert play("stress", tess, book=WHEN_NEEDED).rolls == []
    assert play("stress", tess, book=WHEN_NEEDED, dice=WIN).rolls[0].about != GM


def test_a_weaker_dose_can_bring_tolerance_down_to_stress():
    tess = me(catatonic("clozapine"))
    play("medicate", tess, dice=lead(4))
    play("stress", tess, amount=9, now=23 * HOUR)
    wait(tess, HOUR, now=23 * HOUR, dice=(*lead(1), *LOSE, 1, 2))
    assert "episode" in conditions(tess.sheet)


def test_after_an_episode_the_days_dose_no_longer_helps():
    tess = me(catatonic("clozapine", WILL=4))
    play("medicate", tess, dice=lead(0))
    play("stress", tess, amount=10, dice=(*LOSE, 10, 5))
    wait(tess, HOUR)
    assert play("stress", tess, now=HOUR, dice=WIN).rolls[0].title == "Tess’s WILL at Tolerance"
    assert tess.sheet.stress == 8


def test_a_limited_mind_probe_needs_haloperidol_as_well():
    sheet = veteran("haloperidol", powers={"mind-probe": 2}, limited=["mind-probe"])
    assert tolerance(sheet).value == 8
    play("medicate", sheet)
    assert tolerance(sheet).value == 10


def test_income_comes_every_thirty_days():
    sheet = veteran(income=14_000)
    wait(sheet, 65 * DAY)
    assert sheet.money == 28_000


def test_a_therapist_faces_the_difficulty_that_the_maniac_will_roll_next():
    patient = Actor("patient", "Pat", broken("claws", length=()))
    wait(patient, 8, dice=LOSE)
    assert play("therapy", veteran(**THERAPIST), targets=[patient], now=8, dice=LOSE).rolls[1].target == "+9"
    assert wait(patient, 4, now=8, dice=LOSE).rolls[1].target == "+9"


def test_karma_can_be_ordered_to_hold_off_a_psychosis_and_to_master_a_rage():
    orders = KarmaOrders(psychosis=True)
    sheet, maniac = catatonic(stress=7, karma=1, karma_orders=orders), broken("claws", length=())
    maniac.karma, maniac.karma_orders = 1, orders
    new_turn(sheet, Turn(5), dice=LOSE)
    wait(maniac, 8, dice=LOSE)
    assert [(each.karma, each.stress, each.conditions) for each in (sheet, maniac)] == [(0, 8, []), (0, 7, [])]


@pytest.mark.parametrize(
    ("ordered", "stress", "dice", "left"),
    [(True, 7, lead(1), (3, 1)), (True, 2, lead(1), (0, 2)), (True, 7, WIN, (0, 2)), (False, 7, lead(1), (5, 2))],
)
def test_ordered_karma_raises_a_recovery_one_grade_if_that_helps(ordered, stress, dice, left):
    sheet = catatonic(stress=stress, karma=2, karma_orders=KarmaOrders(recovery=ordered))
    wait(sheet, 12 * HOUR, dice=dice)
    assert (sheet.stress, sheet.karma) == left


def test_ordered_karma_heals_until_it_runs_out():
    sheet = veteran(wounds=3, karma=1, karma_orders=KarmaOrders(healing=True))
    wait(sheet, 2 * DAY, dice=LOSE * 2)
    assert (sheet.wounds, sheet.karma) == (2, 0)
