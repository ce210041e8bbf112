"""The arithmetic of years, months and weeks.

Years are counted with a year 0 here, so that leap years keep their rhythm. Only their names leave it out.
"""

from collections.abc import Iterable
from functools import cached_property
from itertools import count
from typing import Annotated, ClassVar, NamedTuple, Self

from pydantic import BaseModel, Field, model_validator

from rules.calendars.moons import LONGEST_NAME, Moon
from rules.refusal import Refusal
from rules.text.words import loose, quoted, shortened, unaccented

MOST_MONTHS, MOST_WEEKDAYS, MOST_MOONS = 60, 20, 8
LONGEST_MONTH = 400
LONGEST_ERA = 12
LONGEST_ON_THE_FACE = 12
LAST_YEAR = 99_999
RAREST_LEAP_YEAR = 200  # A festival of leap years is looked for year by year.
USUAL_WEEK = 7

Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME)]
Years = Annotated[int, Field(ge=0, le=LAST_YEAR)]


class Month(BaseModel, frozen=True, extra="forbid"):
    name: Name
    days: int = Field(ge=0, le=LONGEST_MONTH)
    leap_days: int = Field(0, ge=0, le=LONGEST_MONTH)  # added in a leap year
    festival: bool = False  # Its days lie between the months, and outside the week.

    @property
    def longest(self) -> int:
        return self.days + self.leap_days


