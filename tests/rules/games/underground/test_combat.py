import pytest

from rules.clock import DAY, HOUR
from rules.games.underground.game import GAME
from rules.games.underground.mechanics.wounds import resistance
from rules.games.underground.moves.attacks import punch
from rules.games.underground.vocabulary import Harm
from rules.moves import Actor, Objection, Situation, Turn
from rules.sheets.edits import apply
from tests.rules.games.underground.veterans import (
    BOOK,
    LOSE,
    WIN,
    catatonic,
    conditions,
    foe,
    follow,
    forecast,
    lead,
    me,
    offered,
    play,
    veteran,
    wait,
)

PISTOL, RIFLE, FISTS = "9mm-pistol", "9mm-assault-rifle", "bare.hands"


def gunner(*gear, **facts):
    return veteran(PISTOL, RIFLE, *gear, DEX=2, skills={"gun-combat": 3}, **facts)


def difficulty(sheet, weapon=PISTOL, target=None, **details):
    """To hit, as the other side's dice show it."""
    return (
        play("attack", sheet, weapon, targets=[target or foe()], dice=(1, 2, 10, 10, 10, 9), **details).rolls[1].target
    )


def test_initiative_is_a_d10_and_speed_with_its_tie_breakers():
    scene = Situation(BOOK, me(veteran(SPD=3, DEX=2, INT=1)))
    assert follow(scene, GAME.combat.initiative(scene), (6,)).outcome == (9, 3, 2, 1)


def test_the_weapon_likeliest_to_hit_is_offered_first():
    sheet = veteran("survival-knife", PISTOL, DEX=2, skills={"gun-combat": 3})
    assert offered("attack", sheet) == [PISTOL, "survival-knife", FISTS]


def test_a_shot_hits_penetrates_wounds_and_stuns():
    sheet, target = gunner(), foe("heavykev", RES=1)
    played = play("attack", sheet, PISTOL, targets=[target], dice=(*lead(-2), *lead(-2), *lead(1)))
    assert [roll.target for roll in played.rolls] == ["+3", "+0", "+9", "+3", "+1", "+2"]
    assert (played.outcome.verdict, played.held) == ("Medium wound (MW)", ["Medium wound (MW)", "Stunned"])
    assert (sheet.gear[0].charges, conditions(target.sheet)) == (6, {"stunned": 8})


@pytest.mark.parametrize(
    ("details", "expected"),
    [
        *[({"pace": "trotting"}, 2), ({"pace": "running"}, 3), ({"target_running": True}, 3), ({"darkness": True}, 3)],
        *[
            ({"blindside": True}, -2),
            ({"called_shot": True}, 6),
            ({"range": "long"}, 6),
            ({"weapon": RIFLE, "shots": "2"}, -1),
        ],
        *[({"target": foe(at=20)}, 0), ({"target": foe(at=21)}, 3), ({"target": foe(at=150)}, 6)],
        *[({"target": foe(conditions=["evading"])}, 3), ({"weapon": FISTS, "kick": True}, 3)],
        ({"target": foe(DEX=1, skills={"acrobatics": 3, "martial-arts": 6})}, 4),
        ({"weapon": FISTS, "target": foe(skills={"acrobatics": 3, "martial-arts": 6})}, 6),
        ({"weapon": FISTS, "target": foe("sword", skills={"weaponry": 5})}, 5),
        ({"weapon": FISTS, "target": foe(skills={"weaponry": 5})}, 0),
    ],
)
def test_each_modifier_adds_to_the_difficulty(details, expected):
    assert int(difficulty(gunner(), **details).replace("−", "-")) == expected


def test_firing_last_turn_adds_2():
    sheet = gunner()
    assert [difficulty(sheet, turn=Turn(1), now=now) for now in (0, 4, 12)] == ["+0", "+2", "+0"]


def test_each_extra_target_adds_3():
    played = play("attack", gunner(), PISTOL, targets=[foe(), foe(name="Other")], dice=LOSE * 2)
    assert (played.rolls[1].target, played.outcome.verdict) == ("+3", "Foe: Miss; Other: Miss")


def test_a_called_shot_penetrates_more_easily():
    played = play("attack", gunner(), PISTOL, targets=[foe(RES=20)], called_shot=True, dice=(*WIN, *LOSE))
    assert played.rolls[3].target == "+14"


