"""A month laid out in weeks, as on a wall."""

from dataclasses import dataclass
from itertools import groupby

from rules.calendars.calendar import Calendar, Date
from rules.calendars.moons import Moon, Phase
from rules.calendars.reading import within_reach
from rules.refusal import Refusal
from rules.text.words import whole_number


@dataclass(frozen=True)
class Day:
    number: int
    label: str
    written: str
    in_full: str
    moons: tuple[tuple[Moon, Phase], ...]


@dataclass(frozen=True)
class Row:
    """A week, with None where it lies in another month; or one day of a festival."""

    days: tuple[Day | None, ...]
    festival: bool = False


@dataclass(frozen=True)
class MonthGrid:
    """A month with the festivals that follow it. The year's first month also has those that come before."""

    calendar: Calendar
    title: str
    first: int
    last: int

    @classmethod
    def around(cls, calendar: Calendar, number: int) -> "MonthGrid":
        year, place, _ = calendar.date_of(number)
        lengths = calendar.lengths(year)
        months = [each for each in calendar.true_months if lengths[each]]
        month = max((each for each in months if each <= place), default=months[0])
        following = min((each for each in months if each > month), default=len(lengths))
        first, end = (calendar.number_of(Date(year, each, 1)) for each in (month * (month != months[0]), following))
        return cls(calendar, calendar.write_month(year, month), first, end - 1)

    @property
    def headings(self) -> list[tuple[str, str]]:
        """Each weekday's name, and as little of it as tells it from the others."""
        names = self.calendar.weekdays
        enough = next((size for size in (2, 3) if len({name[:size] for name in names}) == len(names)), 4)
        return [(name, name[:enough]) for name in names]

    @property
    def rows(self) -> list[Row]:
        rows = []
        for festival, run in groupby(range(self.first, self.last + 1), self.calendar.is_festival):
            numbers = list(run)
            rows += [Row((self._day(each, True),), True) for each in numbers] if festival else self._weeks(numbers)
        return rows

    def _weeks(self, numbers: list[int]) -> list[Row]:
        width = self.calendar.week_length
        days = [*[None] * (self.calendar.weekday_of(numbers[0]) or 0), *(self._day(each, False) for each in numbers)]
        days += [None] * (-len(days) % width)
        return [Row(tuple(days[start : start + width])) for start in range(0, len(days), width)]

    def _day(self, number: int, festival: bool) -> Day:
        calendar = self.calendar
        label = calendar.write_day(number)
        if festival:
            year, place, _ = calendar.date_of(number)
            name = calendar.months[place].name
            one_of_several = calendar.lengths(year)[place] > 1
            label = f"{label} {name}" if one_of_several or not calendar.names_months else name
        moons = tuple((moon, moon.phase_on(number)) for moon in calendar.moons)
        return Day(number, label, calendar.write(number), calendar.write_in_full(number), moons)


def day_asked_for(calendar: Calendar, figure: str, otherwise: int) -> int:
    """From an address, which may have been made under another calendar, or by hand."""
    try:
        return otherwise if (day := whole_number(figure)) is None else within_reach(calendar, day)
    except Refusal:
        return otherwise
