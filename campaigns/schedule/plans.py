"""What a GM asks for, and the limits on it."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta
from itertools import zip_longest
from typing import Any

from django.utils import timezone
from pydantic import BaseModel

from campaigns.schedule.models import Evening, Poll, Series
from campaigns.schedule.patterns import Repeat, is_last_in_month
from campaigns.schedule.zones import LocalTime, moment_of, zone_label
from rules.refusal import Refusal

YEARS_AHEAD = 5
MOST_DATES = 12  # in a poll
DATE_FIELDS = [(f"day{number}", f"time{number}") for number in range(1, MOST_DATES + 1)]
USUAL_TIME = "19:00"


class EveningPlan(BaseModel, frozen=True):
    day: date
    time: time
    zone: str
    minutes: int = 240
    place: str = ""
    title: str = ""
    repeat: str = ""  # a `Repeat`, or nothing for one evening
    weeks: int = 1
    until: date | None = None

    @classmethod
    def typed(cls, fields: Mapping[str, Any]) -> "EveningPlan":
        return cls.model_validate({name: value for name, value in fields.items() if value not in ("", None)})

    @property
    def starts_at(self) -> datetime:
        return moment_of(self.day, self.time, self.zone)

    def check(self) -> None:
        today = LocalTime(timezone.now(), self.zone).local.date()
        if self.day > today + timedelta(days=366 * YEARS_AHEAD):
            raise Refusal(f"That is more than {YEARS_AHEAD} years away. Check the year.", field="day")
        if self.day < today or self.starts_at <= timezone.now():
            raise Refusal("That time has already passed.", field="day" if self.day < today else "time")
        if self.repeat:
            self._check_pattern()
        elif (shown := LocalTime(self.starts_at, self.zone)).local.time() != self.time:
            skipped = f"The clocks go forward that day, so there is no {self.time:%H:%M} {zone_label(self.zone)}."
            raise Refusal(f"{skipped} Try {shown.clock}.", field="time")

    def _check_pattern(self) -> None:
        if self.until and self.until < self.day:
            raise Refusal("The series would end before its next evening.", field="until")
        if self.repeat == Repeat.MONTH_END and not is_last_in_month(self.day):
            raise Refusal(f"{self.day.day} {self.day:%B} is not the last {self.day:%A} of its month.", field="day")


def evening_details(evening: Evening) -> dict[str, Any]:
    """The evening as its form's fields."""
    return _details(evening, evening.start.local.date(), evening.start.local.time()) | {"title": evening.title}


def series_details(series: Series) -> dict[str, Any]:
    until = series.until.isoformat() if series.until else ""
    pattern = {"repeat": series.repeat, "weeks": series.weeks, "until": until}
    return _details(series, series.next_day or series.first, series.time) | pattern


def poll_details(poll: Poll, starts: Sequence[datetime]) -> dict[str, Any]:
    """The rows that have no date yet take the time of the last that has."""
    details: dict[str, Any] = {"zone": poll.zone, "minutes": poll.minutes, "place": poll.place, "title": poll.title}
    times = [LocalTime(each, poll.zone) for each in starts]
    usual = times[-1].clock if times else USUAL_TIME
    for (day, clock), start in zip_longest(DATE_FIELDS, times[:MOST_DATES]):
        details |= {day: start.local.date().isoformat(), clock: start.clock} if start else {day: "", clock: usual}
    return details


def _details(booking: Evening | Series, day: date, clock: time) -> dict[str, Any]:
    when = {"day": day.isoformat(), "time": f"{clock:%H:%M}", "zone": booking.zone}
    return when | {"minutes": booking.minutes, "place": booking.place}
