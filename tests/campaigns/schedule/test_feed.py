import logging

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.schedule import personal_views
from campaigns.schedule.actions import personal, planning
from tablekeep.logs import RoutesForPaths
from tests.campaigns.schedule.planning import changing, feed_of, plan, utc
from tests.support.cast import client_of, fresh, make_member


def test_an_evening_keeps_its_uid_through_a_move_and_a_cancellation(gm, player):
    evening = planning.schedule(gm, plan(title="The Ore Lift"))
    [first] = feed_of(player)
    planning.change(gm, evening.uid, changing(day="2027-03-07", minutes=90))
    [moved] = feed_of(player)
    planning.set_cancelled(gm, evening.uid, cancelled=True)
    [cancelled] = feed_of(player)

    assert first["uid"] == moved["uid"] == cancelled["uid"]
    assert first["sequence"] < moved["sequence"] < cancelled["sequence"]
    assert (moved.start, moved.end) == (utc("2027-03-07 19:00"), utc("2027-03-07 20:30"))
    assert (moved["status"], moved["summary"]) == ("CONFIRMED", "Hive Run: The Ore Lift")
    assert cancelled["status"] == "CANCELLED"


def test_typed_text_comes_back_whole(gm, player):
    place = "Zoë’s; flat 2, 山田 House \\ BEGIN:VEVENT " * 4 + "!"
    planning.schedule(gm, plan(place=place))

    assert [event["location"] for event in feed_of(player)] == [place]


def test_a_feed_holds_the_campaigns_where_its_owner_has_a_seat(gm, player, outsider):
    planning.schedule(gm, plan())
    planning.schedule(outsider, plan(day="2027-03-09"))
    assert [event["summary"] for event in feed_of(player)] == ["Hive Run"]

    make_member(outsider.campaign, "Pavel")
    assert [event["summary"] for event in feed_of(player)] == ["Hive Run", "Elsewhere"]

    player.left_at = timezone.now()
    player.save()
    assert [event["summary"] for event in feed_of(player)] == ["Elsewhere"]


def test_an_address_stops_working_when_it_is_replaced_or_switched_off_or_its_account_closed(player):
    pavel = client_of(player)

    def renewed():
        pavel.post(reverse("calendar_renew"))
        return reverse("calendar_feed", args=[fresh(player.user).calendar_token])

    first, second = renewed(), renewed()
    assert second in pavel.get(reverse("calendar")).text
    assert [Client().get(each).status_code for each in (first, second)] == [404, 200]
    pavel.post(reverse("calendar_revoke"))
    assert [Client().get(each).status_code for each in (second, "/calendar/.ics")] == [404, 404]
    third = renewed()
    type(player.user).objects.update(is_active=False)
    assert Client().get(third).status_code == 404


def test_a_failure_is_logged_without_the_token(player, monkeypatch, caplog):
    personal.set_feed(player.user, on=True)
    monkeypatch.setattr(personal_views, "calendar_of", lambda *_: 1 / 0)
    assert any(isinstance(each, RoutesForPaths) for out in logging.root.handlers for each in out.filters)

    Client(raise_request_exception=False).get(reverse("calendar_feed", args=[player.user.calendar_token]))

    assert "Internal Server Error: /calendar/<slug:token>.ics" in caplog.text
    assert player.user.calendar_token not in caplog.text
