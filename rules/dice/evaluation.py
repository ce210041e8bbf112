"""Throwing the dice of a tree, from the left, and keeping the working."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from rules.dice.arithmetic import FUNCTIONS, TOO_MANY_DICE, dice_count, final_total, take_step
from rules.dice.errors import DiceError
from rules.dice.limits import MAX_DICE
from rules.dice.notation import write, write_modifiers
from rules.dice.pool import Pickable, Thrown, modify, pick
from rules.dice.results import Result, Sign
from rules.dice.sources import Dice
from rules.dice.syntax import (
    SORTS,
    Action,
    Brackets,
    Call,
    Chain,
    Expression,
    Group,
    Labelled,
    Modifier,
    Negative,
    Node,
    Number,
    Term,
    Value,
    addends,
    has_dice,
    picks_among_dice,
    tallies,
)

SHOWN = {"-": "−", "*": "×", "/": "÷"}


@dataclass(eq=False)
class Worked:
    """The value of a node, with the dice and signs that show how it came about."""

    value: Value
    shown: list[Thrown | str]
    dropped: bool = False
    success: bool = False
    failure: bool = False


def evaluate(expression: Expression, dice: Dice) -> Result:
    roller = _Roller(dice)
    worked = roller.work(expression.root)
    return Result(
        notation=write(expression.root),
        comment=expression.comment,
        total=final_total(worked.value),
        faces=tuple(roller.faces),
        counts_successes=_counts_successes(expression.root),
        parts=tuple(Sign(text=part) if isinstance(part, str) else part.face() for part in worked.shown),
    )


class _Roller:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.faces: list[int] = []
        # By identity: the two terms of {1d6+1d6} are equal.
        self.pools: dict[int, list[Thrown]] = {}

    def work(self, node: Node) -> Worked:
        match node:
            case Number(number):
                return Worked(Fraction(number), [write(node)])
            case Term():
                return self._term(node)
            case Chain():
                return self._chain(node)
            case Group():
                return self._pick_dice(node) if picks_among_dice(node) else self._pick_members(node)
            case Call(function, arguments):
                given = [self.work(argument) for argument in arguments]
                value = FUNCTIONS[function](*(each.value for each in given))
                return Worked(value, [f"{function}(", *_listed(given), ")"])
            case Brackets(inner):
                worked = self.work(inner)
                return Worked(worked.value, ["(", *worked.shown, ")"])
            case Negative(inner):
                worked = self.work(inner)
                return Worked(-worked.value, ["−", *_as_one(inner, worked)])
            case Labelled(inner, label):
                worked = self.work(inner)
                return Worked(worked.value, [*worked.shown, f"[{label}]"])
        raise TypeError(f"Sheet values must be filled in before rolling: {node}")

    def _throw(self, term: Term) -> Thrown:
        if len(self.faces) == MAX_DICE:
            raise DiceError(TOO_MANY_DICE, term.at)
        self.faces.append(self.dice.throw(term.die))
        return Thrown(term.die, self.faces[-1])

    def _term(self, term: Term) -> Worked:
        count = self.work(term.count)
        throw = partial(self._throw, term)
        pool = self.pools[id(term)] = [throw() for _ in range(dice_count(term, count.value))]
        for modifier in term.modifiers:
            modify(pool, modifier, throw)
        shown: list[Thrown | str] = [*count.shown, f"{term.die}:"] if has_dice(term.count) else []
        shown += pool or ["0"]
        return Worked(_sum(pool, term.modifiers), shown)

    def _chain(self, chain: Chain) -> Worked:
        first = self.work(chain.first)
        value, shown = first.value, first.shown if chain.steps[0].operator in "+-" else _as_one(chain.first, first)
        for step in chain.steps:
            worked = self.work(step.operand)
            value = take_step(step, value, worked.value)
            shown.append(SHOWN.get(step.operator, step.operator))
            shown += worked.shown if step.operator == "+" else _as_one(step.operand, worked)
        return Worked(value, shown)

    def _pick_dice(self, group: Group) -> Worked:
        member = self.work(group.members[0])
        terms = [addend for addend in addends(group.members[0]) if isinstance(addend, Term)]
        pool = [thrown for term in terms for thrown in self.pools[id(term)]]
        plain_numbers = member.value - _sum(pool, ())
        for modifier in group.modifiers:
            pick(pool, modifier)
        shown = ["{", *member.shown, "}" + write_modifiers(group.modifiers)]
        return Worked(plain_numbers + _sum(pool, group.modifiers), shown)

    def _pick_members(self, group: Group) -> Worked:
        members = [self.work(member) for member in group.members]
        for modifier in group.modifiers:
            pick(members, modifier)
            if modifier.action in SORTS:
                members.sort(key=lambda member: member.value, reverse=modifier.action is Action.SORT_DOWN)
        for member in members:
            _mark_dice(member, tallies(group.modifiers))
        return Worked(_sum(members, group.modifiers), ["{", *_listed(members), "}" + write_modifiers(group.modifiers)])


def _sum(items: Sequence[Pickable], modifiers: tuple[Modifier, ...]) -> Value:
    counting = tallies(modifiers)
    return sum(item.success - item.failure if counting else item.value for item in items if not item.dropped)


def _mark_dice(member: Worked, counting: bool) -> None:
    for thrown in member.shown:
        if isinstance(thrown, Thrown) and not thrown.dropped and (counting or member.dropped):
            thrown.dropped, thrown.success, thrown.failure = member.dropped, member.success, member.failure


def _listed(items: list[Worked]) -> list[Thrown | str]:
    return [part for item in items for part in (",", *item.shown)][1:]


def _as_one(node: Node, worked: Worked) -> list[Thrown | str]:
    """Brackets several dice, so that 2d6*5 does not look like five times the second die."""
    bare = node.inner if isinstance(node, Labelled) else node
    several = isinstance(bare, Term) and sum(isinstance(part, Thrown) for part in worked.shown) > 1
    return ["(", *worked.shown, ")"] if several else worked.shown


def _counts_successes(root: Node) -> bool:
    """Whether the total is a number of successes: all its dice are counted, and only added or taken away."""
    rolled = [addend for addend in addends(root) if has_dice(addend)]
    return bool(rolled) and all(
        _counts_successes(addend.inner)
        if isinstance(addend, Negative)
        else isinstance(addend, Term | Group) and tallies(addend.modifiers)
        for addend in rolled
    )