def test_the_unskilled_get_only_negative_accuracy():
    sheet = veteran(PISTOL, "10-gauge-shotgun", STR=1)
    ratings = [forecast("attack", sheet, each.id, targets=[foe()]).working.split(" against")[0] for each in sheet.gear]
    assert ratings == ["to hit: Pistol −5", "to hit: Rifle/SMG −3"]


@pytest.mark.parametrize(
    ("facts", "penetration", "damage"),
    [
        ({"STR": 3}, 3, "ST/ST/KO/LW"),
        ({"STR": 7, "skills": {"martial-arts": 4}}, 10, "ST/KO/LW/MW"),
        ({"STR": 7, "skills": {"martial-arts": 3}}, 7, "ST/KO/LW/MW"),
        ({"skills": {"martial-arts": 6}}, 6, "ST/KO/KO/LW"),
        ({"STR": 25}, 25, "KO/LW/MW/HW"),
    ],
)
def test_bare_hands_go_by_strength_or_martial_arts(facts, penetration, damage):
    blow = punch(BOOK, veteran(**facts))
    assert (blow.penetration, "/".join(blow.damage)) == (penetration, damage)


@pytest.mark.parametrize(
    ("sheet", "weapon", "target", "reason"),
    [
        (gunner(), PISTOL, foe(at=151), "range of 150 ft"),
        (gunner("30mm-pistol"), "30mm-pistol", foe(), "needs STR 7"),
        (gunner(conditions=["stunned"]), PISTOL, foe(), "stunned"),
        (gunner(wounds=4), PISTOL, foe(), "out of action"),
    ],
)
def test_the_rules_object_to_what_cannot_be_done(sheet, weapon, target, reason):
    with pytest.raises(Objection, match=reason):
        play("attack", sheet, weapon, targets=[target])


def test_a_turn_holds_two_actions_and_one_challenge():
    sheet, turn = gunner(), Turn(1)
    difficulty(sheet, turn=turn)
    with pytest.raises(Objection, match="one Challenge"):
        difficulty(sheet, turn=turn)
    with pytest.raises(Objection, match="evade and attack"):
        play("evade", sheet, turn=turn)
    play("move", sheet, "walk", turn=turn)
    with pytest.raises(Objection, match="both"):
        play("move", sheet, "walk", turn=turn)


def test_evading_lasts_until_the_next_turns_first_action():
    sheet = gunner()
    play("evade", sheet, turn=Turn(1))
    wait(sheet, 4)
    assert "evading" in conditions(sheet)
    difficulty(sheet, turn=Turn(2), now=4)
    assert sheet.conditions == []


def test_nobody_runs_after_resilience_and_ten_turns():
    assert play("move", veteran(RES=2), "run", turn=Turn(12)).outcome.verdict == "Up to 40 ft"
    with pytest.raises(Objection, match="too tired"):
        play("move", veteran(RES=2), "run", turn=Turn(13))


def test_an_empty_gun_takes_two_turns_to_reload():
    sheet = veteran(PISTOL)
    sheet.gear[0].charges = 0
    assert offered("attack", sheet) == [FISTS]
    play("reload", sheet, PISTOL, turn=Turn(1))
    assert (sheet.gear[0].charges, conditions(sheet)) == (7, {"reloading": 8})


def test_lw_then_mw_then_lw_is_hw_and_then_in():
    sheet, track = catatonic(), []
    for damage, dice in (("LW", WIN), ("MW", WIN), ("LW", ())):
        play("damage", sheet, damage=damage, dice=dice)
        track.append(sheet.wound.name)
    assert (track, sheet.stress) == (["LW", "HW", "IN"], 3)


def test_two_held_hits_from_different_turns_both_apply():
    sheet = catatonic()
    hits = [
        play(
            "attack",
            gunner(),
            PISTOL,
            targets=[foe(powers={"micro-vision": 20})],
            now=now,
            dice=(*WIN, *lead(-8), *LOSE),
        )
        for now in (0, 4)
    ]
    for hit in hits:
        sheet = apply(sheet, [edit for effect in hit.effects if effect.held for edit in effect.edits])
    assert (sheet.wound.name, sheet.stress) == ("MW", 2)


def test_karma_is_not_offered_for_a_grade_that_does_the_same_damage():
    sheet = veteran("survival-knife", karma=1)
    assert play("attack", sheet, "survival-knife", targets=[foe()], dice=(*WIN, *lead(-3), *WIN)).asked == []


def test_a_knock_out_lasts_20_less_resilience_units():
    sheet = veteran(RES=5)
    play("damage", sheet, damage="KO", dice=LOSE)
    assert conditions(sheet) == {"knocked-out": 120}


