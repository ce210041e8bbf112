import pytest

from rules.games.twurps.game import GAME
from rules.procedures import GM, Choose
from rules.refusal import Refusal
from tests.rules.games.twurps.posse import FANTASY, LEG, SHOULDER, WEST, beckett, dixon, foe, offered, person, play

FAIR = {
    "answer": "peacemaker",
    "ground": "fair",
    "nerve": "draw",
    "challenger.shot.choice": "fire",
    "rival.shot.choice": "fire",
}
SUN = FAIR | {"ground": "uneven", "challenger.modifier": "0", "rival.modifier": "-10"}
MAIM = (SHOULDER, 4, 5)


def duel(*dice, answers=SUN, rival=None):
    return play(WEST, "showdown", beckett(), "peacemaker", targets=[foe(rival or dixon())], dice=dice, answers=answers)


def test_beckett_and_dixon_fight_it_out_as_in_the_book():
    fight = duel(47, 39, 93, 40, *MAIM)
    assert [(key, roll.target) for key, roll in fight.rolls.items() if roll.target] == [
        ("challenger.draw", "65 or less"),
        ("rival.draw", "70 or less"),
        ("rival.shot", "78 or less"),
        ("challenger.shot", "110 or less"),
    ]
    assert {"Dixon is the faster.", "Dixon misses.", "Dixon goes down."} <= set(fight.tells)
    assert (fight.held, fight.result.verdict) == ([("dixon", "Maim to the shoulder")], "Beckett is left standing")
    assert [(each.actor, each.label) for each in fight.effects if not each.held] == [
        ("dixon", "1 shot fired"),
        ("beckett", "1 shot fired"),
    ]


def test_both_margins_are_told_to_those_who_may_know_both_duellists_figures():
    told = next(each for each in duel(47, 39, 93, 40, *MAIM).trail if "the draw by" in getattr(each, "text", ""))
    assert (told.text, told.about) == (
        "Dixon makes the draw by 31; Beckett makes the draw by 18.",
        ("beckett", "dixon"),
    )


def test_each_choice_waits_on_whoever_makes_it():
    choices = [step.prompt.who for step in duel(47, 39, 93, 40, *MAIM).steps if isinstance(step.prompt, Choose)]
    assert choices == ["dixon", GM, GM, GM, "beckett", "dixon", "beckett"]


def test_the_slower_shoots_only_if_still_able():
    assert "Beckett never gets a shot off." in duel(47, 39, 50, *MAIM).tells


def test_a_wound_from_the_first_shot_spoils_the_second():
    assert duel(47, 39, 50, LEG, 3, 3, 100).rolls["challenger.shot"].target == "90 or less"


def test_equal_margins_fire_together():
    assert duel(40, 45, 50, *MAIM, 50, *MAIM).result.verdict == "Both are down"


def test_a_failure_does_not_draw_in_time():
    fight = duel(66, 71)
    assert (fight.effects, fight.result.verdict) == ([], "Both are still standing")


def test_a_fumble_can_shoot_a_foot():
    assert duel(100, 90, 6, 1, 2).held == [("beckett", "Light wound to the leg")]


@pytest.mark.parametrize(("key", "verdict"), [("answer", "Dixon backs down"), ("nerve", "Beckett backs down")])
def test_either_may_back_down(key, verdict):
    assert duel(answers=FAIR | {key: "back.down"}).result.verdict == verdict


def test_the_faster_may_hold_fire():
    assert "Dixon holds fire." in duel(90, 39, answers=FAIR | {"rival.shot.choice": "hold"}).tells


def test_an_unarmed_man_cannot_be_called_out():
    with pytest.raises(Refusal, match="no gun ready"):
        duel(rival=person(WEST))


def test_only_a_loaded_pistol_in_a_world_of_fast_draws_is_offered():
    sheet = person(WEST, "peacemaker", "winchester", "derringer")
    sheet.gear[-1].charges = 0
    assert (offered(WEST, "showdown", sheet), GAME.move("showdown").in_use(FANTASY)) == (["peacemaker"], False)
