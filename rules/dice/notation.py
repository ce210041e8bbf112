"""The canonical spelling of a roll: the one that has a single meaning."""

from itertools import zip_longest
from typing import NamedTuple

from rules.dice.sources import Die
from rules.dice.syntax import (
    BOUNDS,
    EXPLOSIONS,
    SELECTIONS,
    Action,
    Brackets,
    Call,
    Chain,
    Comparison,
    Group,
    Labelled,
    Modifier,
    Negative,
    Node,
    Number,
    SheetValue,
    Term,
)


def write(node: Node) -> str:
    match node:
        case Number(value):
            return f"{value.normalize():f}"
        case SheetValue(name):
            return f"@{name}" if name.isalnum() else f"@{{{name}}}"
        case Term(SheetValue(name), die, modifiers):
            return f"@{{{name}}}{die}{write_modifiers(modifiers, die)}"
        case Term(count, die, modifiers):
            return f"{write(count)}{die}{write_modifiers(modifiers, die)}"
        case Group(members, modifiers):
            return f"{{{','.join(map(write, members))}}}{write_modifiers(modifiers)}"
        case Call(function, arguments):
            return f"{function}({','.join(map(write, arguments))})"
        case Brackets(inner):
            return f"({write(inner)})"
        case Negative(inner):
            return f"-{write(inner)}"
        case Labelled(inner, label):
            return f"{write(inner)}[{label}]"
        case Chain(first, steps):
            return write(first) + "".join(step.operator + write(step.operand) for step in steps)


class Spelt(NamedTuple):
    dice: str
    remark: str

    def __str__(self) -> str:
        return f"{self.dice} ({self.remark})" if self.remark else self.dice


def for_reading(notation: str) -> Spelt:
    """A game's roll for people who did not type it, and so may not know `daro`."""
    return Spelt(notation.replace(Action.DOUBLES, ""), "doubles roll on" if Action.DOUBLES in notation else "")


def write_modifiers(modifiers: tuple[Modifier, ...], die: Die | None = None) -> str:
    text = ""
    for modifier, following in zip_longest(modifiers, modifiers[1:]):
        on_top_face = die and modifier.action in EXPLOSIONS and modifier.condition == (Comparison("=", die.faces[-1]),)
        # Two bare explosions in a row would run together into another spelling.
        needs_number = modifier.action is Action.EXPLODE_ONE or (following and following.action in EXPLOSIONS)
        if on_top_face and not needs_number:
            text += modifier.action
        elif modifier.action is Action.SUCCESS:
            text += ("cs" if text else "") + "cs".join(f"{each.sign}{each.number}" for each in modifier.condition)
        elif modifier.action in SELECTIONS | BOUNDS:
            text += f"{modifier.action}{modifier.number}"
        else:
            text += "".join(modifier.action + write_comparison(each) for each in modifier.condition) or modifier.action
    return text


def write_comparison(comparison: Comparison) -> str:
    bare = comparison.sign == "=" and comparison.number >= 0
    return str(comparison.number) if bare else f"{comparison.sign}{comparison.number}"
