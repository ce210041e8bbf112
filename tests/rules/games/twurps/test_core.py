from fractions import Fraction
from itertools import product

import pytest

from rules.clock import DAY, MINUTE
from rules.games.twurps.game import GAME
from rules.games.twurps.mechanics.rolls import Attempt, likelihood_of_beating
from rules.games.twurps.sheet import Job, Person
from rules.moves import Actor, Objection, Situation, Turn
from rules.procedures import run
from rules.sheets.edits import apply
from tests.rules.games.twurps.posse import (
    CHEST,
    FANTASY,
    HEAD,
    LEG,
    REVOLVER,
    WEST,
    YEAR,
    beckett,
    dixon,
    foe,
    forecast,
    offered,
    person,
    play,
    wait,
)


def state(sheet):
    return GAME.summary(WEST, sheet).state


def shoot(target, *dice, firer=None, **details):
    return play(WEST, "attack", firer or beckett(), "peacemaker", targets=[foe(target)], dice=dice, **details)


@pytest.mark.parametrize(
    ("rolled", "modifier", "verdict"),
    [
        (6, 0, "Critical"),
        (7, 0, "Success"),
        (65, 0, "Success"),
        (66, 0, "Failure"),
        (99, 50, "Success"),
        (100, 50, "Fumble"),
    ],
)
def test_a_check_is_rolled_at_or_under(rolled, modifier, verdict):
    assert play(WEST, "check", beckett(), REVOLVER, dice=[rolled], modifier=modifier).result.verdict == verdict


@pytest.mark.parametrize(("subject", "figure"), [("history", "17%"), ("medicine", "0%"), ("stat.intellect", "51%")])
def test_the_untrained_fall_back_on_a_stat(subject, figure):
    assert forecast(WEST, "check", beckett(), subject).figure == figure


@pytest.mark.parametrize(
    ("dice", "verdict"),
    [((47, 21), "Dixon wins"), ((47, 23), "Beckett wins"), ((47, 22), "Neither wins"), ((66, 90), "Neither wins")],
)
def test_the_larger_margin_wins_an_opposed_roll(dice, verdict):
    assert play(WEST, "oppose", beckett(), mine=REVOLVER, targets=[foe(dixon())], dice=dice).result.verdict == verdict


@pytest.mark.parametrize(("mine", "theirs"), [(65, 70), (120, 40), (30, 150), (0, 0)])
def test_the_odds_of_an_opposed_roll_agree_with_enumeration(mine, theirs):
    wins = sum(Attempt(mine, a, False).beats(Attempt(theirs, b, False)) for a, b in product(range(1, 101), repeat=2))
    assert likelihood_of_beating(mine, theirs) == Fraction(wins, 10_000)


def test_initiative_and_strike_chance_fit_the_books_gunfighters():
    sheets = (beckett(), dixon())
    assert [run(GAME.combat.initiative(Situation(WEST, Actor("a", "A", each))))[0] for each in sheets] == [32, 36]
    assert [forecast(WEST, "attack", each, "peacemaker").figure for each in sheets] == ["110%", "88%"]


def test_range_and_dodge_come_off_the_strike_chance():
    far = [forecast(WEST, "attack", beckett(), "peacemaker", targets=[foe(dixon(), at)]).figure for at in (10, 11, 40)]
    punch = forecast(WEST, "attack", beckett(), "bare-hands", targets=[foe(person(WEST, skills={"dodge": 25}))])
    assert (far, punch.figure, punch.about) == (["110%", "80%", "50%"], "35%", "dixon")


@pytest.mark.parametrize(
    ("dice", "verdict", "left"),
    [
        ((50, LEG, 1, 1), "Light wound to the leg", "hurt"),
        ((50, LEG, 6, 6), "Maim to the leg", "down"),
        ((50, CHEST, 5, 5), "Mortal wound to the chest", "dying"),
        ((11, HEAD, 3, 4), "Critical: Killing wound to the head", "dead"),
    ],
)
def test_a_hit_has_a_location_and_a_wound_level(dice, verdict, left):
    target = dixon()
    assert (shoot(target, *dice).result.verdict, state(target)) == (verdict, left)


def test_armour_protects_only_what_it_covers():
    plated = [person(WEST, "boiler-plate") for _ in range(2)]
    assert [shoot(sheet, 50, at, 1, 1).result.verdict for sheet, at in zip(plated, (CHEST, LEG), strict=True)] == [
        "No harm to the chest",
        "Light wound to the leg",
    ]


