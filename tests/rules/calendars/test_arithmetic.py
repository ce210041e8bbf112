import random
from datetime import date
from itertools import groupby, islice, pairwise

import pytest

from rules.calendars.calendar import Calendar, Date, LeapRule, Month
from rules.calendars.converting import as_written
from rules.calendars.grids import MonthGrid
from rules.calendars.known import DAY_COUNT, EXAMPLE, GREGORIAN, IMPERIAL
from rules.calendars.moons import PHASES, Moon, Phase
from rules.calendars.reading import read_date
from rules.calendars.repeats import Recurrence, Unit
from rules.clock import DAY, ClockFace
from rules.refusal import Refusal
from tests.rules.calendars.counting import any_calendar, counted

SEEDS = range(25)


def day(calendar, text):
    return read_date(calendar, text, 1)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_calendar_agrees_with_counting_its_days_one_by_one(seed):
    calendar = any_calendar(random.Random(seed))
    for number, (*written, weekday) in counted(calendar).items():
        assert (calendar.date_of(number), calendar.weekday_of(number)) == (Date(*written), weekday)
        assert calendar.number_of(Date(*written)) == number


def test_the_gregorian_calendar_agrees_with_pythons():
    chance = random.Random(1)
    ends = (date(year, 3, 1).toordinal() - back for year in range(100, 9999, 100) for back in (0, 1))
    for number in (1, *ends, *chance.sample(range(1, date.max.toordinal()), 2000)):
        real = date.fromordinal(number)
        assert GREGORIAN.write_in_full(number) == f"{real:%A} {real.day} {real:%B} {real.year}"


def test_weekdays_skip_a_festival_and_its_leap_day_while_moons_count_every_day():
    eve, after = day(EXAMPLE, "46 Blossom 812"), day(EXAMPLE, "1 Haymaking 812")
    assert [EXAMPLE.write(each) for each in range(eve + 1, after)] == ["1 Midsummer 812", "2 Midsummer 812"]
    assert [EXAMPLE.weekday_of(each) for each in range(eve + 1, after)] == [None, None]
    assert EXAMPLE.weekday_of(after) == (EXAMPLE.weekday_of(eve) + 1) % 6
    fulls = list(islice(EXAMPLE.moons[0].days_at(Phase.FULL, eve - 40), 4))
    assert [later - earlier for earlier, later in pairwise(fulls)] == [28, 28, 28]


def test_leap_years_fall_right_before_the_first_year_when_there_is_no_year_0():
    def has_leap_day(year):
        return day(GREGORIAN, f"1 March {year}") - day(GREGORIAN, f"28 February {year}") == 2

    assert GREGORIAN.write(0) == "31 December 1 BC"
    years = ["9 BC", "8 BC", "5 BC", "4 BC", "1 BC", "1", "4", "101 BC", "401 BC"]
    assert [year for year in years if has_leap_day(year)] == ["9 BC", "5 BC", "1 BC", "4", "401 BC"]


def test_an_imperial_year_is_holiday_and_fifty_two_whole_weeks():
    first = day(IMPERIAL, "001-1116")
    written = [IMPERIAL.write_in_full(first + later) for later in (0, 1, 7, 364, 365, 366)]
    assert written[:4] == ["Holiday 001-1116", "Wonday 002-1116", "Senday 008-1116", "Senday 365-1116"]
    assert written[4:] == ["Holiday 001-1117", "Wonday 002-1117"]
    assert IMPERIAL.write(0) == "365-0"


@pytest.mark.parametrize("eclipse", [date(1999, 7, 28), date(2018, 7, 27), date(2022, 11, 8), date(2025, 3, 14)])
def test_the_moon_is_full_within_a_day_of_its_eclipses(eclipse):
    assert abs(next(GREGORIAN.moons[0].days_at(Phase.FULL, eclipse.toordinal() - 10)) - eclipse.toordinal()) <= 1


@pytest.mark.parametrize("cycle", [8, 9.3, 28, 29.530589])
def test_a_moon_passes_through_every_phase_in_order_and_each_quarter_lasts_a_day(cycle):
    moon = Moon(name="Pale", cycle=cycle, full_at=0.5)
    runs = [(phase, len(list(days))) for phase, days in groupby(map(moon.phase_on, range(-300, 300)))]
    assert all(PHASES.index(after) == (PHASES.index(before) + 1) % 8 for (before, _), (after, _) in pairwise(runs))
    assert {length for phase, length in runs if phase.is_quarter} == {1}


