from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from types import MappingProxyType


@dataclass(frozen=True)
class Odds:
    """The chance of every total. The chances add up to 1.

    Dice that can go on for ever are followed to a depth. `remainder` is at least the chance of passing it, so no
    chance here is out by more than that. For all other rolls it is 0.
    """

    notation: str
    ways: tuple[tuple[int, int], ...]
    remainder: Fraction

    @property
    def open_ended(self) -> bool:
        return self.remainder > 0

    @cached_property
    def all_ways(self) -> int:
        return sum(ways for _, ways in self.ways)

    @cached_property
    def chances(self) -> Mapping[int, Fraction]:
        return MappingProxyType({total: Fraction(ways, self.all_ways) for total, ways in self.ways})

    @cached_property
    def mean(self) -> float:
        return sum(total * ways for total, ways in self.ways) / self.all_ways

    def at_least(self, target: int) -> Fraction:
        return Fraction(sum(ways for total, ways in self.ways if total >= target), self.all_ways)

    def at_most(self, target: int) -> Fraction:
        return 1 - self.at_least(target + 1)


def whole_percent(chance: Fraction | float) -> str:
    """For a glance in play. Only the impossible is 0%, and only the certain is 100%."""
    figure = round(chance * 100)
    return f"{figure if chance in (0, 1) else min(max(figure, 1), 99)}%"


def percent(chance: Fraction | float) -> str:
    """Never rounds the unlikely to 0% or the likely to 100%."""
    if 0 < chance < Fraction(1, 10_000):
        return "<0.01%"
    if 0.9999 < chance < 1:
        return ">99.99%"
    return f"{float(chance) * 100:.2f}".rstrip("0").rstrip(".") + "%"
