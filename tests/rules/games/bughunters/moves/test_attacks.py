import pytest

from rules.games.bughunters.game import GAME
from rules.games.bughunters.vocabulary import FireMode
from rules.moves import Objection, Situation, Turn
from rules.sheets.edits import apply
from tests.rules.games.bughunters.squad import (
    BOOK,
    SPECIAL,
    foe,
    follow,
    forecast,
    item,
    offered,
    play,
    summary,
    trooper,
)

HEAP_BURST = {"mode": "burst", "ammunition": "machine-gun-heap"}


def shoot(weapon, target, dice=(), sheet=None, **details):
    return play("attack", sheet or trooper(weapon), weapon, targets=[target], dice=dice, **details)


def test_a_heap_burst_does_eighty_through_an_exoskeleton():
    sheet = trooper("machine-gun")
    played = shoot("machine-gun", foe("high-g-exoskeleton"), [37, 2, 3, 5, 4], sheet, **HEAP_BURST)
    assert (played.rolls[0].target, played.outcome.verdict, played.held) == ("37 or less", "Hit", {"foe": "80 damage"})
    assert item(sheet, "machine-gun").charges == 1950


def test_a_missed_burst_still_spends_its_rounds():
    sheet = trooper("machine-gun")
    played = shoot("machine-gun", foe("high-g-exoskeleton"), [38], sheet, **HEAP_BURST)
    assert (played.outcome.verdict, played.held, item(sheet, "machine-gun").charges) == ("Miss", {}, 1950)


def test_body_armour_takes_six_off_a_rifle_shot_and_the_sum_is_marked_as_its_secret():
    played = shoot("assault-rifle", foe("body-armour"), [50, 4, 5])
    assert played.held == {"foe": "3 damage"}
    assert [(line.text, line.about) for line in played.tells] == [("Foe: 9 − 6 armour = 3", "foe")]


@pytest.mark.parametrize(
    ("weapon", "dice", "worn", "effect"),
    [
        ("knife", [4, 5], ["body-armour"], "9 damage"),
        ("assault-rifle", [4, 5], ["helmet-and-flak-vest", "body-armour"], "3 damage"),
        ("assault-rifle", [4, 5], ["reflective-armour"], "9 damage"),
        ("sniper-laser", [3, 3, 3, 2], ["reflective-armour"], "12 damage"),
        ("assault-rifle", [2, 2], ["e-suit"], None),
        ("assault-rifle", [2, 3], ["e-suit"], "1 damage, suit punctured"),
        ("assault-rifle", [6, 6], ["plated-e-suit"], "2 damage"),
        ("bayonet", [6, 6, 6], ["plated-high-g-exoskeleton"], None),
    ],
)
def test_armour_stops_what_its_row_says(weapon, dice, worn, effect):
    assert shoot(weapon, foe(*worn), [1, *dice]).held.get("foe") == effect


def test_armour_that_is_only_carried_stops_nothing():
    target = foe("body-armour")
    item(target.sheet, "body-armour").equipped = False
    assert shoot("assault-rifle", target, [1, 4, 5]).held == {"foe": "9 damage"}


@pytest.mark.parametrize(("weapon", "chance", "about"), [("sniper-laser", "52%", "foe"), ("assault-rifle", "62%", "")])
def test_reflective_armour_is_harder_to_hit_with_a_laser(weapon, chance, about):
    foreseen = forecast("attack", trooper(weapon), weapon, targets=[foe("reflective-armour")])
    assert (foreseen.figure, foreseen.about) == (chance, about)


def test_burst_needs_its_special_skill():
    sheet = trooper("assault-rifle", areas={SPECIAL: 25}, fire_mode=FireMode.AUTOFIRE)
    mode = GAME.move("attack").inputs(BOOK, sheet, "assault-rifle")[0]
    assert [option.id for option in mode.options if option.barred] == ["burst"]


def test_attacks_share_the_turn_between_weapons():
    sheet, turn = trooper("assault-rifle", "sniper-laser"), Turn(1)
    for weapon in ("sniper-laser", "assault-rifle", "assault-rifle"):
        shoot(weapon, foe(), [99], sheet, turn=turn)
    with pytest.raises(Objection, match="takes 1/5 of the Critical Turn, and Vasko has only 1/10 left"):
        shoot("assault-rifle", foe(), [], sheet, turn=turn)


