import random
from contextlib import suppress

import pytest

from rules.calendars.known import DAY_COUNT, EXAMPLE, GREGORIAN, IMPERIAL
from rules.calendars.reading import read_date
from rules.refusal import Refusal
from tests.rules.calendars.counting import any_calendar

TODAYS = {GREGORIAN: "10 March 2136", IMPERIAL: "010-1116", EXAMPLE: "3 Thaw 812", DAY_COUNT: "Day 12"}
SPELLINGS = {
    (GREGORIAN, "14 March 2136"): "14 mar 2136|March 14th, 2136|2136-03-14|14/3/2136|3/14/2136|14.03.2136|14-MAR-2136"
    "|2136 March 14|the 14th of March|Wed 14 March|14/3|in 4 days|+4 days"
    "|１４ March ２１３６|14March2136|14 March AD 2136",
    (GREGORIAN, "15 March 44 BC"): "15 March 44 B.C.|March 15, 44 bce|15 March -44|15 March −44",
    (GREGORIAN, "10 March 1836"): "300 years ago|10 March 1,836",
    (GREGORIAN, "10 May 2136"): "in two months",
    (IMPERIAL, "001-1116"): "1-1116|001/1116|001 1116|1116-001|001–1116|Holiday 1116|holiday|001|9 days ago",
    (IMPERIAL, "017-1116"): "in a week|Tuday 017-1116|day 17",
    (IMPERIAL, "100-−2431"): "100--2431",
    (EXAMPLE, "1 Midsummer 812"): "Midsummer|midsummer 812|Mids 1",
    (EXAMPLE, "Yearsend 811"): "yearsend 811|1 Yearsend 811",
    (EXAMPLE, "20 Haymaking 812"): "812-4-20|20/4/812|20 hay",
    (DAY_COUNT, "Day 1,200"): "1200|day 1,200|DAY1200",
    (DAY_COUNT, "Day −30"): "-30|Day -30|6 weeks ago",
    (DAY_COUNT, "Day 13"): "Tomorrow",
}


def read(calendar, typed):
    return read_date(calendar, typed, read_date(calendar, TODAYS[calendar], 1))


@pytest.mark.parametrize(("calendar", "written"), SPELLINGS, ids=[written for _, written in SPELLINGS])
def test_every_usual_spelling_is_the_same_date(calendar, written):
    spellings = SPELLINGS[calendar, written].split("|")
    assert {each: calendar.write(read(calendar, each)) for each in spellings} == dict.fromkeys(spellings, written)


@pytest.mark.parametrize(
    ("calendar", "typed", "complaint"),
    [
        (GREGORIAN, "3/4/2136", "could be 3 April 2136 or 4 March 2136"),
        (GREGORIAN, "14/3/36", "which of these is the year"),
        (GREGORIAN, "3 Ju 2136", "could be June or July"),
        (GREGORIAN, "29 Feb 2135", "February has 28 days in 2135"),
        (GREGORIAN, "March 2136", "which day of March"),
        (GREGORIAN, "1 March 0", "no year 0"),
        (GREGORIAN, "Monday 14 March 2136", "is a Wednesday, not a Monday"),
        (GREGORIAN, "2136-13-14", "from 1 to 12"),
        (GREGORIAN, "1 March 100000", "up to 99,999"),
        (GREGORIAN, "14 Marhc 2136", "“marhc” has no place"),
        (GREGORIAN, "1" * 5000, "not a whole date"),
        (IMPERIAL, "366-1116", "from 001 to 365"),
        (IMPERIAL, "1116", "from 001 to 365"),
        (IMPERIAL, "Wonday 001-1116", "outside the week"),
        (EXAMPLE, "2 Midsummer 813", "has 1 day in 813"),
        (EXAMPLE, "3 Ha 812", "Haymaking or Harvest"),
        (DAY_COUNT, "14 March", "like “Day 12”"),
        (DAY_COUNT, "in 2 months", "has no months"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_doubtful_or_impossible_date_is_refused_with_its_cause(calendar, typed, complaint):
    with pytest.raises(Refusal, match=complaint):
        read(calendar, typed)


def test_whatever_a_calendar_writes_is_read_back_as_the_same_day():
    chance = random.Random(2)
    for calendar in (*TODAYS, *(any_calendar(chance) for _ in range(30))):
        for number in (0, 1, *chance.sample(range(-400, 400), 15), *chance.sample(range(-90_000, 90_000), 15)):
            for text in (calendar.write(number), calendar.write_in_full(number)):
                assert read_date(calendar, text, 5000) == number, text


def test_any_text_gives_a_day_that_can_be_written_or_a_refusal():
    chance, read_as = random.Random(3), []
    pieces = [*"-/., +0_²٣\0", "1", "14", "2136", "9" * 30, "mar", "BC", "in ", " days", " years ago", "Holiday", "mid"]
    for _ in range(3000):
        calendar = chance.choice([*TODAYS])
        with suppress(Refusal):
            day = read_date(calendar, "".join(chance.choices(pieces, k=chance.randint(0, 6))), 800)
            read_as.append(read_date(calendar, calendar.write(day), 1) == day)
    assert len(read_as) > 100
    assert all(read_as)


@pytest.mark.parametrize(("typed", "day"), [("+3", 13), ("+ 3 days", 13), ("Next week", 17), ("last week", 3)])
def test_a_short_way_to_say_a_distance_counts_from_today(typed, day):
    assert read_date(DAY_COUNT, typed, today=10) == day
