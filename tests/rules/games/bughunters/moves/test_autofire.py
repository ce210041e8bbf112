import pytest

from rules.moves import Objection, Turn
from tests.rules.games.bughunters.squad import (
    SPECIAL,
    foe,
    item,
    offered,
    play,
    trooper,
)


def test_each_target_is_rolled_for_on_special_skills_and_checks_half_spiritual():
    sheet, turn = trooper("assault-rifle"), Turn(1)
    targets = [foe(name="A"), foe(name="B"), foe(name="C"), foe(name="D", conditions=["prone"])]
    played = play(
        "autofire", sheet, "assault-rifle", targets=targets, turn=turn, dice=[52, 3, 4, 21, 53, 21, 53, 20, 53]
    )
    assert played.held == {"a": "7 damage, prone, pinned", "b": "prone, pinned"}
    assert [roll.who for roll in played.rolls if "nerve" in roll.title] == ["a", "b", "c"]
    assert (played.outcome.verdict, item(sheet, "assault-rifle").charges, turn.marks) == (
        "1 hit, 2 driven prone",
        175,
        ["1"],
    )


def test_autofire_needs_its_rounds():
    sheet = trooper("machine-pistol")
    item(sheet, "machine-pistol").charges = 149
    with pytest.raises(Objection, match="has 149 rounds left, and this takes 150"):
        play("autofire", sheet, "machine-pistol")


def test_autofire_needs_its_special_skill():
    sheet = trooper("assault-rifle", areas={SPECIAL: 25})
    assert offered("autofire", sheet) == []
    with pytest.raises(Objection, match="lacks Weapons, Special Skills"):
        play("autofire", sheet, "assault-rifle")


def test_a_bystander_who_loses_nerve_drops_and_can_get_up():
    sheet = trooper()
    assert play("nerve", sheet, "stand", dice=[21]).outcome.verdict == "Drops prone"
    play("remedy", sheet, "prone")
    assert sheet.conditions == []


def test_failing_to_enter_the_area_costs_nothing_else():
    played = play("nerve", trooper(), "enter", dice=[21])
    assert (played.outcome.verdict, played.effects) == ("Holds back, but may do anything else", [])
