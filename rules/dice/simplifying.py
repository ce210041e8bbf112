"""1d6 for 1d6+1-1. The dice and their order stay, so the same faces give the same total."""

import math
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from rules.dice.checks import constant
from rules.dice.limits import MAX_DIGITS
from rules.dice.syntax import (
    ONE,
    Brackets,
    Call,
    Chain,
    Group,
    Labelled,
    Negative,
    Node,
    Number,
    SheetValue,
    Step,
    Term,
    Value,
    children,
    picks_among_dice,
    walk,
)

Addend = tuple[int, Node]  # with its sign, 1 or -1


class _TooLong(Exception):
    """A number that could not be typed."""


def simplify(root: Node) -> Node:
    """The tree must have passed its checks. Labelled numbers stay apart, to show where a bonus came from."""
    try:
        return _sum(_gathered(_rounded(_addends(_simple(root)))))
    except _TooLong:
        return root


def _simple(node: Node) -> Node:
    """The node simplified, without brackets around it."""
    match node:
        case Number() | SheetValue():
            return node
        case Brackets(inner):
            return _simple(inner)
        case Labelled(inner, label):
            return _labelled(_simple(inner), label)
        case Negative() | Chain() if not _is_product(node):
            return _sum(_gathered([part for sign, each in _parts(node) for part in _addends(_simple(each), sign)]))
        case Term():
            count = _simple(node.count)
            return replace(node, count=count if isinstance(count, Number | SheetValue) else Brackets(count))
        case Group():
            simpler = replace(node, members=tuple(map(_simple, node.members)))
            # What a group of one means depends on how its member is written.
            return node if picks_among_dice(node) or picks_among_dice(simpler) else simpler
    if _is_fixed(node):
        return _figure(_value(node), _labels(node))
    return _product(node) if isinstance(node, Chain) else _call(node)


def _call(node: Node) -> Node:
    assert isinstance(node, Call)
    return replace(node, arguments=tuple(map(_simple, node.arguments)))


def _labelled(node: Node, label: str) -> Node:
    match node:
        case Negative(inner):
            return Negative(_labelled(inner, label))
        case Labelled(inner, first):
            return Labelled(inner, f"{first}, {label}")
    return Labelled(_tight(node), label)


def _product(chain: Chain) -> Node:
    steps = [Step("*", _simple(chain.first))]
    for step in (replace(each, operand=_simple(each.operand)) for each in chain.steps):
        last = steps[-1]
        if (
            step.operator == last.operator == "*"
            and isinstance(step.operand, Number)
            and isinstance(last.operand, Number)
        ):
            steps[-1] = replace(last, operand=_figure(_value(last.operand) * _value(step.operand)))
        else:
            steps.append(step)
    kept = [step for step in steps[1:] if step.operand != ONE or step.operator == "//"]
    first, *rest = kept if steps[0].operand == ONE and kept and kept[0].operator == "*" else [steps[0], *kept]
    if not rest:
        return first.operand
    return Chain(_tight(first.operand), tuple(replace(step, operand=_tight(step.operand)) for step in rest))


def _parts(node: Node) -> list[Addend]:
    if isinstance(node, Chain):
        return [(1, node.first), *((1 if step.operator == "+" else -1, step.operand) for step in node.steps)]
    return [(-1, child) for child in children(node)]


def _addends(node: Node, sign: int = 1) -> list[Addend]:
    if isinstance(node, Brackets):
        return _addends(node.inner, sign)
    if isinstance(node, Negative | Chain) and not _is_product(node):
        return [addend for inner, part in _parts(node) for addend in _addends(part, sign * inner)]
    return [(sign, node)]


def _gathered(addends: list[Addend]) -> list[Addend]:
    """The plain numbers become one, which leads the sum only if a number led it before."""
    plain = [at for at, (_, node) in enumerate(addends) if _is_fixed(node) and not _labels(node)]
    total = sum(addends[at][0] * _value(addends[at][1]) for at in plain)
    if len(plain) == 1 and total:
        return addends
    others = [addend for at, addend in enumerate(addends) if at not in plain]
    number = _addends(_figure(total)) if total or not others else []
    return number + others if plain[:1] == [0] else others + number


def _rounded(addends: list[Addend]) -> list[Addend]:
    """A total is rounded down. If only fixed numbers bring a fraction to it, they can be rounded now."""
    broken = [at for at, (_, node) in enumerate(addends) if not _is_whole(node)]
    if not broken or not all(_is_fixed(addends[at][1]) for at in broken):
        return addends
    parts = _sum([addends[at] for at in broken])
    rest = [addend for at, addend in enumerate(addends) if at not in broken]
    return [*rest[: broken[0]], *_addends(_figure(math.floor(_value(parts)), _labels(parts))), *rest[broken[0] :]]


def _sum(addends: list[Addend]) -> Node:
    (sign, first), *rest = addends
    first = first if sign > 0 else Negative(_tight(first))
    return Chain(first, tuple(Step("+" if sign > 0 else "-", node) for sign, node in rest)) if rest else first


def _figure(value: Value, label: str = "") -> Node:
    size = abs(Fraction(value))
    if max(size.numerator, size.denominator) >= 10 ** (MAX_DIGITS - 2):
        raise _TooLong
    node: Node = Number(Decimal(size.numerator) / size.denominator)
    if 100 % size.denominator:
        node = Chain(Number(Decimal(size.numerator)), (Step("/", Number(Decimal(size.denominator))),))
    node = Labelled(_tight(node), label) if label else node
    return Negative(_tight(node)) if value < 0 else node


def _tight(node: Node) -> Node:
    return Brackets(node) if isinstance(node, Chain) else node


def _is_product(node: Node) -> bool:
    return isinstance(node, Chain) and node.steps[0].operator not in "+-"


def _is_fixed(node: Node) -> bool:
    return not any(isinstance(each, Term | Group | SheetValue) for each in walk(node))


def _is_whole(node: Node) -> bool:
    """Whether the node's value is a whole number, whatever the dice show."""
    match node:
        case _ if _is_fixed(node):
            return _value(node).denominator == 1
        case Term() | Call("floor" | "ceil" | "round"):
            return True
        case Chain(_, steps) if any(step.operator == "/" for step in steps):
            return False
    return all(map(_is_whole, children(node)))


def _value(node: Node) -> Value:
    value = constant(node)
    assert value is not None
    return value


def _labels(node: Node) -> str:
    return ", ".join(dict.fromkeys(each.label for each in walk(node) if isinstance(each, Labelled)))
