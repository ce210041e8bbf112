"""Exact arithmetic, shared by rolling and by the odds so that the two cannot disagree."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from rules.dice.errors import DiceError
from rules.dice.limits import MAX_DICE, MAX_DIGITS
from rules.dice.syntax import Step, Term, Value

TOO_MANY_DICE = f"A roll can use at most {MAX_DICE:,} dice, counting the extra ones."

OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
}

FUNCTIONS: dict[str, Callable[..., Value]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
    "abs": abs,
    "min": min,
    "max": max,
}


def take_step(step: Step, left: Value, right: Value) -> Value:
    try:
        return OPERATORS[step.operator](left, right)
    except ZeroDivisionError:
        raise DiceError("This divides by zero.", step.at) from None


def dice_count(term: Term, count: Value) -> int:
    if count.denominator != 1:
        raise DiceError("The number of dice must be whole.", term.at)
    if count < 0:
        raise DiceError("The number of dice cannot be negative.", term.at)
    if count > MAX_DICE:
        raise DiceError(TOO_MANY_DICE, term.at)
    return int(count)


def final_total(value: Value) -> int:
    """The one rounding of a roll: down, at the end."""
    total = math.floor(value)
    if abs(total) >= 10**MAX_DIGITS:
        raise DiceError(f"A total can have at most {MAX_DIGITS} digits.")
    return total
