import pytest

from rules.moves import Objection
from rules.refusal import Refusal
from tests.rules.games.bughunters.squad import (
    foe,
    offered,
    play,
    trooper,
)


def ring(*distances):
    return [foe(name=f"At{distance}", at=distance) for distance in distances]


def blast(subject, targets, dice, sheet=None, **details):
    return play("blast", sheet or trooper(subject), subject, targets=targets, dice=dice, **details)


def test_a_frag_grenade_fades_with_distance():
    sheet = trooper("frag-grenade")
    played = blast("frag-grenade", ring(0, 10, 11, 20, 21), [1, *[2] * 6, 6, 4, 3, 1], sheet)
    assert [roll.dice for roll in played.rolls[2:]] == ["1d6", "1d6", "1d3", "1d3"]
    assert played.held == {"at0": "88 damage", "at10": "56 damage", "at11": "43 damage", "at20": "12 damage"}
    assert offered("blast", sheet) == []


def test_armour_stops_only_the_physical_part_of_a_stun_grenade():
    assert blast("stun-grenade", [foe("body-armour", at=5)], [1]).held == {"foe": "6 damage, 12 Mental, 12 Spiritual"}


def test_a_miss_lands_wide_of_everyone():
    played = blast("smoke-grenade", ring(0, 5), [99, 2, 2, 2])
    assert (played.outcome.verdict, played.held) == ("Lands 6 yards wide; 1 caught", {"at0": "in smoke"})


def test_a_missile_does_full_half_and_quarter_damage():
    played = blast("missile-launcher", ring(10, 11, 20, 30, 31), [1, *[3] * 20, 6, 6, 6, 6])
    assert played.held == {"at10": "360 damage", "at11": "180 damage", "at20": "180 damage", "at30": "90 damage"}


def test_a_shaped_charge_needs_no_roll_and_is_weaker_behind():
    dice = [*[1] * 24, 1, *[1] * 6, 1]
    played = blast("shaped-satchel-charge", ring(0, 5), dice, facing="mixed", answers={"behind": ["at5"]})
    assert played.held == {"at0": "224 damage", "at5": "54 damage"}


def test_a_satchel_charge_can_be_thrown_like_a_grenade():
    played = blast("satchel-charge", ring(15), [99, 1, 1, 1, *[1] * 12, 2], delivery="thrown", range=65)
    assert (played.outcome.title, played.outcome.verdict) == (
        "throws the Satchel Charge",
        "Lands 3 yards wide; 1 caught",
    )
    assert played.held == {"at15": "56 damage"}
    with pytest.raises(Objection, match="out of range"):
        blast("satchel-charge", [], [], delivery="thrown", range=66)


def test_a_mortar_uses_carried_rounds():
    sheet = trooper("small-mortar", "he-mortar-round")
    assert blast("small-mortar", ring(0), [1, *[1] * 8, 2], sheet).held == {"at0": "40 damage"}
    with pytest.raises(Objection, match="no HE Mortar Round left"):
        blast("small-mortar", [], [], sheet)


def test_a_launcher_reaches_further_indirectly():
    assert blast("grenade-launcher", [], [1], range=400).outcome.title == "fires the Grenade Launcher (Frag) indirectly"
    with pytest.raises(Objection, match="out of range"):
        blast("grenade-launcher", [], [], range=401)


def test_a_launcher_loaded_with_flechettes_is_aimed_at_one_target():
    sheet = trooper("grenade-launcher")
    play("reload", sheet, "grenade-launcher", ammunition="grenade-launcher-flechette")
    assert (offered("blast", sheet), offered("attack", sheet)[0]) == ([], "grenade-launcher")


def test_a_launcher_loaded_with_grenades_cannot_be_fired_as_a_plain_attack():
    with pytest.raises(Refusal, match="aimed at a spot"):
        play("attack", trooper("grenade-launcher"), "grenade-launcher", targets=ring(5))
