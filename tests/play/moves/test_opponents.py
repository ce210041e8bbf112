"""What players can learn of an opponent whose figures are hidden."""

import re
from contextlib import suppress

import pytest

from campaigns.log.events import ONLOOKER
from campaigns.log.models import Event
from campaigns.models import Campaign
from play.fights.actions import joining, rulings
from play.fights.actions.joining import Entrance
from play.moves.finishing import result_of
from play.moves.progress import replayed
from play.moves.setups import Intent, Setup, Snapshot
from rules.dice import SeededDice
from rules.game import Created
from rules.moves import Use
from rules.procedures import Record, autopilot
from rules.refusal import Refusal
from rules.simulation.generation import generate
from tests.play.fights.fighting import RIFLE, Staged, shoot
from tests.rules.games.bughunters.squad import trooper
from tests.support.books import every_book
from tests.support.cast import make_character
from tests.support.programs import Program
from tests.support.table import last_entry

UNCHANGED = {"version", "row", "quantity", "wounds", "karma", "money", "rank", "years", "age"}


@pytest.fixture
def plated(gm, pavel):
    """Okafor acts, against a Drone whose hide stops 2."""
    okafor, staged = make_character(pavel.member, sheet=trooper(RIFLE)), Staged(gm)
    [drone] = joining.add_extras(gm, staged.uid, Created("Drone", trooper().model_copy(update={"hide": 2})), Entrance())
    return staged.start(okafor, drone), okafor, drone


def test_the_damage_that_gets_through_is_the_gms_to_read(plated, pavel, greta, campaign):
    _, okafor, drone = plated
    shoot(pavel, okafor, drone, "30", "5 6")
    assert "Drone: damage, once the GM applies it" in pavel.log
    assert "Apply to Drone: 9 damage" in greta.log
    greta.post("apply_result", last_entry(campaign).uid)
    api = Program(pavel.member).get("log").text
    assert "Drone: damage" in api
    assert "9 damage" not in pavel.log + pavel.streamed() + api + pavel.get("search", q="damage").text


def test_the_gm_can_show_it(plated, pavel, gm):
    staged, okafor, drone = plated
    rulings.show_figures(gm, staged.uid, drone.uid)
    shoot(pavel, okafor, drone, "30", "5 6")
    assert "Drone: 9 damage" in pavel.log


def test_an_entry_from_before_this_was_recorded_keeps_the_secret_too(plated, pavel, campaign):
    shoot(pavel, *plated[1:], "30", "5 6")
    shot = last_entry(campaign)
    for each in shot.payload["consequences"]:
        del each["masked"]
    Event.objects.filter(pk=shot.pk).update(payload=shot.payload)
    assert "1 round, 199 left Drone: damage, once" in pavel.log


@pytest.mark.parametrize("line", ["Behind you", "/me breathes", "/r 1d6"])
def test_a_whisper_from_a_hidden_opponent_has_no_name(gm, greta, pavel, okafor, line):
    staged = Staged(gm)
    [lurker] = joining.add_extras(gm, staged.uid, Created("Lurker", trooper()), Entrance(hidden=True))
    staged.start()
    greta.say(line, voice=lurker.uid, to=pavel.member.uid)
    assert "Someone unseen" in pavel.log
    assert "Lurker" not in pavel.log + pavel.streamed() + Program(pavel.member).get("log").text
    assert "Someone unseen" not in greta.log


def raised(value):
    """The same sheet with other figures."""
    if isinstance(value, dict):
        return {name: each if name in UNCHANGED else raised(each) for name, each in value.items()}
    if isinstance(value, list):
        return [raised(each) for each in value]
    return value + 1 if type(value) is int and value not in (0, 15) else value


def as_told(campaign, move, subject, actor, target, seed):
    book = campaign.rulebook
    aimed = move.use is not Use.CHECK and move.aim(book, actor.as_actor(book).sheet, subject)
    setup = Setup(intent=Intent(move=move.slug, subject=subject), actor=actor, targets=(target,) if aimed else ())
    progress = replayed(book, setup, Record(), autopilot(SeededDice(seed)))
    told = result_of(campaign, progress, actor.name, "Greta").view_for(ONLOOKER)
    # How hard an opponent hits is no secret from whoever is hit.
    felt = actor.veiled and any(line.result and not line.result.parts for line in told.lines)
    return [throw.faces for throw in progress.record.throws], "" if felt else told.words() + " ".join(
        line.working for line in told.lines
    )


@every_book
def test_no_number_in_any_move_depends_on_an_opponents_figures(book):
    """With the same dice and the same outcome in words, a stronger opponent gives the same numbers."""
    campaign, compared = Campaign(game_slug=book.game.slug, setting=book.setting), 0
    hero = Snapshot(uid="hero", name="Hero", sheet=generate(book, SeededDice(1)).sheet.stored(), veiled=False)
    stored = generate(book, SeededDice(2)).sheet.stored()
    stored |= {"hide": 1} if "hide" in stored else {}
    foes = [Snapshot(uid="foe", name="Foe", sheet=sheet, veiled=True) for sheet in (stored, raised(stored))]
    for move in (each for each in book.game.moves if each.in_use(book)):
        for pairs in ([(hero, foe) for foe in foes], [(foe, hero) for foe in foes]):
            for offer in move.offers(book, pairs[0][0].as_actor(book).sheet)[:3]:
                for seed in range(4):
                    with suppress(Refusal):
                        weak, strong = (as_told(campaign, move, offer.subject, *pair, seed) for pair in pairs)
                        if weak[0] == strong[0] and re.sub(r"\d+", "", weak[1]) == re.sub(r"\d+", "", strong[1]):
                            assert weak[1] == strong[1]
                            compared += 1
    assert compared > 10
