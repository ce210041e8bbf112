"""The days on which a series meets."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count, takewhile

from django.db import models

WEEK = timedelta(weeks=1)
ORDINALS = ("first", "second", "third", "fourth")


class Repeat(models.TextChoices):
    WEEKLY = "weekly", "Every week, or every few weeks"
    MONTHLY = "monthly", "Monthly, such as the second Friday"
    MONTH_END = "month-end", "Monthly, such as the last Friday"


def week_of_month(day: date) -> int:
    """From 0."""
    return (day.day - 1) // 7


def is_last_in_month(day: date) -> bool:
    return (day + WEEK).month != day.month


@dataclass(frozen=True)
class Pattern:
    first: date
    repeat: str
    weeks: int = 1
    until: date | None = None

    def days(self) -> Iterator[date]:
        weekly = (self.first + WEEK * number for number in count())
        return filter(self._meets_on, takewhile(lambda day: not self.until or day <= self.until, weekly))

    def _meets_on(self, day: date) -> bool:
        if self.repeat == Repeat.WEEKLY:
            return (day - self.first) // WEEK % self.weeks == 0
        return is_last_in_month(day) if self._ends_months else week_of_month(day) == week_of_month(self.first)

    @property
    def _ends_months(self) -> bool:
        """Most months have no fifth Friday."""
        return self.repeat == Repeat.MONTH_END or week_of_month(self.first) == len(ORDINALS)

    def __str__(self) -> str:
        weekday = f"{self.first:%A}"
        if self.repeat == Repeat.WEEKLY:
            return f"Every {weekday}" if self.weeks == 1 else f"Every {self.weeks} weeks on {weekday}"
        return f"The {'last' if self._ends_months else ORDINALS[week_of_month(self.first)]} {weekday} of each month"
