from collections.abc import Iterator
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from itertools import count
from math import ceil, floor

from pydantic import BaseModel, Field

LONGEST_NAME = 40
SHORTEST_CYCLE, LONGEST_CYCLE = 4, 100_000  # With fewer days, two quarters would share one.


class Phase(StrEnum):
    """In order. Every other one is a quarter, which lasts one day."""

    FULL = "full"
    WANING_GIBBOUS = "waning-gibbous"
    LAST_QUARTER = "last-quarter"
    WANING_CRESCENT = "waning-crescent"
    NEW = "new"
    WAXING_CRESCENT = "waxing-crescent"
    FIRST_QUARTER = "first-quarter"
    WAXING_GIBBOUS = "waxing-gibbous"

    @property
    def label(self) -> str:
        return self.value.replace("-", " ")

    @property
    def is_quarter(self) -> bool:
        return self in QUARTERS


PHASES = tuple(Phase)
QUARTERS = PHASES[::2]


class Moon(BaseModel, frozen=True, extra="forbid", allow_inf_nan=False):
    """It counts every day, whatever the weeks and months do."""

    name: str = Field(min_length=1, max_length=LONGEST_NAME)
    cycle: float = Field(ge=SHORTEST_CYCLE, le=LONGEST_CYCLE)  # in days
    full_at: float = Field(ge=-1e12, le=1e12)  # a day's number, and how far through that day

    def phase_on(self, day: int) -> Phase:
        quarter = self._next_quarter(day)
        return PHASES[(2 * quarter - (self._day_of(quarter) != day)) % len(PHASES)]

    def days_at(self, phase: Phase, first: int) -> Iterator[int]:
        """Without end. The phase must be a quarter."""
        quarter = self._next_quarter(first)
        return map(self._day_of, count(quarter + (QUARTERS.index(phase) - quarter) % 4, 4))

    def _next_quarter(self, day: int) -> int:
        full_at, quarter = self._exactly
        return ceil((day - full_at) / quarter)

    def _day_of(self, number: int) -> int:
        full_at, quarter = self._exactly
        return floor(full_at + number * quarter)

    @cached_property
    def _exactly(self) -> tuple[Fraction, Fraction]:
        """As they were typed: in binary, a quarter that falls at midnight could land on either side of it."""
        return Fraction(str(self.full_at)), Fraction(str(self.cycle)) / 4
