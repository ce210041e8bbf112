"""Puts the pages of a drawing on a honeycomb, so that no two overlap and their lines are short and seldom cross.

It knows only how many there are and which are joined, and has no chance in it.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from math import ceil, dist, hypot
from typing import NamedTuple

Spot = tuple[float, float]
Pair = tuple[int, int]

SPARE_ROOM = 1.7  # spots for each page
CLEARANCE = 52  # from a line to the middle of a page that it passes
THROUGH_A_PAGE, CROSSING, OFF_CENTRE = 12.0, 2.5, 0.1  # beside a cost of about 1 for the shortest line
MOST_ROUNDS = 6


class Honeycomb(NamedTuple):
    columns: int  # an odd number
    across: int
    down: int

    def spots(self, pages: int) -> list[Spot]:
        """The middle comes first."""
        reach, side = max(ceil(pages * SPARE_ROOM / self.columns), 3), self.columns // 2
        halves = [(x, y) for x in range(-side, side + 1) for y in range(-reach, reach + 1) if (x + y) % 2 == 0]
        spots = [(float(x * self.across), y * self.down / 2) for x, y in halves]
        return sorted(spots, key=lambda spot: (hypot(*spot), spot[1], spot[0]))


@lru_cache(256)
def seats(comb: Honeycomb, pages: int, pairs: tuple[Pair, ...]) -> list[Spot]:
    """For pages numbered from 0, which keeps the middle."""
    seating = _Seating(comb, pages, pairs)
    for _ in range(MOST_ROUNDS):
        if not seating.improve():
            break
    return [seating.spots[seating.seat[page]] for page in range(pages)]


class _Seating:
    def __init__(self, comb: Honeycomb, pages: int, pairs: Sequence[Pair]) -> None:
        self.spots, self.unit, self.pairs = comb.spots(pages), comb.down, pairs
        self.passed = _spots_passed(tuple(self.spots))
        self.seat = {0: 0}  # the number of each page's spot
        while waiting := [page for page in range(pages) if page not in self.seat]:
            page = max(waiting, key=lambda each: len(self._lines_of({each}, self.seat | {each: 0})))
            free = (spot for spot in range(len(self.spots)) if spot not in self.seat.values())
            self.seat = min((self.seat | {page: spot} for spot in free), key=lambda it: self._cost({page}, it))

    def improve(self) -> bool:
        """Tries each page on each spot, changing places with whichever is there."""
        before = self.seat
        for page in range(1, len(self.seat)):
            for spot in range(1, len(self.spots)):
                moves = {other: self.seat[page] for other, at in self.seat.items() if at == spot} | {page: spot}
                tried, moved = self.seat | moves, set(moves)
                now = self._cost(moved, self.seat)
                if self._cost(moved, tried, now) < now - 1e-6:
                    self.seat = tried
        return self.seat is not before

    def _lines_of(self, pages: set[int], seat: dict[int, int]) -> list[Pair]:
        return [(seat[a], seat[b]) for a, b in self.pairs if (a in pages or b in pages) and a in seat and b in seat]

    def _cost(self, pages: set[int], seat: dict[int, int], enough: float = float("inf")) -> float:
        """Of all that these pages have a part in."""
        own, spots = self._lines_of(pages, seat), self.spots
        cost = sum(dist(spots[a], spots[b]) ** 2 for a, b in own) / self.unit**2
        cost += sum(hypot(*spots[seat[page]]) for page in pages) * OFF_CENTRE / self.unit
        if cost >= enough:
            return cost
        lines, taken = self._lines_of(set(seat), seat), set(seat.values())
        cost += THROUGH_A_PAGE * sum(len(self.passed[line] & taken) for line in lines)
        if cost >= enough:
            return cost
        rivals = [*combinations(own, 2), *((one, line) for line in lines if line not in own for one in own)]
        return cost + CROSSING * sum(_cross(spots[a], spots[b], spots[c], spots[d]) for (a, b), (c, d) in rivals)


@lru_cache(32)
def _spots_passed(spots: Sequence[Spot]) -> dict[Pair, set[int]]:
    numbers = range(len(spots))
    return {(a, b): set(_near(spots, spots[a], spots[b])) - {a, b} for a in numbers for b in numbers if a != b}


def _near(spots: Sequence[Spot], start: Spot, end: Spot) -> Iterable[int]:
    length = dist(start, end)
    for number, spot in enumerate(spots):
        if abs(_side(start, end, spot)) < CLEARANCE * length and max(dist(spot, start), dist(spot, end)) < length:
            yield number


def _side(start: Spot, end: Spot, spot: Spot) -> float:
    return (end[0] - start[0]) * (spot[1] - start[1]) - (end[1] - start[1]) * (spot[0] - start[0])


def _cross(a: Spot, b: Spot, c: Spot, d: Spot) -> bool:
    return _side(a, b, c) * _side(a, b, d) < 0 and _side(c, d, a) * _side(c, d, b) < 0