class LeapRule(BaseModel, frozen=True, extra="forbid"):
    """Every 4 years, except every 100, unless every 400. A 0 leaves that part out."""

    every: Years = 0
    except_every: Years = 0
    unless_every: Years = 0

    def between(self, year: int) -> int:
        """The leap years from the year 1 until this one begins. Before the year 1 it is negative."""
        signed = ((1, self.every), (-1, self.except_every), (1, self.unless_every))
        return sum(sign * ((year - 1) // years) for sign, years in signed if years)

    def holds(self, year: int) -> bool:
        return self.between(year + 1) > self.between(year)


class Date(NamedTuple):
    year: int
    month: int  # its place in `Calendar.months`, from 0
    day: int


class Calendar(BaseModel, frozen=True, extra="forbid"):
    months: tuple[Month, ...] = Field(max_length=MOST_MONTHS)  # and the festivals among them
    weekdays: tuple[Name, ...] = Field((), max_length=MOST_WEEKDAYS)
    first_weekday: int = Field(0, ge=0, lt=MOST_WEEKDAYS)  # of the first day that has one in the year 1
    leap: LeapRule = LeapRule()
    moons: tuple[Moon, ...] = Field((), max_length=MOST_MOONS)
    year_zero: bool = True
    era: str = Field("", max_length=LONGEST_ERA)  # follows each year from 1 on
    era_before: str = Field("", max_length=LONGEST_ERA)  # follows each year below 0, in place of a minus sign

    has_years: ClassVar[bool] = True
    names_months: ClassVar[bool] = True

    @model_validator(mode="after")
    def _require_sound(self) -> Self:
        _require_sound_months(self.months)
        _require_sound_leap(self.leap, self.months)
        _require_distinct(self.weekdays, "weekdays", "weekdays")
        _require_distinct((each.name for each in self.moons), "moons", "moons")
        if self.era_before and not any(map(str.isalpha, self.era_before)):
            raise Refusal("Use letters for this mark, or leave it empty for a minus sign.", field="era_before")
        if self.era and loose(self.era) == loose(self.era_before):
            raise Refusal("The years before the first need another mark than those after it.", field="era_before")
        return self

    @property
    def week_length(self) -> int:
        return len(self.weekdays) or USUAL_WEEK

    @cached_property
    def true_months(self) -> tuple[int, ...]:
        """The places of those that are not festivals."""
        return tuple(place for place, month in enumerate(self.months) if not month.festival)

    def lengths(self, year: int) -> tuple[int, ...]:
        return self._lengths[self.leap.holds(year)]

    def number_of(self, date: Date) -> int:
        return self._days_before(date.year) + sum(self.lengths(date.year)[: date.month]) + date.day

    def date_of(self, number: int) -> Date:
        years, days = self._cycle
        year = number * years // days + 1
        while self._days_before(year) >= number:
            year -= 1
        while self._days_before(year + 1) < number:
            year += 1
        day, month, lengths = number - self._days_before(year), 0, self.lengths(year)
        while day > lengths[month]:
            day, month = day - lengths[month], month + 1
        return Date(year, month, day)

    def nearest(self, date: Date) -> int:
        """The number of a date or, if its month is too short that year, of the last day before the next month."""
        return self.number_of(date._replace(day=min(date.day, self.lengths(date.year)[date.month])))

    def is_festival(self, number: int) -> bool:
        return self.months[self.date_of(number).month].festival

    def months_before(self, number: int) -> int:
        """The months from the start of the year 0 until this day's. A festival goes with the month before it."""
        year, month, _ = self.date_of(number)
        return year * len(self.true_months) + sum(each <= month for each in self.true_months) - 1

    def weekdays_before(self, number: int) -> int:
        """The days that are in a week, from day 1 until this one."""
        year, month, day = self.date_of(number)
        common, leap = self._in_weeks
        in_this_year = sum(self.lengths(year)[each] for each in self.true_months if each < month)
        in_this_month = 0 if self.months[month].festival else day - 1
        return (year - 1) * common + self.leap.between(year) * (leap - common) + in_this_year + in_this_month

    def weekday_of(self, number: int) -> int | None:
        """From 0. A festival has none."""
        if self.is_festival(number):
            return None
        return (self.weekdays_before(number) + self.first_weekday) % self.week_length

    def weekday_name(self, number: int) -> str:
        weekday = self.weekday_of(number)
        return self.weekdays[weekday] if self.weekdays and weekday is not None else ""

    def moon_named(self, name: str) -> Moon | None:
        return next((moon for moon in self.moons if moon.name == name), None)

    def year_number(self, year: int) -> int:
        """As people count it."""
        return year if year > 0 or self.year_zero else year - 1

    def year_numbered(self, number: int) -> int:
        if abs(number) > LAST_YEAR:
            raise Refusal(f"Years go up to {LAST_YEAR:,}, and as far back.")
        if number == 0 and not self.year_zero:
            raise Refusal(f"This calendar has no year 0. The year before 1 is {self.write_year(0)}.")
        return number if number > 0 or self.year_zero else number + 1

    def write_year(self, year: int) -> str:
        number = self.year_number(year)
        if number < 0:
            return f"{-number} {self.era_before}" if self.era_before else f"−{-number}"
        return f"{number} {self.era}".strip()

    def write(self, number: int) -> str:
        date = self.date_of(number)
        return f"{self._day_in(date, self.months[date.month].name)} {self.write_year(date.year)}"

    def write_briefly(self, number: int) -> tuple[str, str]:
        """For the clock's face: what it always shows, and the year, which a phone has no room for."""
        date = self.date_of(number)
        return self._day_in(date, self._short_name(self.months[date.month])), self.write_year(date.year)

    def write_in_full(self, number: int) -> str:
        return f"{self.weekday_name(number)} {self.write(number)}".strip()

    def write_month(self, year: int, place: int) -> str:
        return f"{self.months[place].name} {self.write_year(year)}"

    def year_in_words(self, number: int) -> str:
        """How long a year is, and when the next leap year comes."""
        common, leap = map(sum, self._lengths)
        if not self.leap.every:
            return f"A year has {common:,} days."
        coming = next(filter(self.leap.holds, count(self.date_of(number).year)))
        return f"A year has {common:,} days, or {leap:,} in a leap year such as {self.write_year(coming)}."

    def write_day(self, number: int) -> str:
        """As it stands in the grid of its month."""
        return str(self.date_of(number).day)

    def _day_in(self, date: Date, month_name: str) -> str:
        return month_name if self.months[date.month].longest == 1 else f"{date.day} {month_name}"

    def _short_name(self, month: Month) -> str:
        return shortened(month.name, LONGEST_ON_THE_FACE)

    def _days_before(self, year: int) -> int:
        common, leap = map(sum, self._lengths)
        return (year - 1) * common + self.leap.between(year) * (leap - common)

    @cached_property
    def _lengths(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Of the months in a common year, and in a leap year."""
        return tuple(each.days for each in self.months), tuple(each.longest for each in self.months)

    @cached_property
    def _in_weeks(self) -> tuple[int, ...]:
        return tuple(sum(lengths[each] for each in self.true_months) for lengths in self._lengths)

    @cached_property
    def _cycle(self) -> tuple[int, int]:
        """The years, and the days, after which the leap years repeat."""
        years = max(1, *dict(self.leap).values())
        return years, self._days_before(years + 1)


def _require_sound_months(months: tuple[Month, ...]) -> None:
    if not any(month.days and not month.festival for month in months):
        raise Refusal("A year needs at least one month that has days every year.", field="months")
    if sum(month.longest for month in months if month.festival) > LONGEST_MONTH:  # They are drawn with a month.
        raise Refusal(f"A year has room for {LONGEST_MONTH} days of festivals.", field="months")
    for month in months:
        if not month.longest:
            raise Refusal(f"{month.name} has no days. Give it some, or take it out.", field="months")
        if not any(map(str.isalpha, month.name)):
            raise Refusal(f"{quoted(month.name)} would be mistaken for a day. Give it a letter.", field="months")
    _require_distinct((each.name for each in months), "months or festivals", "months")


def _require_sound_leap(rule: LeapRule, months: tuple[Month, ...]) -> None:
    longer = next((month for month in months if month.leap_days), None)
    if longer and not rule.every:
        raise Refusal(f"{longer.name} has a leap day. Say how often a leap year comes.", field="every")
    if rule.every > RAREST_LEAP_YEAR:
        raise Refusal(f"A leap year comes at least every {RAREST_LEAP_YEAR} years.", field="every")
    if rule.every and not longer:
        raise Refusal("Leap years add nothing yet. Give a month or a festival a leap day.", field="every")
    for field, years, within in (
        ("except_every", rule.except_every, rule.every),
        ("unless_every", rule.unless_every, rule.except_every),
    ):
        if years and not within:
            raise Refusal("This is an exception to the rule before it, which is empty.", field=field)
        if years and (years % within or years == within):
            raise Refusal(f"This must be a larger multiple of {within:,}, such as {within * 4:,}.", field=field)


def _require_distinct(names: Iterable[str], nouns: str, field: str) -> None:
    seen = set()
    for name in names:
        if (key := loose(unaccented(name)) or name) in seen:
            raise Refusal(f"Two {nouns} are called {quoted(name)}. Each needs a name of its own.", field=field)
        seen.add(key)