def test_heavykev_stacks_with_mondo():
    assert resistance(BOOK, veteran("heavykev", "mondo", "insulated-suit", RES=2), Harm.IMPACT).value == 8


def test_a_fall_has_twice_its_distance_as_penetration():
    played = play("hazard", veteran(), hazard="fall", feet=40, dice=lead(0))
    assert (played.rolls[0].target, played.outcome.verdict) == ("+12", "Killed (KL)")


def test_a_grenade_loses_penetration_with_distance():
    sheet, near = veteran("grenade", STR=2), [foe(at=0, RES=9), foe(at=20, name="B", RES=9), foe(at=26, name="C")]
    played = play("grenade", sheet, "grenade", targets=near, feet=40, mode="1", dice=(*lead(7), *LOSE, *LOSE))
    assert [roll.target for roll in played.rolls[1:3] + played.rolls[4:5]] == ["+6", "+16", "+13"]
    assert (played.outcome.verdict.endswith("C: Outside the blast"), sheet.gear[0].quantity) == (True, 0)


def test_a_missed_grenade_scatters():
    played = play("grenade", veteran("grenade", STR=2), "grenade", targets=[foe(at=0)], dice=(*LOSE, 5))
    assert played.outcome.verdict == "Outside the blast"
    assert played.outcome.burst.distance(0) is None


def test_a_burst_has_the_radius_of_the_mode_and_lands_to_one_side():
    burst = play("grenade", veteran("grenade", STR=2), "grenade", mode="1", dice=(*LOSE, 5)).outcome.burst
    assert (burst.distance(0), burst.distance(10), burst.distance(20)) == (16.4, 19.2, None)


def test_wounds_heal_a_step_a_day():
    sheet = veteran(wounds=2)
    played = wait(sheet, 3 * DAY, dice=(*lead(6), *lead(7), *lead(4)))
    assert ([roll.target for roll in played.rolls[1::2]], sheet.wounds) == (["+6", "+6", "+3"], 0)
    assert wait(veteran(wounds=3), DAY, treated=True, dice=LOSE).rolls[1].target == "+6"


def test_first_aid_is_tried_once():
    patient = foe(wounds=2)
    play("treat", veteran(), "first-aid", targets=[patient], dice=lead(10))
    assert patient.sheet.wounds == 1
    with pytest.raises(Objection, match="has had First Aid"):
        play("treat", veteran(), "first-aid", targets=[patient])


def test_the_incapacitated_die_in_resilience_hours_without_aid():
    sheet = veteran(wounds=4, RES=3)
    wait(sheet, 3 * HOUR - 1)
    assert not GAME.summary(BOOK, sheet).slain
    wait(sheet, 1, now=3 * HOUR - 1)
    assert GAME.summary(BOOK, sheet).slain


def test_the_incapacitated_heal_only_after_surgery():
    medic, patient = veteran(skills={"medicine": 0}), foe(wounds=4)
    play("treat", medic, "first-aid", targets=[patient], dice=lead(13))
    assert (wait(patient, 5 * DAY).rolls, patient.sheet.wounds) == ([], 4)
    play("treat", medic, "surgery", targets=[patient], dice=lead(5))
    wait(patient, DAY, now=5 * DAY, dice=lead(13))
    assert patient.sheet.wounds == 3


def test_there_are_a_dozen_opponents():
    assert len(GAME.combat.opponents(BOOK)) == 12


@pytest.mark.parametrize(("has_gone", "until"), [(False, 16), (True, 20)])
def test_a_stun_costs_two_turns_that_have_not_been_used(has_gone, until):
    sheet = veteran()
    play("damage", Actor("me", "Tess", sheet, has_gone=has_gone), damage="ST", now=8, dice=LOSE)
    assert conditions(sheet) == {"stunned": until}


def test_natural_armour_is_no_help_against_sound_or_electricity():
    harms = (Harm.IMPACT, Harm.SOUND, Harm.ELECTRICITY)
    assert [resistance(BOOK, veteran(hide=4), harm).value for harm in harms] == [4, 0, 0]


def test_the_tracker_is_told_that_the_stunned_cannot_act():
    assert GAME.combat.is_halted(BOOK, gunner(conditions=["stunned"]))
    assert not GAME.combat.is_halted(BOOK, gunner())


def test_a_trot_and_a_run_add_their_units_to_the_speed_of_a_walk():
    assert GAME.combat.paces(BOOK, veteran(SPD=3)) == {"walk": 20, "trot": 40, "run": 80}
