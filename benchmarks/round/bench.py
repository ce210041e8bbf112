"""What every trial is, and what it is given."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from benchmarks.round.rows import Row
from benchmarks.round.sites import Site
from benchmarks.round.tables import FightTable, Order

T = TypeVar("T")


@dataclass(frozen=True)
class Size:
    turns: int  # of a fight
    samples: int  # of a roll, a move or a page
    bursts: int  # of rolls, a second long
    busy_tables: int  # that share a burst
    crowd: int  # of tables


FULL = Size(turns=10, samples=200, bursts=8, busy_tables=20, crowd=1000)
QUICK = Size(turns=2, samples=40, bursts=2, busy_tables=8, crowd=50)


@dataclass(frozen=True)
class Bench:
    size: Size
    tables: list[FightTable]  # as the trial ordered them, and the same on both sites
    now: Site
    released: Site | None

    @property
    def sites(self) -> list[Site]:
        """The working tree's first."""
        return [self.now, self.released] if self.released else [self.now]


class Trial(Protocol):
    def orders(self, size: Size) -> list[Order]: ...

    def measure(self, bench: Bench) -> Iterable[Row]: ...


def in_turns(sides: Sequence[T], times: int) -> Iterator[T]:
    """So that all meet the same changes in the machine's speed. Who goes first changes each time."""
    for number in range(times):
        yield from reversed(sides) if number % 2 else sides
