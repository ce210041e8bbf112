"""The days on which something comes round again."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import count, takewhile

from rules.calendars.calendar import Calendar, Date
from rules.calendars.moons import Phase
from rules.refusal import Refusal

MOST_BETWEEN = 1000


class Unit(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    YEAR = "year"
    MOON = "moon"


# For what was monthly or yearly before the calendar became a count of days.
WITHOUT_YEARS = {Unit.MONTH: 30, Unit.YEAR: 365}


@dataclass(frozen=True)
class Recurrence:
    first: int
    unit: Unit | None = None  # None if it happens once
    every: int = 1
    last: int | None = None
    moon: str = ""
    phase: Phase = Phase.FULL

    def days(self, calendar: Calendar, start: int, end: int) -> Iterator[int]:
        """In order, from `start` to `end`, both included. What lies before `start` costs nothing."""
        start, end = max(start, self.first), end if self.last is None else min(end, self.last)
        return (day for day in takewhile(end.__ge__, self._from(calendar, start, end)) if day >= start)

    def next_from(self, calendar: Calendar, start: int) -> int | None:
        return next(self.days(calendar, start, max(start, self.first) + self._longest_wait(calendar)), None)

    def wording(self, calendar: Calendar) -> str:
        if self.unit is None:
            return ""
        if self.unit is Unit.MOON and not calendar.moon_named(self.moon):
            return f"Not repeating: this calendar has no moon called {self.moon}"
        ending = "" if self.last is None else f", until {calendar.write(self.last)}"
        if self.unit is Unit.MOON:
            return f"{at_phase(self.moon, self.phase)}{ending}"
        number, unit = self._step(calendar)
        if unit is Unit.MONTH and not calendar.names_months:
            number, unit = 4 * number, Unit.WEEK
        return f"Every {unit if number == 1 else f'{number:,} {unit}s'}{ending}"

    def require_sound(self, calendar: Calendar) -> None:
        if self.last is not None and self.last < self.first:
            raise Refusal(f"It would end before it begins, on {calendar.write(self.first)}.", field="until")
        if self.unit in (Unit.WEEK, Unit.MONTH) and calendar.is_festival(self.first):
            advice = "Repeat it by days or years, or start on another day."
            raise Refusal(f"{calendar.write(self.first)} is in no {self.unit}. {advice}", field="repeat")
        if self.next_from(calendar, self.first) is None:
            raise Refusal("The moon is never at that phase between these dates.", field="until")

    def _step(self, calendar: Calendar) -> tuple[int, Unit | None]:
        if self.unit in WITHOUT_YEARS and not calendar.has_years:
            return self.every * WITHOUT_YEARS[self.unit], Unit.DAY
        return self.every, self.unit

    def _longest_wait(self, calendar: Calendar) -> int:
        if self.unit is Unit.MOON and (moon := calendar.moon_named(self.moon)):
            return int(moon.cycle) + 1
        year = max(sum(month.longest for month in calendar.months), WITHOUT_YEARS[Unit.YEAR])
        # A festival of leap years may miss a few of its turns.
        return self.every * year * max(calendar.week_length, 2 * calendar.leap.every)

    def _from(self, calendar: Calendar, start: int, end: int) -> Iterator[int]:
        """It may begin a little early, and need not end."""
        number, unit = self._step(calendar)
        match unit:
            case Unit.DAY:
                return count(start + (self.first - start) % number, number)
            case Unit.WEEK:
                return self._weekly(calendar, start, end)
            case Unit.MONTH:
                return self._monthly(calendar, start, end)
            case Unit.YEAR:
                return self._yearly(calendar, start, end)
            case Unit.MOON if moon := calendar.moon_named(self.moon):
                return moon.days_at(self.phase, start)
        return iter([self.first])

    def _weekly(self, calendar: Calendar, start: int, end: int) -> Iterator[int]:
        """On the same weekday, however many festivals come between."""
        step, passed = self.every * calendar.week_length, calendar.weekdays_before(start)
        for wanted in count(passed + (calendar.weekdays_before(self.first) - passed) % step, step):
            day = start + wanted - passed
            if calendar.weekdays_before(day + 1) <= wanted:  # Festivals have put it off.
                day += bisect_left(range(day + 1, end + 2), wanted + 1, key=calendar.weekdays_before)
            yield day
            start, passed = day, wanted

    def _monthly(self, calendar: Calendar, start: int, end: int) -> Iterator[int]:
        day, begun = calendar.date_of(self.first).day, calendar.months_before(start)
        offset = (calendar.months_before(self.first) - begun) % self.every
        for month in range(begun + offset, calendar.months_before(end) + 1, self.every):
            year, place = divmod(month, len(calendar.true_months))
            yield from _if_it_has_days(calendar, Date(year, calendar.true_months[place], day))

    def _yearly(self, calendar: Calendar, start: int, end: int) -> Iterator[int]:
        date, begun = calendar.date_of(self.first), calendar.date_of(start).year
        for year in range(begun + (date.year - begun) % self.every, calendar.date_of(end).year + 1, self.every):
            yield from _if_it_has_days(calendar, date._replace(year=year))


def at_phase(moon: str, phase: Phase) -> str:
    state = phase.label if phase in (Phase.FULL, Phase.NEW) else f"at its {phase.label}"
    return f"Whenever {'the Moon' if moon == 'Moon' else moon} is {state}"


def _if_it_has_days(calendar: Calendar, date: Date) -> Iterator[int]:
    """A month that is too short has it on its last day. One that exists only in leap years has it only then."""
    if calendar.lengths(date.year)[date.month]:
        yield calendar.nearest(date)
