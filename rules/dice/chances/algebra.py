"""Operations on distributions, each paid for out of a budget. A distribution is an icepool die."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import icepool

from rules.dice.chances.budget import QUICK_STEPS, Budget
from rules.dice.syntax import Value

Spread: TypeAlias = icepool.Die[Any]

# What icepool takes to build a die, and each of its outcomes, in steps.
DIE_STEPS = 150
OUTCOME_STEPS = 8
# icepool recurses once for each face of a pool, so a pool with more than this needs the worker's deeper stack.
SHALLOW_FACES = 200


class Algebra:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget

    def weighted(self, ways: Mapping[Any, int]) -> Spread:
        self.budget.spend(DIE_STEPS + len(ways) * OUTCOME_STEPS)
        common = math.gcd(*ways.values())
        return icepool.Die({outcome: count // common for outcome, count in ways.items() if count})

    def certain(self, outcome: Any) -> Spread:
        return self.weighted({outcome: 1})

    def map(self, spread: Spread, change: Callable[[Any], Any], steps: int = 2) -> Spread:
        self.budget.spend(len(spread) * steps)
        ways: Counter[Any] = Counter()
        for outcome, count in spread.items():
            ways[change(outcome)] += count
        return self.weighted(ways)

    def combine(self, left: Spread, right: Spread, join: Callable[[Any, Any], Any], steps: int = 1) -> Spread:
        """Joins two independent outcomes. `steps` is the cost of one join."""
        self.budget.spend(len(left) * len(right) * (steps + _product_steps(left.denominator(), right.denominator())))
        ways: dict[Any, int] = {}
        others = list(right.items())
        for first, first_ways in left.items():
            for second, second_ways in others:
                outcome = join(first, second)
                ways[outcome] = ways.get(outcome, 0) + first_ways * second_ways
            # Products can be all different, and would fill the memory before they were charged for.
            self.budget.foresee(len(ways) * OUTCOME_STEPS)
        return self.weighted(ways)

    def mix(self, choices: Iterable[tuple[Spread, int]]) -> Spread:
        """One of the spreads, chosen by weight. A negative weight takes a spread back out of the others."""
        chosen = list(choices)
        scale = math.lcm(*(spread.denominator() for spread, _ in chosen))
        ways: Counter[Any] = Counter()
        for spread, weight in chosen:
            factor = weight * scale // spread.denominator()
            self.budget.spend(len(spread) * (2 + _product_steps(factor, spread.denominator())))
            for outcome, count in spread.items():
                ways[outcome] += count * factor
        return self.weighted(ways)

    def branch(
        self,
        spread: Spread,
        test: Callable[[Any], bool],
        if_so: Callable[[Spread], Spread],
        if_not: Callable[[Spread], Spread],
    ) -> Spread:
        """Sends the outcomes that pass the test one way, and the others another."""
        self.budget.spend(len(spread) * 4)
        passed = {outcome: ways for outcome, ways in spread.items() if test(outcome)}
        failed = {outcome: ways for outcome, ways in spread.items() if outcome not in passed}
        parts = ((passed, if_so), (failed, if_not))
        return self.mix((follow(self.weighted(part)), sum(part.values())) for part, follow in parts if part)

    def sum_of(self, count: int, spread: Spread) -> Spread:
        """The sum of `count` whole outcomes: a power of a polynomial, by J. C. P. Miller's recurrence.

        Adding one die at a time would take `count` / 2 times as long.
        """
        (lowest, base), *others = spread.items()
        rises = [(outcome - lowest, ways) for outcome, ways in others]
        width = count * (spread.max_outcome() - lowest)
        bits = spread.denominator().bit_length()
        self.budget.spend(width * len(spread) * (1 + count * bits * (bits + 100) // 300_000))
        ways = [base**count]
        for k in range(1, width + 1):
            terms = (((count + 1) * rise - k) * weight * ways[k - rise] for rise, weight in rises if rise <= k)
            ways.append(sum(terms) // (k * base))
        return self.weighted(dict(enumerate(ways, start=count * lowest)))

    def sum_of_ranks(self, spreads: Sequence[Spread], ranks: range, worth: Callable[[Value], Value]) -> Spread:
        """Sorts one outcome of each spread, and adds up the worth of those at the given ranks."""
        if not ranks:
            return self.certain(0)
        kinds = Counter(spreads)
        faces = len({outcome for spread in kinds for outcome in spread})
        if len(ranks) == 1 and ranks[0] in (0, len(spreads) - 1):
            bits = sum(spread.denominator().bit_length() for spread in spreads)
            self.budget.spend(faces * len(spreads) * (2 * OUTCOME_STEPS + bits // 200))
            extreme = icepool.lowest if ranks[0] == 0 else icepool.highest
            return self.map(extreme(list(spreads)), worth)
        self._pay_for_a_pool(kinds, faces, ranks, worth)
        pool = icepool.Pool(dict(kinds))[ranks.start : ranks.stop]
        sums = _Worth(worth).evaluate(pool)
        # icepool remembers every pool for ever, and a web process lives long.
        icepool.Pool.clear_cache()
        return self.weighted(sums)

    def _pay_for_a_pool(
        self, kinds: Counter[Spread], faces: int, ranks: range, worth: Callable[[Value], Value]
    ) -> None:
        reach = min(ranks.stop, kinds.total() - ranks.start)
        splits = math.prod((min(count, reach) + 1) * (min(count, reach) + 2) // 2 for count in kinds.values())
        worths = len({worth(outcome) for spread in kinds for outcome in spread})
        bits = sum(spread.denominator().bit_length() * count for spread, count in kinds.items())
        steps = faces * splits * (DIE_STEPS + len(ranks) * worths * (1 + bits // 1000) // 2)
        self.budget.spend(steps + (faces > SHALLOW_FACES) * QUICK_STEPS)


class _Worth(icepool.MultisetEvaluator[Any, Any]):  # type: ignore[misc]
    def __init__(self, worth: Callable[[Value], Value]) -> None:
        self.worth = worth

    def next_state(self, state: Any, order: icepool.Order, outcome: Any, /, *counts: int) -> Any:
        return (state or 0) + self.worth(outcome) * counts[0]


def _product_steps(left: int, right: int) -> int:
    return left.bit_length() * right.bit_length() // 200_000
