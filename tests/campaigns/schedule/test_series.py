from datetime import date
from itertools import islice

import pytest

from campaigns.schedule.actions import planning, repeating
from campaigns.schedule.models import Reply
from campaigns.schedule.patterns import Pattern
from rules.refusal import Refusal
from tests.campaigns.schedule.planning import changing, form, plan, starts, utc
from tests.support.cast import queries_of
from tests.support.table import Seated, words


@pytest.mark.parametrize(
    ("first", "repeat", "weeks", "wording", "then"),
    [
        ("2027-12-24", "weekly", 1, "Every Friday", ["12-31", "01-07"]),
        ("2027-03-06", "weekly", 3, "Every 3 weeks on Saturday", ["03-27", "04-17"]),
        ("2027-03-12", "monthly", 1, "The second Friday of each month", ["04-09", "05-14"]),
        ("2027-03-26", "monthly", 1, "The fourth Friday of each month", ["04-23", "05-28"]),
        ("2027-03-26", "month-end", 1, "The last Friday of each month", ["04-30", "05-28"]),
        ("2027-04-30", "monthly", 1, "The last Friday of each month", ["05-28", "06-25"]),
    ],
)
def test_a_pattern_gives_its_days(first, repeat, weeks, wording, then):
    pattern = Pattern(date.fromisoformat(first), repeat, weeks)

    assert str(pattern) == wording
    assert [f"{day:%m-%d}" for day in islice(pattern.days(), 3)] == [first[5:], *then]


@pytest.fixture
def saturdays(gm):
    return repeating.begin(gm, plan(repeat="weekly", until="2027-03-27", place="Greta’s"))


def test_one_evening_moves_or_is_cancelled_and_the_rest_stay(gm, campaign, saturdays):
    _, second, third, _ = saturdays.evenings.all()

    Seated(gm).post("evening_edit", second.uid, **form(day="2027-03-14", time="15:00"))
    Seated(gm).post("evening_cancel", third.uid)
    repeating.extend_all()

    assert starts(campaign) == ["03-06 19:00", "03-14 15:00", "(03-20 19:00)", "03-27 19:00"]
    Seated(gm).post("evening_restore", third.uid)
    assert starts(campaign)[2] == "03-20 19:00"


def test_changing_the_weekday_keeps_each_evening_and_what_was_changed_for_it_alone(gm, campaign, saturdays):
    _, second, third, fourth = before = list(saturdays.evenings.all())
    planning.change(gm, second.uid, changing(day="2027-03-14"))
    planning.set_cancelled(gm, third.uid, cancelled=True)
    planning.change(gm, fourth.uid, changing(place="The pub"))

    repeating.change(gm, saturdays.uid, changing(day="2027-03-05", time="20:00", place="Pavel’s"))

    assert starts(campaign) == ["03-05 20:00", "03-14 19:00", "(03-19 20:00)", "03-26 20:00"]
    assert list(campaign.evening_set.all()) == before
    assert [each.place for each in campaign.evening_set.all()] == ["Pavel’s"] * 3 + ["The pub"]


def test_meeting_less_often_cancels_an_answered_evening_and_removes_the_others(gm, player, campaign, saturdays):
    planning.answer(player, saturdays.evenings.all()[1].uid, Reply.YES)

    repeating.change(gm, saturdays.uid, changing(weeks=2))

    assert starts(campaign) == ["03-06 19:00", "(03-13 19:00)", "03-20 19:00"]


@pytest.mark.parametrize(
    ("change", "left"),
    [
        ({"weeks": 2}, ["03-06 19:00", "03-14 19:00", "03-20 19:00"]),
        ({"until": "2027-03-07"}, ["03-06 19:00", "03-14 19:00"]),
    ],
)
def test_an_evening_that_was_moved_by_hand_outlasts_its_place_in_the_series(gm, campaign, saturdays, change, left):
    planning.change(gm, saturdays.evenings.all()[1].uid, changing(day="2027-03-14"))

    repeating.change(gm, saturdays.uid, changing(**change))
    assert starts(campaign) == left

    repeating.change(gm, saturdays.uid, changing(weeks=1, until="2027-03-27"))
    assert starts(campaign) == ["03-06 19:00", "03-14 19:00", "03-20 19:00", "03-27 19:00"]


def test_ending_a_series_deletes_no_evening_that_was_changed_by_hand(gm, campaign, saturdays):
    _, second, third, _ = saturdays.evenings.all()
    planning.change(gm, second.uid, changing(day="2027-03-14"))
    planning.change(gm, third.uid, changing(place="The pub"))

    repeating.end(gm, saturdays.uid)

    assert starts(campaign) == ["(03-14 19:00)", "(03-20 19:00)"]


def test_an_evening_cancelled_by_hand_stays_so_when_its_place_comes_back(gm, campaign, saturdays):
    planning.set_cancelled(gm, saturdays.evenings.all()[1].uid, cancelled=True)

    repeating.change(gm, saturdays.uid, changing(weeks=2))
    repeating.change(gm, saturdays.uid, changing(weeks=1, time="20:00"))

    assert starts(campaign) == ["03-06 20:00", "(03-13 20:00)", "03-20 20:00", "03-27 20:00"]


def test_meeting_as_often_as_before_brings_no_evening_twice(gm, player, campaign, saturdays):
    planning.answer(player, saturdays.evenings.all()[1].uid, Reply.YES)
    repeating.change(gm, saturdays.uid, changing(weeks=2))

    repeating.change(gm, saturdays.uid, changing(weeks=1))

    assert starts(campaign) == ["03-06 19:00", "03-13 19:00", "03-20 19:00", "03-27 19:00"]
    assert campaign.evening_set.all()[1].answers.get().reply == "yes"


def test_the_past_is_left_alone_by_a_change_or_an_end(gm, campaign, saturdays, it_is):
    it_is("2027-03-15 12:00")

    repeating.change(gm, saturdays.uid, changing(time="18:00"))
    assert starts(campaign) == ["03-06 19:00", "03-13 19:00", "03-20 18:00", "03-27 18:00"]

    Seated(gm).post("series_end", saturdays.uid)
    repeating.extend_all()
    assert starts(campaign) == ["03-06 19:00", "03-13 19:00"]
    assert "Nothing is scheduled" in words(Seated(gm).get("sessions"))


def test_an_endless_series_is_kept_a_year_ahead(gm, campaign, it_is):
    repeating.begin(gm, plan(repeat="monthly"))
    assert campaign.evening_set.last().starts_at == utc("2028-03-04 19:00")

    it_is("2027-06-15 12:00")
    repeating.extend_all()
    repeating.extend_all()

    assert campaign.evening_set.last().starts_at == utc("2028-06-03 18:00")
    assert campaign.evening_set.count() == 16


def test_a_campaign_has_only_so_many_series(gm, saturdays, monkeypatch):
    monkeypatch.setattr(repeating, "MOST_SERIES", 1)

    with pytest.raises(Refusal, match="End one first"):
        repeating.begin(gm, plan(repeat="weekly"))


def test_ending_a_long_series_takes_as_many_queries_as_a_short_one(gm):
    short, long = (repeating.begin(gm, plan(repeat="weekly", until=day)) for day in ("2027-03-20", "2027-12-25"))
    assert queries_of(lambda: repeating.end(gm, long.uid)) == queries_of(lambda: repeating.end(gm, short.uid))
