"""The chances of one open-ended 2D10 against another."""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache
from itertools import pairwise, product

from rules.games.underground.data import GRADES
from rules.games.underground.vocabulary import Grade
from rules.rulebook import Rulebook

DICE = "2d10daro"
# Doubles can run for ever. Following this many throws leaves out one chance in a million million.
THROWS = 12


@cache
def _totals() -> Counter[int]:
    """The ways to reach each total, out of 100 to the power of THROWS."""
    stops = Counter(a + b for a, b in product(range(1, 11), repeat=2) if a != b)
    ended: Counter[int] = Counter()
    rolling = Counter({0: 1})
    for left in reversed(range(THROWS)):
        before, rolling = rolling, Counter()
        for total, ways in before.items():
            for pair, pairs in stops.items():
                ended[total + pair] += ways * pairs * 100**left
            for face in range(1, 11):
                rolling[total + 2 * face] += ways
    return ended + rolling


@lru_cache(maxsize=1024)
def chance_of_lead(lead: int) -> Fraction:
    """That the actor's dice come to at least this much more than the other side's."""
    totals, at_least = _totals(), _at_least()
    ways = sum(count * at_least[min(max(total + lead, 0), len(at_least) - 1)] for total, count in totals.items())
    return Fraction(ways, 100 ** (2 * THROWS))


@cache
def _at_least() -> list[int]:
    totals, ways = _totals(), [0]
    for total in range(max(totals), -1, -1):
        ways.append(ways[-1] + totals[total])
    return ways[::-1]


def chance_to_pass(edge: int) -> Fraction:
    """`edge` is the actor's rating less the other side's."""
    return chance_of_lead(1 - edge)


def margins(book: Rulebook) -> tuple[int, ...]:
    return tuple(sorted(book[GRADES][grade.id].value for grade in Grade if grade))


def grade_for(book: Rulebook, margin: int) -> Grade:
    return Grade(sum(margin >= least for least in margins(book)))


def grade_chances(book: Rulebook, edge: int) -> tuple[Fraction, ...]:
    """From F to A."""
    return _grade_chances(margins(book), edge)


@lru_cache(maxsize=1024)
def _grade_chances(margins: tuple[int, ...], edge: int) -> tuple[Fraction, ...]:
    reached = [Fraction(1), *(chance_of_lead(least - edge) for least in margins), Fraction(0)]
    return tuple(this - better for this, better in pairwise(reached))
