"""The calendar's events, out and in again."""

import pytest

from campaigns.core.members import Role
from lore.occasions.forms import fields_of
from lore.vaults.extras import occasions
from tests.lore.occasions.dating import add, dates
from tests.lore.vaults.zipping import bring_in, preview, take_out, warnings_of
from tests.lore.wiki.pages import make_page
from tests.play.clock.timekeeping import use_calendar
from tests.support.cast import fresh, make_campaign, make_member
from tests.support.table import Seated, words


@pytest.fixture
def dated(gm):
    use_calendar(gm, "gregorian", "1 March 2025")
    make_page(gm)
    add(gm, "Fair: *day* 1", "31 March", repeat="month", every=2, until="1 May 2030", page="Dock Nine", note="A\n\nb")
    add(gm, "SECRET change", "today", repeat="moon:full:Moon", time="23:00", audience="secret")
    add(gm, "No", "15 March 44 BC")


@pytest.fixture
def elsewhere(db):
    return make_member(make_campaign(), "Greta", Role.GM)


def events_of(gm):
    campaign = fresh(gm.campaign)
    return [fields_of(row, campaign) for row in campaign.occasion_set.order_by("title")]


@pytest.mark.usefixtures("dated")
def test_events_come_back_once_and_as_secrets(gm, player, elsewhere, monkeypatch):
    monkeypatch.setattr(occasions, "IN_A_NOTE", 2)
    assert b"SECRET" not in b"".join(take_out(player).values())
    use_calendar(elsewhere, "gregorian", "1 January 2000")
    files = take_out(gm)
    for _ in range(2):
        bring_in(elsewhere, files)
        assert events_of(elsewhere) == [each | {"audience": "secret"} for each in events_of(gm)]
    assert "SECRET change 14 March 2025" in words(Seated(elsewhere).get("search", q="secret change"))


@pytest.mark.usefixtures("dated")
def test_the_gms_are_told_of_dates_that_their_calendar_cannot_read(gm, elsewhere):
    bring_in(elsewhere, take_out(gm))
    assert (dates(elsewhere), "could not take 3 events" in Seated(elsewhere).log) == ({}, True)


def test_events_written_by_hand_lose_nothing(gm):
    note = "---\ncalendar_events:\n- {Title: Market, date: 3, repeat: Weekly, time: 6 pm}\n- Some day\n---\nText"
    assert "needs a “title”" in warnings_of(preview(gm, {"Dates.md": note}))["Dates.md"][0]
    assert "Some day" in bring_in(gm, {"Dates.md": note})["Dates"].parted.whole
    assert (dates(gm), events_of(gm)[0]["repeat"]) == ({"Market": "Day 3, 18:00"}, "week")