def by_counting(calendar, days, it):
    first, later = days[it.first], {number: each for number, each in days.items() if number >= it.first}
    if it.unit is Unit.DAY:
        return list(later)[:: it.every]
    if it.unit is Unit.WEEK:
        return [number for number, each in later.items() if each.weekday == first.weekday][:: it.every]
    if it.unit is Unit.MOON:
        return [number for number in later if calendar.moons[0].phase_on(number) is it.phase]
    years = range(first.year, days[max(days)].year + 1)
    if it.unit is Unit.YEAR:
        turns = [(year, first.month) for year in years]
    else:
        turns = [(year, month) for year in years for month in calendar.true_months if (year, month) >= first[:2]]
    latest = {each[:2]: number for number, each in later.items() if each.day <= first.day}
    return [latest[turn] for turn in turns[:: it.every] if turn in latest]


@pytest.mark.parametrize("seed", SEEDS)
def test_any_repeat_agrees_with_counting(seed):
    chance = random.Random(seed)
    calendar = any_calendar(chance)
    days = counted(calendar, 12)
    for unit in [*Unit] * 3:
        possible = [each for each in days if days[each].weekday is not None or unit not in (Unit.WEEK, Unit.MONTH)]
        it = Recurrence(chance.choice(possible), unit, chance.randint(1, 4), None, "Pale", chance.choice(PHASES[::2]))
        start, end = sorted(chance.sample(list(days), 2))
        every = by_counting(calendar, days, it)
        assert list(it.days(calendar, start, end)) == [each for each in every if start <= each <= end], it
        if coming := [each for each in every if each >= start]:
            assert it.next_from(calendar, start) == coming[0], it


def test_the_31st_comes_on_the_last_day_of_a_shorter_month_and_then_returns():
    first = day(GREGORIAN, "31 January 2136")
    days = Recurrence(first, Unit.MONTH).days(GREGORIAN, first + 1, first + 90)
    assert list(map(GREGORIAN.write, days)) == ["29 February 2136", "31 March 2136", "30 April 2136"]


def test_what_was_monthly_goes_on_every_30_days_without_months():
    it = Recurrence(5, Unit.MONTH, last=70)
    assert (list(it.days(DAY_COUNT, 1, 200)), it.wording(DAY_COUNT)) == ([5, 35, 65], "Every 30 days, until Day 70")


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_the_months_grids_hold_every_day_once_under_its_weekday(seed):
    calendar = any_calendar(random.Random(seed))
    days, shown = counted(calendar, 4), []
    while (following := min(days) + len(shown)) <= max(days):
        grid = MonthGrid.around(calendar, following)
        assert MonthGrid.around(calendar, grid.last) == grid
        for row in grid.rows:
            shown += [(it.number, None if row.festival else place) for place, it in enumerate(row.days) if it]
    assert shown == [(number, each.weekday) for number, each in days.items()]


def test_a_date_keeps_its_name_when_its_calendar_is_edited():
    old = Calendar(months=[Month(name="Thaw", days=30), Month(name="Sun", days=30)], year_zero=False)
    fair = Month(name="Fair", days=2, festival=True)
    new = Calendar(months=[fair, Month(name="Melt", days=28), Month(name="Sun", days=40)])
    kept = [new.write(as_written(day(old, text), old, new)) for text in ("9 Sun 812", "30 Thaw 812", "1 Sun -1")]
    assert kept == ["9 Sun 812", "28 Melt 812", "1 Sun −1"]


def test_wages_and_ages_go_by_a_calendars_months_only_if_it_has_twelve():
    assert [ClockFace(0, calendar).months(365 * DAY, 30) for calendar in (GREGORIAN, IMPERIAL, EXAMPLE)] == [12] * 3


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"months": []}, "at least one month"),
        ({"months": [Month(name="Thaw", days=9, leap_days=1), Month(name="thaw", days=9)]}, "called “thaw”"),
        ({"months": [Month(name="12", days=9, leap_days=1)]}, "mistaken for a day"),
        ({"months": [Month(name="Thaw", days=9)]}, "Leap years add nothing"),
        ({"leap": LeapRule()}, "Midsummer has a leap day"),
        ({"months": [*EXAMPLE.months, Month(name="Feast", days=400, festival=True)]}, "400 days of festivals"),
        ({"leap": LeapRule(every=99_999)}, "at least every 200"),
        ({"leap": LeapRule(every=4, except_every=10)}, "multiple of 4"),
        ({"leap": LeapRule(every=4, unless_every=400)}, "rule before it"),
        ({"weekdays": ["One", "ONE"]}, "Two weekdays"),
        ({"era_before": "-"}, "Use letters"),
        ({"era": "AR", "era_before": "A.R."}, "another mark"),
    ],
)
def test_a_calendar_that_cannot_work_says_why(changes, complaint):
    with pytest.raises(Refusal, match=complaint):
        Calendar(**EXAMPLE.model_dump() | changes)
