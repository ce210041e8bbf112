"""Game time in figures and in words. The rules count seconds from the start of the campaign."""

from calendar import month_name
from dataclasses import dataclass
from datetime import date, time
from typing import Self

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
UNITS = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
# Marks a field of a sheet that holds a moment, so that people are shown a day and a time for it,
# and it moves to the new clock when its character goes to another campaign.
MOMENT = "moment"
CYCLE_DAYS, CYCLE_MONTHS = 146_097, 4800  # the calendar repeats every 400 years


def counted(number: float, unit: str) -> str:
    return f"{number:,} {unit}{'' if number == 1 else 's'}"


def span_in_words(seconds: int) -> str:
    """Exactly: "1 day 6 hours"."""
    parts = []
    for unit, length in UNITS.items():
        number, seconds = divmod(seconds, length)
        if number:
            parts.append(counted(number, unit))
    return " ".join(parts)


def time_left(seconds: int, round_seconds: int = 1, round_name: str = "second") -> str:
    """Roughly: "2 rounds", "3 hours". Part of a round counts as one, so that nothing still in force reads as over."""
    if seconds < 2 * MINUTE and seconds % MINUTE:
        return counted(-(-seconds // round_seconds), round_name.lower())
    unit = next((unit for unit in ("day", "hour") if seconds >= 2 * UNITS[unit] or seconds == UNITS[unit]), "minute")
    return counted(round(seconds / UNITS[unit]), unit)


@dataclass(frozen=True)
class Moment:
    """What the clock's face shows, to the minute. On a calendar, day 1 is 1 January of the year 1."""

    day: int
    time: time
    dated: bool = False

    @classmethod
    def at(cls, seconds: int, *, dated: bool = False) -> Self:
        days, rest = divmod(seconds, DAY)
        return cls(days + 1, time(*divmod(rest // MINUTE, 60)), dated)

    @property
    def seconds(self) -> int:
        return (self.day - 1) * DAY + self.time.hour * HOUR + self.time.minute * MINUTE

    @property
    def date(self) -> date | None:
        """None on a count of days, which is also how a calendar that has run past the year 9999 goes on."""
        return date.fromordinal(self.day) if self.dated and 1 <= self.day <= date.max.toordinal() else None

    def __str__(self) -> str:
        day = f"{self.date.day} {month_name[self.date.month]} {self.date.year}" if self.date else f"Day {self.day:,}"
        return f"{day}, {self.time:%H:%M}"


@dataclass(frozen=True)
class Calendar:
    """How a campaign's clock shows the seconds that the rules count."""

    start: int = 0  # what the face adds to them
    dated: bool = False

    def moment(self, seconds: int) -> Moment:
        return Moment.at(self.start + seconds, dated=self.dated)

    def months(self, seconds: int, days_in_each: int) -> int:
        """How many have begun since the campaign did: the calendar's own, or without one, months of so many days."""
        if not self.dated:
            return seconds // (days_in_each * DAY)
        return _month_number(self.start + seconds) - _month_number(self.start)


def _month_number(seconds: int) -> int:
    cycles, days = divmod(seconds // DAY, CYCLE_DAYS)
    day = date.fromordinal(days + 1)
    return cycles * CYCLE_MONTHS + day.year * 12 + day.month
