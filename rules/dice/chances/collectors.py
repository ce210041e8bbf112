"""Ways of gathering dice one by one that remember no more than the total will need.

A state stands for some dice. `one` gives the state of a single die, and `join` that of two lots together.
"""

from dataclasses import dataclass
from functools import reduce
from typing import Any, Protocol

from rules.dice.syntax import Action, Modifier, Value, worth


class Collector(Protocol):
    @property
    def empty(self) -> Any: ...

    @property
    def steps(self) -> int:
        """The cost of one join."""

    def one(self, value: Value) -> Any: ...

    def join(self, left: Any, right: Any) -> Any: ...


def gather(collector: Collector, values: tuple[Value, ...]) -> Any:
    return reduce(collector.join, map(collector.one, values), collector.empty)


@dataclass(frozen=True)
class Total:
    """The sum of the dice, or their successes if the modifiers count them."""

    modifiers: tuple[Modifier, ...]
    empty = 0
    steps = 1

    def one(self, value: Value) -> Value:
        return worth(value, self.modifiers)

    def join(self, left: Value, right: Value) -> Value:
        return left + right


@dataclass(frozen=True, order=True, slots=True)
class Hand:
    """Dice so far. `held` are the sorted values that may yet be dropped; `banked` is the state of those kept."""

    held: tuple[Value, ...]
    banked: Any = 0


class Everything:
    empty = Hand(())
    steps = 15

    def one(self, value: Value) -> Hand:
        return Hand((value,))

    def join(self, left: Hand, right: Hand) -> Hand:
        return Hand(tuple(sorted(left.held + right.held)))


class Selection:
    """Holds only the dice that a keep or a drop would name, and hands the survivors to the next collector."""

    def __init__(self, modifier: Modifier, then: Collector) -> None:
        self.number = modifier.number
        self.keeps = modifier.action in (Action.KEEP_HIGHEST, Action.KEEP_LOWEST)
        self.highest = modifier.action in (Action.KEEP_HIGHEST, Action.DROP_HIGHEST)
        self.then = then
        self.empty = Hand((), then.empty)
        self.steps = 15 + 2 * then.steps

    def one(self, value: Value) -> Hand:
        return self.join(self.empty, Hand((value,), self.then.empty))

    def join(self, left: Hand, right: Hand) -> Hand:
        values = sorted(left.held + right.held, reverse=self.highest)
        held = tuple(values[: self.number])
        if self.keeps:
            return Hand(held, left.banked)
        banked = self.then.join(left.banked, right.banked)
        return Hand(held, reduce(self.then.join, map(self.then.one, values[self.number :]), banked))

    def close(self, hand: Hand) -> Any:
        """The next collector's state, once no more dice can come."""
        return gather(self.then, hand.held) if self.keeps else hand.banked
