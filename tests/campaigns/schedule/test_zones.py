import pytest
from django.test import Client
from django.urls import reverse

from campaigns.schedule.actions import planning, repeating
from campaigns.schedule.zones import LocalTime
from tests.campaigns.schedule.planning import feed_of, form, plan, settle, starts, utc
from tests.support.cast import PASSWORD, client_of, fresh
from tests.support.table import Seated, words


def test_a_london_series_follows_londons_clocks_for_a_player_in_new_york(gm, player):
    settle(gm, "Europe/London")
    settle(player, "America/New_York")

    Seated(gm).post("evening_new", **form(repeat="weekly", weeks=2, until="2027-04-03"))

    page = words(Seated(player).get("sessions"))
    assert "Saturday 6 March 2027 14:00–18:00 New York time (EST)" in page
    assert "Saturday 20 March 2027 15:00–19:00 New York time (EDT)" in page
    assert "Saturday 3 April 2027 14:00–18:00 New York time (EDT)" in page
    assert words(Seated(gm).get("sessions")).count("19:00–23:00 London time") == 3
    in_feed = [event["dtstart"].to_ical() for event in feed_of(player)]
    assert in_feed == [b"20270306T190000Z", b"20270320T190000Z", b"20270403T180000Z"]


def test_a_time_that_the_clocks_skip_is_refused_for_one_evening(gm, campaign):
    refused = Seated(gm).post("evening_new", **form(day="2027-03-28", time="01:30", title="Dawn raid"))

    assert refused.status_code == 422
    assert "there is no 01:30 London time. Try 02:30." in words(refused)
    assert 'value="Dawn raid"' in refused.text
    assert starts(campaign) == []


def test_a_series_meets_an_hour_later_when_the_clocks_skip_its_time(gm, campaign):
    repeating.begin(gm, plan(day="2027-03-21", time="01:30", repeat="weekly", until="2027-04-04"))

    assert [each.start.clock for each in campaign.evening_set.all()] == ["01:30", "02:30", "01:30"]


def test_a_repeated_time_is_the_first_and_an_evening_lasts_its_real_length(gm):
    settle(gm, "Europe/London")

    assert planning.schedule(gm, plan(day="2027-10-31", time="01:30")).starts_at == utc("2027-10-31 00:30")
    assert "01:30–04:30 London time (BST)" in words(Seated(gm).get("evening_next"))


@pytest.mark.parametrize(
    ("zone", "written"),
    [
        ("UTC", "Saturday 6 March 2027, 19:00 UTC"),
        ("Asia/Tokyo", "Sunday 7 March 2027, 04:00 Tokyo time (JST)"),
        ("Asia/Kathmandu", "Sunday 7 March 2027, 00:45 Kathmandu time (UTC+0545)"),
        ("America/Argentina/Buenos_Aires", "Saturday 6 March 2027, 16:00 Buenos Aires time (UTC-03)"),
    ],
)
def test_a_time_names_its_zone(zone, written):
    assert str(LocalTime(utc("2027-03-06 19:00"), zone)) == written


@pytest.mark.parametrize(
    ("chosen", "browser", "kept"),
    [("", "Asia/Calcutta", "Asia/Calcutta"), ("Europe/Oslo", "Asia/Tokyo", "Europe/Oslo"), ("", "Mars/Olympus", "")],
)
def test_signing_in_takes_the_browsers_zone_unless_the_account_has_one(player, chosen, browser, kept):
    settle(player, chosen)
    client = Client()
    client.cookies["zone"] = browser

    assert client.post(reverse("account_login"), {"login": "pavel", "password": PASSWORD}).status_code == 302
    assert fresh(player.user).time_zone == kept


def test_the_accounts_zone_comes_before_the_browsers(gm, player):
    planning.schedule(gm, plan())
    pavel = Seated(player)
    pavel.client.cookies["zone"] = "Europe/Paris"
    assert "20:00–00:00 Paris time (CET)" in words(pavel.get("evening_next"))

    assert "not on offer" in pavel.client.post(reverse("calendar"), {"time_zone": "Paris"}).text
    pavel.client.post(reverse("calendar"), {"time_zone": "Asia/Tokyo"})

    assert "04:00–08:00 Tokyo time" in words(pavel.get("evening_next"))
    assert "This browser is set to Paris time" in words(pavel.client.get(reverse("calendar")))
    assert "04:00–08:00 Tokyo time" in words(client_of(gm).get(f"/as/{player.uid}{pavel.address('evening_next')}"))
