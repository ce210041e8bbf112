import re

import pytest

from campaigns.log.journal import writing
from campaigns.models import Event
from characters.core.models import CharacterKind, Status
from play.clock.forms import read_interval
from rules.clock import DAY, HOUR
from rules.inputs import Flag, Number, Text
from rules.procedures import GM, Roll, Tell
from tests.play.clock.timekeeping import clock, fingerprint, read, send, tracks, undo_last, wait
from tests.rules.games.bughunters.squad import steep, trooper
from tests.support.cast import fresh, make_character, queries_of
from tests.support.table import words


@pytest.fixture
def okafor(player):
    return make_character(player, sheet=trooper(wounds=20))


@pytest.fixture
def drone(campaign):
    return make_character(None, "Drone", sheet=trooper(wounds=9), campaign=campaign, kind=CharacterKind.NPC)


def edit(member, character, **facts):
    with writing(member) as journal, journal.editing(fresh(character)) as document:
        document.sheet.money = facts.get("money", document.sheet.money)
        document.sheet.physical.damage += facts.get("damage", 0)


@pytest.mark.parametrize(("care", "healed"), [("active", 1), ("tended", 2), ("sick-bay", 4), ("intensive", 5)])
def test_a_day_heals_by_the_care_given(gm, okafor, care, healed):
    assert f"Physical 45 {45 + healed}" in wait(gm, care, days=1)
    assert tracks(okafor)[0] == 45 + healed


def test_one_character_can_spend_the_time_differently(gm, okafor, drone):
    wait(gm, "tended", days=2, **{f"{okafor.uid}-care": "intensive", f"{drone.uid}-care": ""})
    assert (tracks(okafor)[0], tracks(drone)[0]) == (55, 60)


def test_an_exception_can_be_made_of_every_kind_of_input(okafor):
    inputs = [Flag("paid", "Paid"), Number("hours", "Study"), Text("where", "Where")]
    party = {"days": "1", "party-paid": "on", "party-hours": "4", "party-where": "York"}
    own = {f"{okafor.uid}-paid": "no", f"{okafor.uid}-hours": "0"}
    assert read_interval(inputs, [okafor], party).values_for(okafor) == {"paid": True, "hours": 4, "where": "York"}
    assert read_interval(inputs, [okafor], party | own).values_for(okafor) == {
        "paid": False,
        "hours": 0,
        "where": "York",
    }


def test_a_heavy_stimulant_lifts_seventy_to_seventy_seven_for_three_hours_and_costs_fifteen_until_rested(gm, player):
    vasko = make_character(player, "Vasko", sheet=trooper("heavy-stimulant", physical=70))
    send(player, "move", vasko.uid, "stimulant", subject="heavy-stimulant")
    wait(gm, hours=2, minutes=59)
    assert tracks(vasko) == (77, 30, 25)
    assert "1 minute left" in read(player, "sheet", vasko.uid)
    assert "wears off" in wait(gm, minutes=1)
    wait(gm, days=1)
    assert tracks(vasko) == (70, 30, 25)
    wait(gm, "resting", hours=8)
    assert tracks(vasko) == (70, 45, 40)


def test_the_preview_warns_of_a_crash_that_kills(gm, player):
    vasko = make_character(player, "Vasko", sheet=trooper("medium-stimulant", wounds=60))
    send(player, "move", vasko.uid, "stimulant", subject="medium-stimulant")
    edit(gm, vasko, damage=5)
    assert "Dies, if you confirm it" in wait(gm, "intensive", days=5)
    assert "Confirm death" in read(gm)
    undo_last(gm)
    assert "Confirm death" not in read(gm)


def test_an_area_gains_five_in_a_month_and_more_in_the_next(gm, player):
    vasko = make_character(player, "Vasko", sheet=trooper(ap=20))

    def train(points):
        return send(player, "move", vasko.uid, "raise-area", area="street-wise", points=points).status_code

    assert train(5) == 204
    wait(gm, days=29)
    assert train(1) == 422
    assert "can be raised again" in wait(gm, days=1)
    assert (train(1), steep(fresh(vasko).sheet, "street-wise")) == (204, 46)


def test_a_preview_changes_nothing(gm, campaign, okafor):
    assert "By Day 3, 00:00" in words(send(gm, "preview_time", days=2))
    assert (clock(campaign), tracks(okafor)[0], Event.objects.count()) == (0, 45, 0)


