import pytest

from play.results.lines import ResultLine, for_players, without_numbers
from rules.dice import score


@pytest.mark.parametrize("notation", ["2d6+7", "2d6 − 7", "2d10daro+7"])
def test_an_opponents_dice_reach_players_without_its_rating(notation):
    [shown] = for_players([ResultLine(text="To hit", result=score(notation, (3, 5)), target="11+", veiled=True)])
    assert [part.value for part in shown.result.parts] == [3, 5]
    assert shown.hides_total
    assert "7" not in shown.model_dump_json()


def test_dice_added_to_dice_give_nothing_away():
    [shown] = for_players([ResultLine(text="Damage", result=score("1d6+12d1", (3, *[1] * 12)), veiled=True)])
    assert (shown.result.total, shown.hides_total) == (15, False)


def test_an_opponents_damage_reaches_players_without_the_dice_that_would_give_its_bonus():
    [shown] = for_players([ResultLine(text="Damage", result=score("3+2d6", (4, 5)), veiled=True)])
    assert (shown.words(), shown.result.parts, shown.result.faces) == ("Damage: 12", (), ())


@pytest.mark.parametrize(
    ("label", "shown"),
    [
        ("1,200 damage, 3 stun, prone", "damage, stun, prone"),
        ("Light wound (LW) and 1 Stress", "Light wound (LW), Stress"),
        ("Stunned for 3 rounds", "Stunned"),
        ("Up to 7 healed", "healed"),
        ("Adrenal Surge: STR +1", "affected"),
    ],
)
def test_what_is_done_to_an_opponent_is_told_without_numbers(label, shown):
    assert without_numbers(label) == shown
