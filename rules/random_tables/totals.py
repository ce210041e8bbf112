"""A table's dice, and how often each total comes up."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules import dice
from rules.dice.likely_mistakes import BY_DIGITS
from rules.text.words import plain

ONE_DIE = re.compile(r"1d([0-9]+)")


def spelt(typed: str) -> str:
    """The canonical spelling of a table's dice."""
    if plain(typed) in BY_DIGITS:
        return plain(typed)
    notation = dice.validate(typed)
    return next((name for name, meaning in BY_DIGITS.items() if meaning == re.sub("[()]", "", notation)), notation)


def expression_of(notation: str) -> str:
    return BY_DIGITS.get(notation) or dice.settled(notation)


@dataclass(frozen=True)
class Totals:
    possible: Sequence[int]  # in order
    ways_below: Sequence[int]  # for each of those, and lastly the ways of all

    @classmethod
    def of(cls, notation: str) -> "Totals":
        if die := ONE_DIE.fullmatch(notation):
            return cls(range(1, int(die[1]) + 1), range(int(die[1]) + 1))
        possible, below = [], [0]
        for total, ways in sorted(dice.odds(expression_of(notation)).ways):
            possible.append(total)
            below.append(below[-1] + ways)
        return cls(possible, below)

    def places(self, low: int, high: int) -> range:
        """Where the totals of a range stand among the possible ones."""
        return range(bisect_left(self.possible, low), bisect_right(self.possible, high))

    def ways(self, low: int, high: int) -> int:
        places = self.places(low, high)
        return self.ways_below[places.stop] - self.ways_below[places.start]

    def chance(self, low: int, high: int) -> Fraction:
        return Fraction(self.ways(low, high), self.ways_below[-1])
