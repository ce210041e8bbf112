"""The end of a fight, with damage that still waits."""

import pytest

from campaigns.log.models import Event
from play.fights.actions import joining, turn_taking
from play.models import Run
from rules.game import Created
from tests.play.fights.fighting import RIFLE, Staged, shoot
from tests.rules.games.bughunters.squad import trooper
from tests.support.cast import fresh, make_character
from tests.support.changes import edit
from tests.support.table import allow_real_dice, head_of, last_entry, words


@pytest.fixture
def tottering(gm, raider, duel):
    edit(gm, raider, lambda sheet: setattr(sheet.physical, "damage", 70))
    return raider


def told(who):
    """What the summary says of the Raider, and whether its body can be looted."""
    summary = Event.objects.get(kind="fight_ended").body
    return next(fate.state for fate in summary.fates if "Raider" in fate.names), "Raider" in words(who.get("loot"))


@pytest.mark.parametrize("audience", ["public", "gm", "private"])
def test_damage_that_waits_is_applied_before_the_summary(duel, greta, pavel, okafor, tottering, audience):
    shoot(pavel, okafor, tottering, audience=audience)
    assert greta.post("fight_end", duel.uid).status_code == 204
    assert told(pavel) == ("dead", True)
    duel.undo(2)
    assert (duel.fight.plan.running, fresh(tottering).sheet.physical.damage) == (True, 70)


def test_the_gm_is_shown_what_waits_and_can_leave_it_for_later(duel, greta, pavel, okafor, tottering, campaign):
    shoot(pavel, okafor, tottering)
    shot, asked = last_entry(campaign), greta.post("fight_end", duel.uid, ask="if-any-waits")
    assert ("Raider: 9 damage" in words(asked).replace(" :", ":"), duel.fight.plan.running) == (True, True)
    greta.post("fight_end", duel.uid, listed=[each.id for each in asked.context["unapplied"]])
    assert told(pavel) == ("near death", False)
    since = head_of(campaign)
    greta.post("apply_result", shot.uid)
    assert told(pavel) == ("dead", True)
    assert Event.objects.get(kind="fight_ended").uid in pavel.streamed(since)
    greta.post("undo_result", shot.uid)
    assert told(pavel) == ("near death", False)


def test_a_shot_that_ends_after_the_fight_still_counts_in_it(duel, greta, pavel, okafor, tottering, campaign):
    allow_real_dice(campaign)
    pavel.post("move", okafor.uid, "attack", subject=RIFLE, target=tottering.uid, audience="public", real_dice="on")
    assert greta.post("fight_end", duel.uid, ask="if-any-waits").status_code == 204
    for prompt, faces in (("attack", "30"), ("attack.damage", "4 5")):
        pavel.post("answer_prompt", Run.objects.get().uid, prompt=prompt, faces=faces)
    greta.post("apply_result", last_entry(campaign).uid)
    assert told(pavel) == ("dead", True)


def test_a_button_from_an_earlier_round_does_nothing(gm, greta, pavel, okafor, lind):
    staged = Staged(gm, players_roll=True).start()
    turn_taking.roll_the_rest(gm, staged.uid)
    staged.end_turn(2)
    pavel.post("roll_initiative", staged.uid, okafor.uid, round=1)
    greta.post("roll_the_rest", staged.uid, round=1)
    assert (staged.turns.round, len(staged.turns.unrolled)) == (2, 2)
    pavel.post("roll_initiative", staged.uid, okafor.uid, round=2)
    assert len(staged.turns.unrolled) == 1


def test_the_summary_follows_everyone_whom_one_late_result_kills(gm, greta, pavel, player):
    bomber, staged = make_character(player, "Okafor", sheet=trooper(RIFLE, "frag-grenade")), Staged(gm)
    foes = [
        joining.add_extras(gm, staged.uid, Created(name, trooper(RIFLE, physical=77)), joining.Entrance())[0]
        for name in ("Alpha", "Beta")
    ]
    staged.start(bomber, *foes)
    for foe in foes:
        edit(gm, foe, lambda sheet: setattr(sheet.physical, "damage", 76))
    aim = {"target": [foe.uid for foe in foes]} | {f"distance-{foe.uid}": 1 for foe in foes}
    pavel.post("move", bomber.uid, "blast", subject="frag-grenade", audience="public", **aim)
    blast, asked = last_entry(gm.campaign), greta.post("fight_end", staged.uid, ask="if-any-waits")
    greta.post("fight_end", staged.uid, listed=[each.id for each in asked.context["unapplied"]])
    greta.post("apply_result", blast.uid)
    assert "Alpha and Beta dead" in Event.objects.get(kind="fight_ended").body.words()
