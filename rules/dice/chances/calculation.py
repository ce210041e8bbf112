"""The odds of a whole tree. No two nodes share a die, so each is worked out alone and then combined."""

import operator
from fractions import Fraction
from functools import partial

from rules.dice.arithmetic import FUNCTIONS, dice_count, final_total, take_step
from rules.dice.chances.algebra import Algebra, Spread
from rules.dice.chances.budget import MOST_TOTALS, Budget, OverBudget
from rules.dice.chances.collectors import Collector, Total
from rules.dice.chances.odds import Odds
from rules.dice.chances.pools import Pool, joined, kept_ranks, selected
from rules.dice.errors import DiceError
from rules.dice.notation import write
from rules.dice.syntax import (
    SELECTIONS,
    Brackets,
    Call,
    Chain,
    Group,
    Labelled,
    Negative,
    Node,
    Number,
    Term,
    addends,
    picks_among_dice,
)

# Arithmetic on fractions is this much slower than on whole numbers.
FRACTION_STEPS = 20


def calculate(root: Node, budget: Budget) -> Odds:
    calculation = _Calculation(Algebra(budget))
    try:
        totals = calculation.algebra.map(calculation.spread(root), final_total)
    except DiceError as error:
        raise DiceError(f"There are no odds, because some throws fail. {error.message}", error.position) from None
    if len(totals) > MOST_TOTALS:
        raise OverBudget(hopeless=True)
    return Odds(write(root), tuple(totals.items()), calculation.remainder)


class _Calculation:
    def __init__(self, algebra: Algebra) -> None:
        self.algebra = algebra
        self.remainder = Fraction(0)

    def spread(self, node: Node) -> Spread:
        match node:
            case Number(number):
                return self.algebra.certain(int(number) if number == int(number) else Fraction(number))
            case Brackets(inner) | Labelled(inner):
                return self.spread(inner)
            case Negative(inner):
                return self.algebra.map(self.spread(inner), operator.neg)
            case Term():
                return self._term(node, Total(node.modifiers))
            case Chain():
                return self._chain(node)
            case Call():
                return self._call(node)
            case Group():
                return self._group(node)
        raise TypeError(f"Sheet values must be filled in before asking for odds: {node}")

    def _term(self, term: Term, collector: Collector) -> Spread:
        counts = self.algebra.map(self.spread(term.count), partial(dice_count, term))
        pool = Pool(self.algebra, term.die, term.modifiers)
        self.remainder += pool.remainder(counts.max_outcome())
        # The largest first, since it is the one that may be hopeless.
        throws = [(pool.throw(count, collector), ways) for count, ways in reversed(list(counts.items()))]
        return throws[0][0] if len(throws) == 1 else self.algebra.mix(throws)

    def _chain(self, chain: Chain) -> Spread:
        left = self.spread(chain.first)
        for step in chain.steps:
            right = self.spread(step.operand)
            steps = FRACTION_STEPS if step.operator == "/" else _steps(left, right)
            left = self.algebra.combine(left, right, partial(take_step, step), steps)
        return left

    def _call(self, call: Call) -> Spread:
        function = FUNCTIONS[call.function]
        first, *others = map(self.spread, call.arguments)
        for other in others:
            first = self.algebra.combine(first, other, function, _steps(first, other))
        return first if others else self.algebra.map(first, function, FRACTION_STEPS)

    def _group(self, group: Group) -> Spread:
        total = Total(group.modifiers)
        selections = tuple(modifier for modifier in group.modifiers if modifier.action in SELECTIONS)
        if picks_among_dice(group):
            parts = addends(group.members[0])
            terms = [part for part in parts if isinstance(part, Term)]
            dice = selected(self.algebra, selections, total, partial(self._terms, terms))
            return self._added([dice, *(self.spread(part) for part in parts if not isinstance(part, Term))])
        members = [self.spread(member) for member in group.members]
        if not selections:
            return self._added([self.algebra.map(member, total.one) for member in members])
        return self.algebra.sum_of_ranks(members, kept_ranks(len(members), selections), total.one)

    def _terms(self, terms: list[Term], collector: Collector) -> Spread:
        return joined(self.algebra, (self._term(term, collector) for term in terms), collector)

    def _added(self, spreads: list[Spread]) -> Spread:
        total = spreads[0]
        for spread in spreads[1:]:
            total = self.algebra.combine(total, spread, operator.add, _steps(total, spread))
        return total


def _steps(*spreads: Spread) -> int:
    return 2 if all(isinstance(outcome, int) for spread in spreads for outcome in spread) else FRACTION_STEPS
