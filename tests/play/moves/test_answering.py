"""Whose a move is when others answer its prompts, and what it can spend meanwhile. Shown with Underground's Karma."""

from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps

from campaigns.log.models import Audience, Event
from campaigns.migrations import __path__ as migrations
from characters.core.models import CharacterKind
from play.fights.actions import joining
from play.fights.actions.joining import Entrance
from play.models import Run
from play.moves import running
from play.moves.prompts import LAPSED, waiting_for
from rules.dice import Scripted
from rules.game import Created
from tests.play.fights.fighting import Staged
from tests.rules.games.underground.veterans import LOSE, WIN, lead, veteran
from tests.support.cast import fresh, make_campaign, make_character
from tests.support.changes import edit, set_to
from tests.support.programs import Program
from tests.support.table import last_entry, words
from tests.tablekeep.archive.samples import moved

PISTOL = "9mm-pistol"


@pytest.fixture
def campaign(db):
    return make_campaign("underground")


@pytest.fixture
def throw(monkeypatch):
    def script(*faces):
        dice = Scripted(*faces)
        monkeypatch.setattr(running, "SystemDice", lambda: dice)

    return script


@pytest.fixture
def tess(player):
    return make_character(player, "Tess", sheet=veteran(PISTOL, karma=1))


def thug(campaign, name="Thug", **facts):
    return make_character(None, name, sheet=veteran(PISTOL, **facts), campaign=campaign, kind=CharacterKind.NPC)


def attack(who, attacker, target, audience="public"):
    response = who.post("move", attacker.uid, "attack", subject=PISTOL, target=target.uid, audience=audience)
    assert response.status_code == 204, words(response)


def answer(who, choice, prompt=None):
    prompt = prompt or waiting_for(fresh(who.member))[0]
    response = who.post("answer_prompt", prompt.uid, prompt=prompt.prompt.key, answer=choice)
    assert response.status_code == 204, words(response)
    return response


HIT_AND_NO_DAMAGE = (*lead(8), *LOSE)


@pytest.mark.parametrize("audience", ["private", "gm"])
def test_a_move_stays_its_starters_and_whoever_answers_reads_only_the_question(
    greta, pavel, tess, campaign, throw, audience
):
    throw(*HIT_AND_NO_DAMAGE)
    attack(greta, thug(campaign), tess, audience)
    [asked] = waiting_for(pavel.member)
    assert (asked.prompt.title, asked.lines) == ("Spend Karma?", ())
    assert waiting_for(greta.member)[0].lines
    answer(pavel, "0")
    assert "Thug attacks Tess" in greta.log
    assert "Thug" not in pavel.log + pavel.streamed()
    assert (last_entry(campaign).author, last_entry(campaign).body.player) == (greta.member, "Greta")


def test_a_players_private_move_is_not_the_gms_for_answering_it(gm, greta, pavel, tess, campaign, throw):
    staged = Staged(gm)
    [foe] = joining.add_extras(gm, staged.uid, Created("Thug", veteran(karma=1)), Entrance())
    staged.start(tess, foe)
    edit(gm, tess, set_to("karma", 0))
    throw(*HIT_AND_NO_DAMAGE)
    attack(pavel, tess, foe, "private")
    assert waiting_for(greta.member)[0].lines == ()
    answer(greta, "0")
    assert ("Tess attacks Thug" in pavel.log, "Tess attacks" in greta.log) == (True, False)


def test_a_private_move_between_players_passes_the_gm_by(greta, pavel, odile, tess, throw):
    throw(*HIT_AND_NO_DAMAGE)
    attack(odile, make_character(odile.member, "Ann", sheet=veteran(PISTOL)), tess, "private")
    assert (waiting_for(greta.member), len(waiting_for(pavel.member))) == ([], 1)
    answer(pavel, "0")
    assert ["Ann attacks" in each.log for each in (odile, pavel, greta)] == [True, False, False]


def test_a_private_miss_cannot_be_cancelled_for_another_throw_unless_it_is_stuck(pavel, odile, tess, throw):
    throw(*LOSE)
    attack(pavel, tess, make_character(odile.member, "Ann", sheet=veteran()), "private")
    assert pavel.post("cancel_prompt", Run.objects.get().uid).status_code == 403
    edit(pavel.member, tess, set_to("gear", []))
    assert waiting_for(pavel.member)[0].problem
    assert pavel.post("cancel_prompt", Run.objects.get().uid).status_code == 204