def test_the_dead_and_the_ready_made_are_left_alone(gm, player, campaign):
    dead = make_character(player, sheet=trooper(wounds=9), status=Status.DEAD)
    spare = make_character(None, sheet=trooper(wounds=9), campaign=campaign, kind=CharacterKind.READY_MADE)
    wait(gm, days=3)
    assert tracks(dead)[0] == tracks(spare)[0] == 56


@pytest.fixture
def anniversaries(campaign, monkeypatch):
    def pass_time(situation, seconds):
        pay = yield from Roll("pay", "Wages", "1d1000")
        with situation.effect(situation.actor, f"paid {pay.total}") as sheet:
            sheet.money += pay.total
        yield Roll("call", "Does the syndicate call", "2d6", who=GM)
        yield Tell("A job is on offer.", about=GM)

    monkeypatch.setattr(campaign.game, "pass_time", pass_time)


def test_the_dice_of_the_preview_are_the_ones_that_count(gm, okafor, anniversaries):
    first = words(send(gm, "preview_time", days=1))
    assert wait(gm, days=1) == first
    assert fresh(okafor).sheet.money == int(re.search(r"paid (\d+)", first)[1])
    assert len({re.search(r"paid \d+", wait(gm, days=1))[0] for _ in range(5)}) > 1


def test_the_one_entry_keeps_npcs_and_the_gms_lines_from_players(gm, player, spectator, okafor, drone, anniversaries):
    wait(gm, days=1)
    secrets = ("Drone", "syndicate", "job is on offer", "Undo")
    assert Event.objects.filter(listed=True).count() == 1
    assert all(secret in read(gm) for secret in secrets)
    for member in (player, spectator):
        assert "1 day later Day 2, 00:00 Okafor" in read(member)
        assert not any(secret in read(member) for secret in secrets)


def test_a_stale_preview_passes_no_time_and_is_replaced(gm, campaign, okafor):
    old = fingerprint(send(gm, "preview_time", days=30))
    edit(gm, okafor, damage=5)
    refused = send(gm, "confirm_time", days=30, previewed=old)
    assert (refused.status_code, clock(campaign)) == (409, 0)
    assert "25 Physical healed" in refused.text
    assert send(gm, "confirm_time", days=30, previewed=fingerprint(refused)).status_code == 204


def test_an_edit_with_no_bearing_leaves_a_preview_good_but_it_is_good_only_once(gm, player, campaign, okafor):
    previewed = fingerprint(send(gm, "preview_time", hours=1))
    edit(player, okafor, money=40)
    answers = [send(gm, "confirm_time", hours=1, previewed=previewed).status_code for _ in range(2)]
    assert (answers, clock(campaign)) == ([204, 409], HOUR)


def test_undo_takes_back_the_time_and_keeps_later_edits(gm, player, campaign, okafor, drone):
    wait(gm, days=3)
    edit(player, okafor, money=40, damage=10)
    drone.delete()
    assert undo_last(gm).status_code == 204
    assert (clock(campaign), tracks(okafor)[0], fresh(okafor).sheet.money) == (0, 35, 40)
    assert "already been undone" in undo_last(gm).text


@pytest.mark.parametrize(
    ("form", "field", "message"),
    [
        ({}, "days", "Say how much time"),
        ({"days": 1001}, "days", "At most 1,000 days"),
        ({"days": 1000, "minutes": 1}, "days", "At most 1,000 days"),
        ({"hours": -1}, "hours", "Time runs forwards"),
        ({"minutes": "soon"}, "minutes", "whole number"),
        ({"days": 1, "party-care": "magic"}, "party-care", "not on offer"),
    ],
)
def test_a_bad_span_is_refused_beside_its_field(gm, campaign, form, field, message):
    refused = send(gm, "confirm_time", **form)
    assert (refused.status_code, clock(campaign)) == (422, 0)
    assert message in refused.text
    assert f'data-field="{field}"' in refused.text


def test_the_longest_span_passes(gm, campaign, okafor):
    wait(gm, days=1000)
    assert clock(campaign) == 1000 * DAY


def test_the_form_and_its_preview_take_no_more_queries_for_a_crowd(gm, player, okafor):
    def ask():
        read(gm, "pass_time")
        send(gm, "preview_time", days=1)

    few = queries_of(ask)
    for number in range(10):
        make_character(player, f"Trooper {number}", sheet=trooper(wounds=3))
    assert queries_of(ask) == few
