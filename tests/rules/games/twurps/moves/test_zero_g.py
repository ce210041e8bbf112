from itertools import product

import pytest

from rules.games.twurps.game import GAME
from rules.games.twurps.mechanics import zero_g
from rules.games.twurps.sheet import Drift
from rules.moves import Actor, Objection, Situation, Turn
from tests.rules.games.twurps.posse import LEG, ORBIT, foe, follow, offered, person, play


def spacer(*gear, north=0, **drift):
    return person(
        ORBIT, *gear, skills={"eva": 40}, drift=Drift(weightless=True, adrift=bool(north), north=north, **drift)
    )


def next_round(sheet, *dice):
    scene = Situation(ORBIT, Actor("beckett", "Beckett", sheet), turn=Turn(2))
    return follow(scene, GAME.combat.round_begins(scene), dice)


def statuses(sheet):
    return GAME.summary(ORBIT, sheet).statuses


@pytest.mark.parametrize(("speed", "control"), [(3, 60), (5, 40)])
def test_control_is_the_better_of_eva_and_the_formula(speed, control):
    assert zero_g.control(ORBIT, spacer(north=speed)).value == control


def test_speed_and_heading_persist_until_a_wall():
    sheet = person(ORBIT)
    play(ORBIT, "gravity", sheet)
    play(ORBIT, "push-off", sheet, heading="south-west", speed=3)
    assert next_round(sheet).tells == next_round(sheet).tells == ["Beckett drifts 3 hexes south-west."]
    assert (statuses(sheet), offered(ORBIT, "push-off", sheet)) == (("Drifting 3 hexes south-west",), [])
    with pytest.raises(Objection, match="touching a wall"):
        play(ORBIT, "push-off", sheet)
    play(ORBIT, "catch-wall", sheet)
    assert statuses(sheet) == ("Weightless, at a wall",)


def test_failing_control_costs_each_round_until_it_is_made():
    sheet = spacer("knife", north=3)
    play(ORBIT, "check", sheet, "zero-g.control", dice=[61])
    next_round(sheet, 61)
    assert "Tumbling" in statuses(sheet)
    with pytest.raises(Objection, match="tumbling"):
        play(ORBIT, "attack", sheet, "knife", targets=[foe(person(ORBIT))])
    with pytest.raises(Objection, match="next round"):
        play(ORBIT, "check", sheet, "zero-g.control", turn=Turn(2))
    next_round(sheet, 60)
    assert "Tumbling" not in statuses(sheet)


@pytest.mark.parametrize(
    ("towards", "rolled", "course"),
    [
        ("north", 60, "3 hexes north"),
        ("north", 61, "2 hexes north"),
        ("south", 61, "4 hexes north"),
        ("south-west", 61, "3 hexes north and 1 north-east"),
        ("north-west", 61, "2 hexes north and 1 north-east"),
    ],
)
def test_recoil_adds_a_hex_backwards_unless_control_is_kept(towards, rolled, course):
    sheet = spacer("pistol", north=3)
    play(ORBIT, "attack", sheet, "pistol", targets=[foe(person(ORBIT))], towards=towards, dice=[99, rolled])
    assert statuses(sheet) == (f"Drifting {course}",)


def test_a_laser_has_no_recoil():
    shot = play(ORBIT, "attack", spacer("laser-rifle"), "laser-rifle", targets=[foe(person(ORBIT))], dice=[99])
    assert list(shot.rolls) == ["target.0"]


def test_a_hit_calls_for_control_unless_the_gm_says_not():
    def shoot(book, *more):
        return play(
            book,
            "attack",
            person(book, "pistol"),
            "pistol",
            targets=[foe(spacer(north=5))],
            dice=[30, LEG, 1, 1, *more],
        ).held

    assert shoot(ORBIT, 31) == [("dixon", "Light wound to the leg"), ("dixon", "Tumbling")]
    assert len(shoot(GAME.rulebook("cyberpunk", {"control-when-hit": False}))) == 1


def test_any_velocity_splits_into_legs_that_add_up_to_its_speed():
    drifts = [Drift(north=a, south_east=b) for a, b in product(range(-4, 5), repeat=2)]
    assert [sum(zero_g.legs(each).values()) for each in drifts] == [zero_g.speed(each) for each in drifts]
