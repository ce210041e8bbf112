"""Game time in figures and in words. The rules count seconds from the start of the campaign."""

from dataclasses import dataclass, replace
from datetime import time
from typing import Self

from rules.calendars.calendar import Calendar
from rules.calendars.known import DAY_COUNT

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
UNITS = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
# Marks a field of a sheet that holds a moment, so that people are shown a day and a time for it,
# and it moves to the new clock when its character goes to another campaign.
MOMENT = "moment"
MONTHS_A_YEAR = 12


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
    """What the clock's face shows, to the minute."""

    day: int
    time: time
    calendar: Calendar = DAY_COUNT

    @classmethod
    def at(cls, seconds: int, calendar: Calendar = DAY_COUNT) -> Self:
        days, rest = divmod(seconds, DAY)
        return cls(days + 1, time(*divmod(rest // MINUTE, 60)), calendar)

    @property
    def seconds(self) -> int:
        return (self.day - 1) * DAY + self.time.hour * HOUR + self.time.minute * MINUTE

    @property
    def date(self) -> str:
        return self.calendar.write(self.day)

    @property
    def brief_date(self) -> tuple[str, str]:
        return self.calendar.write_briefly(self.day)

    def __str__(self) -> str:
        return f"{self.date}, {self.time:%H:%M}"


@dataclass(frozen=True)
class ClockFace:
    """How a campaign's clock shows the seconds that the rules count.

    Sessions, events and deaths are stored in story time, which is the time passed and the time skipped. So setting the
    date can leave them all where they are, or take them all along, without touching any of them.
    """

    start: int = 0  # what the face adds to the time passed
    calendar: Calendar = DAY_COUNT
    skipped: int = 0  # the part of `start` that came from jumping ahead, or back

    def moment(self, seconds: int) -> Moment:
        return Moment.at(self.start + seconds, self.calendar)

    def story_moment(self, story_time: int) -> Moment:
        return self.moment(story_time - self.skipped)

    @property
    def days_moved(self) -> int:
        """What the face adds to a day that is stored."""
        return (self.start - self.skipped) // DAY

    def showing(self, moment: Moment, now: int, *, taking_along: bool) -> Self:
        """The face that shows this moment now. What is taken along moves by whole days, and keeps its time of day."""
        jump = moment.seconds - now - self.start
        along = (moment.day - self.moment(now).day) * DAY if taking_along else 0
        return replace(self, start=self.start + jump, calendar=moment.calendar, skipped=self.skipped + jump - along)

    def months(self, seconds: int, days_in_each: int) -> int:
        """How many have begun since the campaign did.

        The rules pay and age by twelve to a year, so a calendar with any other number has months of so many days.
        """
        calendar = self.calendar
        if len(calendar.true_months) != MONTHS_A_YEAR:
            return seconds // (days_in_each * DAY)
        return calendar.months_before(self.moment(seconds).day) - calendar.months_before(self.moment(0).day)
