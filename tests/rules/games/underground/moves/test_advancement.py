import pytest

from rules.moves import Objection
from rules.refusal import Refusal
from tests.rules.games.underground.veterans import offered, play, veteran


@pytest.mark.parametrize(
    ("story", "points"),
    [
        ({"goal": False}, 2),
        ({}, 4),
        ({"good_play": True}, 6),
        ({"good_play": True, "trait": True}, 3),
        ({"code": True}, 0),
    ],
)
def test_a_story_gives_reward_points(story, points):
    sheet = veteran()
    play("reward", sheet, **story)
    assert sheet.rewards == points


def test_ten_buy_a_unit_and_five_buy_karma():
    sheet = veteran(rewards=25, skills={"charm": 1}, powers={"claws": 7})
    play("improve", sheet, "skill", which="charm")
    play("improve", sheet, "enhancement", which="claws")
    assert offered("improve", sheet) == ["karma"]
    play("improve", sheet, "karma")
    assert (sheet.rewards, sheet.karma, sheet.skills[0].level) == (0, 1, 2)
    assert (sheet.enhancements[0].units, sheet.enhancements[0].stress) == (8, 2)


def test_overspending_and_passing_a_cap_are_refused_with_the_limit():
    with pytest.raises(Refusal, match="costs 5 Reward Points, and Tess has 4"):
        play("improve", veteran(rewards=4), "karma")
    with pytest.raises(Objection, match="6 above AURA"):
        play("improve", veteran(rewards=10, skills={"charm": 6}), "skill")
    with pytest.raises(Objection, match="Max of 11"):
        play("improve", veteran(rewards=10, powers={"claws": 11}), "enhancement")
