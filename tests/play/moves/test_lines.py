import pytest

from play.moves.lines import Line, for_players
from rules.dice import score


@pytest.mark.parametrize("notation", ["2d6+7", "2d6 − 7", "2d10daro+7"])
def test_an_opponents_dice_reach_players_without_its_rating(notation):
    [shown] = for_players([Line(text="To hit", result=score(notation, (3, 5)), target="11+", veiled=True)])
    assert [part.value for part in shown.result.parts] == [3, 5]
    assert shown.hides_total
    assert "7" not in shown.model_dump_json()


def test_dice_added_to_dice_give_nothing_away():
    [shown] = for_players([Line(text="Damage", result=score("1d6+12d1", (3, *[1] * 12)), veiled=True)])
    assert (shown.result.total, shown.hides_total) == (15, False)