def test_two_hits_that_wait_for_the_gm_add_up():
    edits = [
        edit for _ in range(2) for each in shoot(dixon(), 50, LEG, 2, 2).effects if each.held for edit in each.edits
    ]
    assert GAME.summary(WEST, apply(dixon(), edits)).statuses == ("Maim to the leg",)


def test_a_round_holds_one_action():
    turn = Turn(1)
    shoot(dixon(), 100, turn=turn)
    with pytest.raises(Objection, match="already acted"):
        shoot(dixon(), turn=turn)


def test_reloading_takes_shells_from_the_box_until_there_are_none():
    sheet = beckett()
    gun, box = sheet.gear
    gun.charges, box.charges = 0, 4
    assert offered(WEST, "attack", sheet) == ["bare-hands"]
    play(WEST, "reload", sheet, "peacemaker")
    assert (gun.charges, box.quantity) == (4, 0)
    with pytest.raises(Objection, match="no ammunition"):
        play(WEST, "reload", sheet, "peacemaker")


def test_dynamite_is_used_up_and_rolls_against_each_target():
    sheet = person(WEST, "dynamite")
    blast = play(
        WEST,
        "attack",
        sheet,
        "dynamite",
        targets=[foe(dixon()), foe(dixon(), name="Slim")],
        dice=[99, 50, LEG, 1, 1, 1],
    )
    assert (blast.result.verdict, offered(WEST, "attack", sheet)) == ("1 of 2 hit", ["bare-hands"])


def test_a_mortal_wound_kills_unless_it_is_treated():
    left, treated = dixon(wounds={"chest": 16}), dixon(wounds={"chest": 16})
    play(WEST, "treat", beckett(), "first-aid", targets=[foe(treated)], dice=[10, 1])
    for sheet in (left, treated):
        wait(WEST, sheet, 20 * MINUTE)
    assert (state(left), state(treated)) == ("dead", "down")
    with pytest.raises(Objection, match="within the last day"):
        play(WEST, "treat", beckett(), "first-aid", targets=[foe(treated)])


@pytest.mark.parametrize(("care", "left"), [("up-and-about", 7), ("resting", 5), ("nursed-in-bed", 1)])
def test_wounds_heal_faster_with_care(care, left):
    sheet = dixon(wounds={"leg": 9})
    wait(WEST, sheet, 8 * DAY, care=care)
    assert sheet.wounds.leg == left


def test_a_point_of_skill_takes_as_many_days_as_its_percentage():
    sheet = dixon()
    play(WEST, "train", sheet, skill=REVOLVER)
    wait(WEST, sheet, 40 * DAY)
    wait(WEST, sheet, 14 * DAY, full_time=True)
    assert (sheet.skills[0].score, sheet.skills[0].studied) == (42, 1)


def test_birthdays_bring_ageing_rolls_unless_antiagathics_are_common():
    old, preserved = Person(age=39, ageing_from=35), Person(age=39, ageing_from=35)
    assert wait(FANTASY, old, YEAR, dice=[31]).rolls["ageing.40"].dice == "d100+10"
    wait(GAME.rulebook("science-fiction", {"antiagathics": True}), preserved, YEAR)
    assert [(each.age, each.stats.strength) for each in (old, preserved)] == [(40, 14), (40, 15)]


@pytest.mark.parametrize("wounds", [{"leg": 12}, {"chest": 14, "belly": 15}])
def test_time_does_the_same_however_it_is_sliced(wounds):
    whole, sliced = (dixon(wounds=wounds, studying=REVOLVER, job=Job(rank=2, employed=True)) for _ in range(2))
    slices = [3, 7 * MINUTE, 5 * MINUTE, DAY - 1, 45 * DAY, 3, YEAR]
    wait(WEST, whole, sum(slices), now=100)
    for place, seconds in enumerate(slices):
        wait(WEST, sliced, seconds, now=100 + sum(slices[:place]))
    assert whole == sliced != dixon(wounds=wounds)


def test_a_round_passes_in_silence():
    passed = wait(WEST, dixon(wounds={"leg": 5}, studying=REVOLVER, job=Job(rank=2, employed=True)), 3)
    assert (passed.effects, passed.trail) == ([], [])


def test_rank_is_kept_only_within_a_profession():
    sheet = Person()
    play(WEST, "take-job", sheet, career="lawman")
    assert play(WEST, "promote", sheet, dice=[95]).result.verdict == "Deputy, rank 1"
    ranks = [play(WEST, "take-job", sheet, career=each) and sheet.job.rank for each in ("gunfighter", "barber")]
    assert ranks == [1, 0]
