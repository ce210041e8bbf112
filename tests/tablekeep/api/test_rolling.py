from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError

import pytest
from django.db import connections

from campaigns.lifecycle.actions.founding import archive
from campaigns.log.models import Event
from play.chat.actions import roll
from play.state.runs import Run
from tests.support.cast import make_campaign, make_character, make_member
from tests.support.programs import Program, fault
from tests.support.table import Seated, allow_real_dice


def test_a_roll_lands_on_the_table_and_comes_back_die_by_die(gm, player):
    allow_real_dice(player.campaign)
    made = Program(player).post("rolls", {"notation": "3d6kh2+1 # Climb", "faces": [2, 5, 6]})
    [roll] = made.json()["rolls"]
    assert (made.status_code, made.json()["kind"], roll["total"], roll["comment"]) == (201, "roll", 12, "Climb")
    assert [(die["value"], die["dropped"]) for die in roll["dice"]] == [(2, True), (5, False), (6, False)]
    assert "Climb" in Seated(gm).log


def test_a_roll_that_cannot_be_made_says_why(gm, player):
    bot = Program(player)
    assert fault(bot.post("rolls", {"notation": "2d6+"})) == (422, "refused", "notation")
    assert fault(bot.post("rolls", {"notation": "d6", "faces": [6]})) == (422, "refused", "faces")
    archive(gm)
    assert "archived" in bot.post("rolls", {"notation": "d6"}).json()["message"]
    assert not Event.objects.filter(kind="rolled")


def test_names_stand_for_the_values_of_your_own_sheet_alone(player, other_player):
    okafor, bot = make_character(player), Program(player)
    name, value = bot.read(f"characters/{okafor.uid}")["dice_values"].popitem()
    body = {"notation": f"d1+@{name}", "character": okafor.uid}
    assert bot.post("rolls", body).json()["rolls"][0]["total"] == 1 + value
    assert Program(other_player).post("rolls", body).status_code == 403


def test_a_blind_roll_tells_its_roller_nothing(gm, player):
    entry = Program(player).post("rolls", {"notation": "d20", "audience": "blind"}).json()
    assert (entry["text"], entry["rolls"]) == ("Pavel rolled 1d20 blind.", [])
    assert Program(gm).read(f"log/{entry['id']}")["rolls"]


def test_a_key_acts_once_for_each_member(player, other_player):
    bot, body = Program(player), {"notation": "10d100"}
    first = bot.post("rolls", body, key="1").json()
    assert bot.post("rolls", body, key="1").json() == first
    assert fault(bot.post("rolls", {"notation": "d4"}, key="1")) == (422, "refused", "Idempotency-Key")
    assert Program(other_player).post("rolls", body, key="1").json()["id"] != first["id"]
    assert bot.post("rolls", body).json()["id"] != bot.post("rolls", body).json()["id"]
    assert Event.objects.filter(kind="rolled").count() == 4


@pytest.mark.parametrize("game", ["bughunters", "twurps", "underground", "underworld"])
def test_every_game_s_checks_can_be_listed_and_rolled(db, game):
    player = make_member(make_campaign(game), "Pavel")
    bot, checks = Program(player), f"characters/{make_character(player).uid}/checks"
    check = bot.read(checks)["items"][0]
    body = {"check": check["id"], "modifiers": {each["name"]: each["default"] for each in check["modifiers"]}}
    made = bot.post(checks, body, key="once")
    assert (made.status_code, Run.objects.count()) in ((201, 0), (202, 1)), made.text
    assert made.status_code == 202 or (made.json()["kind"], bool(made.json()["rolls"])) == ("move", True)
    assert bot.post(checks, body, key="once").json() == made.json()


def test_a_check_takes_its_modifiers_and_refuses_others(player):
    bot, checks = Program(player), f"characters/{make_character(player).uid}/checks"
    check = bot.read(checks)["items"][0]
    number = next(each for each in check["modifiers"] if each["type"] == "number")
    name, chance = number["name"], round(check["chance"] * 100)

    def made(**modifiers):
        return bot.post(checks, {"check": check["id"], "modifiers": modifiers})

    assert f"({chance} or less)" in made().json()["text"]
    assert f"({chance + 5} or less)" in made(**{name: 5}).json()["text"]
    assert fault(made(**{name: number["maximum"] + 1})) == (422, "refused", f"modifiers.{name}")
    assert fault(made(luck=1)) == (422, "refused", "modifiers.luck")
    assert fault(bot.post(checks, {"check": "damage:"})) == (422, "refused", "check")


def test_one_key_sent_at_once_with_two_bodies_acts_once(transactional_db, player, monkeypatch):
    bots, both_checked = [Program(player), Program(player)], Barrier(2, timeout=0.5)

    def roll_together(*arguments):
        with suppress(BrokenBarrierError):  # It breaks when the second is rightly kept waiting.
            both_checked.wait()
        roll(*arguments)

    def send(bot, notation):
        try:
            return bot.post("rolls", {"notation": notation}, key="climb").status_code
        finally:
            connections.close_all()

    monkeypatch.setattr("tablekeep.api.rolls.roll", roll_together)
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(send, bots, ["d6", "d8"])) == [201, 422]
    assert Event.objects.filter(kind="rolled").count() == 1


def test_a_body_that_is_too_large_is_refused_in_the_usual_shape(player):
    bot, large = Program(player), {"notation": "d6 # " + "x" * 13_000_000}
    for response in (bot.post("rolls", large), bot.post("rolls", large, key="k"), bot.patch("characters/x", large)):
        assert fault(response) == (413, "too_large", None)
    page = Seated(player).say(large["notation"])
    assert (page.status_code, "the limit is 12 MB" in page.text) == (413, True)