@pytest.fixture
def wounded_in_private(odile, pavel, throw):
    victim = make_character(pavel.member, "Tess", sheet=veteran())
    throw(*lead(8), *lead(1), *WIN)
    attack(odile, make_character(odile.member, "Ann", sheet=veteran(PISTOL)), victim, "private")
    return victim


def test_the_gm_gets_what_a_private_attack_does_without_its_dice(wounded_in_private, greta, pavel, odile):
    assert "Ann makes a private move" in greta.log
    assert ("Apply to Tess" in greta.log, "Penetration" in greta.log, "Ann" in pavel.log) == (True, False, False)
    effects, dice = Event.objects.filter(kind="played").order_by("sequence")
    odile.post("log_reveal", dice.uid)
    greta.post("apply_result", effects.uid)
    assert fresh(wounded_in_private).sheet.wounds
    greta.post("undo_result", effects.uid)
    assert (fresh(wounded_in_private).sheet.wounds, fresh(dice).undone, "Undone" in pavel.log) == (0, True, True)


@pytest.fixture
def stranded(wounded_in_private):
    """As the first release stored it: the effects are in the private entry."""
    effects, dice = Event.objects.filter(kind="played").order_by("sequence")
    dice.adopt(dice.body.model_copy(update={"consequences": effects.body.consequences}))
    effects.adopt(effects.body.model_copy(update={"consequences": []}))
    dice.store()
    effects.store()
    return dice


def test_damage_that_waits_in_an_older_private_entry_is_reached_by_revealing_it(stranded, greta, odile):
    assert "Apply to Tess" not in greta.log
    odile.post("log_reveal", stranded.uid)
    assert "Apply to Tess" in greta.log


def test_an_upgrade_and_an_import_reach_what_was_revealed_already(stranded, gm, greta, tmp_path):
    Event.objects.filter(pk=stranded.pk).update(revealed=True, pending=False)
    [found] = Path(migrations[0]).glob("*_pending_events.py")
    import_module(f"campaigns.migrations.{found.stem}").mark_pending(apps, None)
    assert "Apply to Tess" in greta.log
    # A GM's archive has their own private entries, and nobody else's.
    Event.objects.filter(pk=stranded.pk).update(audience=Audience.PRIVATE, author=gm)
    assert moved(gm, tmp_path).campaign.event_set.get(pending=True).audience == Audience.GM


@pytest.fixture
def twice_hit(greta, tess, campaign, throw):
    """Two prompts offer Tess's one point."""
    for name in ("Thug", "Goon"):
        throw(*lead(8))
        attack(greta, thug(campaign, name), tess)
    return waiting_for(tess.owner)


def test_a_point_that_has_been_spent_is_not_offered_again(twice_hit, pavel, tess, campaign, throw):
    first, second = twice_hit
    pushed = pavel.open_regions()
    answer(pavel, "1", first)
    assert "prompts" in pushed()
    shown = words(pavel.get("table_part", "prompts"))
    assert (LAPSED in shown, "Spend 1 Karma" in shown) == (True, False)
    throw(*LOSE)
    assert "has been spent since" in answer(pavel, "1", second)["HX-Trigger"]
    assert (fresh(tess).sheet.karma, Run.objects.count(), last_entry(campaign).body.verdict) == (0, 0, "No damage")


def test_a_point_is_reserved_while_the_move_that_spent_it_still_waits(greta, pavel, tess, campaign, throw):
    throw(*lead(8))
    attack(greta, thug(campaign), tess)
    throw(*LOSE)
    attack(pavel, tess, make_character(greta.member, "Ann", sheet=veteran(karma=1)))
    hit, missed = waiting_for(pavel.member)
    answer(pavel, "1", missed)
    assert fresh(tess).sheet.karma == 1
    assert [each.prompt.help for each in waiting_for(pavel.member) if each.uid == hit.uid] == [LAPSED]


def test_a_failed_blind_check_looks_to_its_player_like_any_other(greta, pavel, tess, campaign, throw):
    def roll_blind(dice):
        throw(*dice)
        response = Program(pavel.member).post(
            f"characters/{tess.uid}/checks", {"check": "check:will", "audience": "blind"}
        )
        return response.status_code, response.json()["text"], words(pavel.get("table_part", "prompts"))

    assert roll_blind(LOSE) == roll_blind(lead(8)) == (201, "Tess rolled blind.", "")
    answer(greta, "1")
    assert (pavel.log.count("rolled blind"), "Karma" in pavel.log, fresh(tess).sheet.karma) == (2, False, 1)
    assert "Apply to Tess: 1 Karma spent" in greta.log
    roll_blind(LOSE)
    assert not Run.objects.exists()