@pytest.mark.parametrize(
    ("facts", "distance", "reason"),
    [
        ({}, 151, "Foe is 151 yards away, out of range"),
        ({"wounds": 65}, 150, "Vasko is dead"),
        ({"stun": 65}, None, "Vasko is unconscious"),
        ({"conditions": ["pinned"]}, None, "Vasko is pinned"),
    ],
)
def test_an_impossible_attack_is_refused_unless_the_gm_overrules(facts, distance, reason):
    sheet = trooper("assault-rifle", **facts)
    with pytest.raises(Objection, match=reason):
        shoot("assault-rifle", foe(at=distance), [], sheet)
    assert shoot("assault-rifle", foe(at=distance), [99], sheet, overruled=True).outcome.verdict == "Miss"


def test_a_magazine_runs_dry_and_an_overruled_shot_leaves_it_at_nothing():
    sheet = trooper("small-pistol")
    for _ in range(4):
        shoot("small-pistol", foe(), [99], sheet)
    with pytest.raises(Objection, match="is empty"):
        shoot("small-pistol", foe(), [], sheet)
    shoot("small-pistol", foe(), [99], sheet, overruled=True)
    assert item(sheet, "small-pistol").charges == 0


def test_a_started_magazine_changes_only_by_reloading_which_takes_the_turn():
    sheet, turn = trooper("heavy-pistol"), Turn(1)
    shoot("heavy-pistol", foe(), [99], sheet)
    with pytest.raises(Objection, match="Reload to change it"):
        shoot("heavy-pistol", foe(), [], sheet, ammunition="heavy-pistol-heja")
    play("reload", sheet, "heavy-pistol", ammunition="heavy-pistol-heja", turn=turn)
    assert (item(sheet, "heavy-pistol").charges, item(sheet, "heavy-pistol").row["range"], turn.marks) == (7, 60, ["1"])


def test_reload_is_offered_only_where_it_would_do_something():
    sheet = trooper("knife", "assault-rifle", "small-pistol", "heavy-pistol")
    item(sheet, "small-pistol").charges = 3
    assert offered("reload", sheet) == ["small-pistol", "heavy-pistol"]


def test_a_knife_is_thrown_physical_in_feet_and_leaves_the_hand():
    sheet = trooper("knife")
    with pytest.raises(Objection, match="reaches 21"):
        shoot("knife", foe(at=22), [], sheet, ammunition="knife-thrown")
    assert shoot("knife", foe(at=21), [5, 1, 2], sheet, ammunition="knife-thrown").held == {"foe": "3 damage"}
    assert offered("attack", sheet) == ["punch", "kick"]


def test_anyone_can_punch():
    assert shoot("punch", foe(), [52, 3], trooper()).held == {"foe": "3 damage"}


def test_a_stun_pistol_changes_setting_freely_and_cannot_kill():
    sheet, target = trooper("stun-pistol"), foe()
    shoot("stun-pistol", target, [99], sheet)
    shoot("stun-pistol", target, [1, 6, 6, 6, 6, 6], sheet, ammunition="stun-pistol-large-setting")
    assert (summary(target.sheet).state, summary(target.sheet).slain) == ("unconscious", False)
    assert item(sheet, "stun-pistol").charges == 11


@pytest.mark.parametrize(("dice", "effect"), [([3, 3], None), ([3, 4, 65], "drowsy"), ([3, 4, 66], "tranquillised")])
def test_a_dart_must_beat_armour_and_then_physical(dice, effect):
    assert shoot("tranquilizer-rifle", foe("body-armour"), [1, *dice]).held.get("foe") == effect


def test_flames_burn_once_a_turn_until_beaten_out():
    target = foe()
    for now in (0, 3):
        shoot("flamethrower", target, [1, 1, 1, 1], now=now)
    scene = Situation(BOOK, target, now=6)
    follow(scene, GAME.combat.round_begins(scene), [2, 3, 2])
    assert (target.sheet.physical.damage, offered("remedy", target.sheet)) == (2 + 2 + 10, ["burning"])
    play("remedy", target.sheet, "burning")
    assert target.sheet.conditions == []


def test_held_hits_add_up_on_the_sheet_as_it_later_stands():
    hits = [shoot("flamethrower", foe("e-suit"), [1, 6, 6, 3], now=now).effects[-1] for now in (0, 0, 3)]
    sheet = apply(trooper("e-suit"), [edit for hit in hits for edit in hit.edits])
    assert (sheet.physical.damage, summary(sheet).slain) == (3 * 32, True)
