from datetime import date

import pytest

from rules.calendars.known import GREGORIAN
from rules.clock import DAY, HOUR, MINUTE, ClockFace, Moment, span_in_words, time_left


@pytest.mark.parametrize(
    ("seconds", "worded"),
    [
        (1, "1 round"),
        (9, "3 rounds"),
        (MINUTE, "1 minute"),
        (10 * MINUTE - 3, "10 minutes"),
        (HOUR, "1 hour"),
        (90 * MINUTE, "90 minutes"),
        (2 * HOUR + MINUTE, "2 hours"),
        (DAY, "1 day"),
        (36 * HOUR, "36 hours"),
        (3 * DAY - 3, "3 days"),
    ],
)
def test_time_left_is_given_in_a_unit_that_suits_it(seconds, worded):
    assert time_left(seconds, 3, "Round") == worded


def test_a_span_is_worded_exactly():
    assert span_in_words(1000 * DAY + 61 * MINUTE) == "1,000 days 1 hour 1 minute"


def test_the_face_shows_no_seconds():
    assert Moment.at(59) == Moment.at(0)
    assert str(Moment.at(11 * DAY + 4 * HOUR + 10 * MINUTE + 59)) == "Day 12, 04:10"


def test_the_gregorian_calendar_goes_on_past_the_year_9999():
    last = (date.max.toordinal() - 1) * DAY
    assert str(Moment.at(last, calendar=GREGORIAN)) == "31 December 9999, 00:00"
    assert str(Moment.at(last + DAY, calendar=GREGORIAN)) == "1 January 10000, 00:00"


def test_months_go_on_past_the_year_9999():
    calendar = ClockFace((date.max.toordinal() - 1) * DAY, calendar=GREGORIAN)
    assert [calendar.months(days * DAY, 30) for days in (0, 1, 31, 32)] == [0, 1, 1, 2]
