"""The calendars that come ready-made, and the example from which a GM's own begins."""

import json
from datetime import date
from enum import StrEnum
from functools import lru_cache

from rules.calendars.calendar import Calendar, Date, LeapRule, Month
from rules.calendars.moons import Moon

FOUR_WEEKS = 28


class DayCount(Calendar, frozen=True):
    """It has no months or years. Its one month is only how many days are shown together."""

    has_years = False
    names_months = False

    def write(self, number: int) -> str:
        return f"Day {self.write_day(number)}"

    def write_briefly(self, number: int) -> tuple[str, str]:
        return self.write(number), ""

    def write_month(self, year: int, place: int) -> str:
        first = self.number_of(Date(year, place, 1))
        return f"Days {self.write_day(first)} to {self.write_day(first + FOUR_WEEKS - 1)}"

    def write_day(self, number: int) -> str:
        return f"{number:,}".replace("-", "−")


class Imperial(Calendar, frozen=True):
    """Days are numbered through the year. Its months are only runs of four weeks, and have no names."""

    names_months = False

    def write(self, number: int) -> str:
        return f"{self.write_day(number)}-{self.write_year(self.date_of(number).year)}"

    def write_briefly(self, number: int) -> tuple[str, str]:
        return self.write(number), ""

    def write_in_full(self, number: int) -> str:
        return f"{self.weekday_name(number) or self.months[0].name} {self.write(number)}"

    def write_month(self, year: int, place: int) -> str:
        first, last = (self.number_of(Date(year, place, day)) for day in (1, FOUR_WEEKS))
        return f"{self.write_day(first - (place == 1))} to {self.write(last)}"

    def write_day(self, number: int) -> str:
        return f"{number - self._days_before(self.date_of(number).year):03}"


class Gregorian(Calendar, frozen=True):
    def _short_name(self, month: Month) -> str:
        return month.name[:3]


def _months(**lengths: int) -> list[Month]:
    return [Month(name=name, days=days) for name, days in lengths.items()]


DAY_COUNT = DayCount(months=(Month(name="Days", days=FOUR_WEEKS),))

GREGORIAN = Gregorian(
    months=(
        Month(name="January", days=31),
        Month(name="February", days=28, leap_days=1),
        *_months(March=31, April=30, May=31, June=30, July=31),
        *_months(August=31, September=30, October=31, November=30, December=31),
    ),
    weekdays=("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
    leap=LeapRule(every=4, except_every=100, unless_every=400),
    # The mean cycle, which can be a day away from the sky's.
    moons=(Moon(name="Moon", cycle=29.530589, full_at=date(2000, 1, 21).toordinal() + 0.36),),
    year_zero=False,
    era_before="BC",
)

IMPERIAL = Imperial(
    months=(
        Month(name="Holiday", days=1, festival=True),
        *(Month(name=f"Weeks {week} to {week + 3}", days=FOUR_WEEKS) for week in range(1, 52, 4)),
    ),
    weekdays=("Wonday", "Tuday", "Thirday", "Forday", "Fiday", "Sixday", "Senday"),
)

EXAMPLE = Calendar(
    months=(
        *_months(Thaw=45, Sowing=45, Blossom=46),
        Month(name="Midsummer", days=1, leap_days=1, festival=True),
        *_months(Haymaking=46, Harvest=45, Leaffall=45, Frost=45, Longnight=46),
        Month(name="Yearsend", days=1, festival=True),
    ),
    weekdays=("Hearthday", "Fieldday", "Forgeday", "Marketday", "Riverday", "Restday"),
    leap=LeapRule(every=4),
    moons=(Moon(name="Lantern", cycle=28, full_at=1.5),),
    year_zero=False,
)


class CalendarKind(StrEnum):
    DAYS = "days"
    GREGORIAN = "gregorian"
    IMPERIAL = "imperial"
    OWN = "own"


READY_MADE: dict[CalendarKind, Calendar] = {
    CalendarKind.DAYS: DAY_COUNT,
    CalendarKind.GREGORIAN: GREGORIAN,
    CalendarKind.IMPERIAL: IMPERIAL,
}


def calendar_of(kind: CalendarKind, own: object) -> Calendar:
    """`own` is the campaign's own calendar, as it is stored."""
    return READY_MADE.get(kind) or _checked(json.dumps(own))


@lru_cache(maxsize=256)
def _checked(stored: str) -> Calendar:
    return Calendar.model_validate_json(stored)
