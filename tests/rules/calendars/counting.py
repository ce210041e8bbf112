"""Random calendars, and their days counted one by one with none of the code under test."""

from typing import NamedTuple

from rules.calendars.calendar import Calendar, LeapRule, Month
from rules.calendars.moons import Moon

NAMES = ["Seed", "Second Seed", "Sun’s Height", "Éclat", "Moon 3", "霜月", "Day of Ash", "Mid-Year", "Yule", "Rain"]
LEAP_RULES = [(), (1,), (4,), (3, 6), (2, 4, 12), (5, 10, 20)]


class Counted(NamedTuple):
    year: int  # with a year 0
    month: int
    day: int
    weekday: int | None


def any_calendar(chance):
    rule = dict(zip(LeapRule.model_fields, chance.choice(LEAP_RULES), strict=False))
    first, *others = chance.sample(NAMES, chance.randint(1, 6))
    months = [Month(name=first, days=chance.randint(1, 12), leap_days=len(rule))]
    for name in others:
        leap_days = chance.choice([0, 0, 1, 3]) if rule else 0
        days = chance.randint(0 if leap_days else 1, chance.choice([1, 9]))
        months.append(Month(name=name, days=days, leap_days=leap_days, festival=chance.random() < 0.4))
    chance.shuffle(months)
    week = chance.randint(1, 9)
    return Calendar(
        months=months,
        weekdays=[f"{letter}day" for letter in "BCFGHJKLN"[:week]],
        first_weekday=chance.randrange(week),
        leap=LeapRule(**rule),
        moons=[Moon(name="Pale", cycle=chance.choice([4, 7.5, 9.3, 28]), full_at=chance.randint(-50, 50) + 0.5)],
        year_zero=chance.random() < 0.5,
        era=chance.choice(["", "AR", "of the Crown"]),
        era_before=chance.choice(["", "B.R."]),
    )


def is_leap(rule, year):
    every, but, unless = (bool(years) and year % years == 0 for _, years in rule)
    return unless or (every and not but)


def dates_in(calendar, years):
    return [
        (year, place, day)
        for year in years
        for place, month in enumerate(calendar.months)
        for day in range(1, month.days + month.leap_days * is_leap(calendar.leap, year) + 1)
    ]


def counted(calendar, years=25):
    """By number, for so many years either side of day 1."""
    before, after = dates_in(calendar, range(-years, 1)), dates_in(calendar, range(1, years))
    weekday = calendar.first_weekday - sum(not calendar.months[month].festival for _, month, _ in before)
    days = {}
    for number, (year, month, day) in enumerate(before + after, 1 - len(before)):
        festival = calendar.months[month].festival
        days[number] = Counted(year, month, day, None if festival else weekday % len(calendar.weekdays))
        weekday += not festival
    return days
