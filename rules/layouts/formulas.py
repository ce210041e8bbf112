"""The dice notation in a layout, and the names that it refers to."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from graphlib import TopologicalSorter

from rules.dice import DiceError, Scripted, roll
from rules.dice.chances.asking import quick_odds
from rules.dice.notation import write
from rules.dice.parser import parse
from rules.dice.rolling import prepare
from rules.dice.sheet_values import key_of
from rules.dice.syntax import SheetValue, has_dice, walk
from rules.layouts.fields import LARGEST, Field, FieldKind

MODIFIER = "modifier"  # what the player sets at the table
RATING = "rating"  # of the entry of a list that is being rolled
REFERENCE = re.compile(r"@(?:\{([^{}\[\]]*)\}|(\w+))")
LABEL = re.compile(r"\[[^\[\]]*\]")
LONGEST_LABELLED = 400  # beyond this, the labels could take a roll past the limit on its length
RARE = Fraction(1, 1000)
UNSAYABLE = re.compile(r"[@#{}\[\]]")


@dataclass(frozen=True)
class FormulaColumn:
    """A column in which some kind of field holds notation, and what it may hold there."""

    column: str
    dice: bool = False
    required: bool = False
    refers: bool = True
    extras: tuple[str, ...] = ()


FORMULA_COLUMNS: Mapping[FieldKind, tuple[FormulaColumn, ...]] = {
    FieldKind.NUMBER: (FormulaColumn("formula", dice=True, refers=False),),
    FieldKind.TRACK: (FormulaColumn("formula", required=True),),
    FieldKind.DERIVED: (FormulaColumn("formula", required=True),),
    FieldKind.LIST: (
        FormulaColumn("formula", dice=True, extras=(MODIFIER, RATING)),
        FormulaColumn("target", extras=(MODIFIER, RATING)),
    ),
    FieldKind.ROLL: (
        FormulaColumn("formula", dice=True, required=True, extras=(MODIFIER,)),
        FormulaColumn("target", extras=(MODIFIER,)),
    ),
    FieldKind.ATTACK: (
        FormulaColumn("formula", dice=True, extras=(MODIFIER,)),
        FormulaColumn("target"),
        FormulaColumn("damage", dice=True, required=True),
    ),
}


def names_in(text: str) -> set[str]:
    """The `@names` in a formula, as keys that ignore letter case, accents and spaces."""
    return {key_of(found[1] or found[2] or "") for found in REFERENCE.finditer(text.partition("#")[0])}


def names_of(field: Field) -> list[str]:
    """What a formula may call the field."""
    if field.kind is FieldKind.TRACK:
        return [field.name, field.maximum_name]
    return [field.name] if field.kind.is_figure else []


def users_of(field: Field, rows: Iterable[Field]) -> list[Field]:
    """The fields whose formulas refer to this one."""
    keys = set(map(key_of, names_of(field)))
    return [
        row for row in rows if any(keys & names_in(getattr(row, at.column)) for at in FORMULA_COLUMNS.get(row.kind, ()))
    ]


def can_be_named(name: str) -> bool:
    return bool(key_of(name)) and not UNSAYABLE.search(name)


def reference_to(name: str) -> str:
    return write(SheetValue(name))


def renamed(text: str, names: Mapping[str, str]) -> str:
    """`names` holds each new name under the key of the old."""

    def replace(found: re.Match[str]) -> str:
        name = names.get(key_of(found[1] or found[2] or ""))
        if name is None:
            return found[0]
        # Without its braces, @{Wits}d6 would name "Witsd6".
        return f"@{{{name}}}" if text[found.end() :][:1].isalnum() else reference_to(name)

    return REFERENCE.sub(replace, text)


def is_rolled(text: str) -> bool:
    return bool(text) and has_dice(parse(text).root)


def work_out(text: str, values: Mapping[str, int]) -> int:
    if is_rolled(text):
        raise DiceError("This cannot hold dice.")
    return roll(text, Scripted(), _needed(text, values)).total


def stretched(field: Field) -> Field:
    """Widens a number's range to hold every value that it can start at. Other fields are unchanged."""
    if field.kind is not FieldKind.NUMBER or field.low > field.high or not (starts := _starts(field.formula)):
        return field
    low, high = max(min(field.low, *starts), -LARGEST), min(max(field.high, *starts), LARGEST)
    return field.model_copy(update={"low": low, "high": high})


@lru_cache(maxsize=1024)
def _starts(text: str) -> tuple[int, ...]:
    """The least and the most, if they can be known. Dice that can go on for ever are followed only while likely."""
    try:
        if not is_rolled(text):
            return (work_out(text, {}),) if text else ()
    except DiceError:
        return ()
    if (odds := quick_odds(text)) is None:
        return ()
    totals = [total for total, chance in odds.chances.items() if chance >= RARE or not odds.open_ended]
    return (min(totals), max(totals)) if totals else ()


def filled_in(text: str, values: Mapping[str, int]) -> str:
    """The roll with figures in place of its names: 1d20+3[Might]."""
    filled = write(prepare(text, _needed(text, values)).root)
    return filled if len(filled) < LONGEST_LABELLED else LABEL.sub("", filled)


def _needed(text: str, values: Mapping[str, int]) -> Mapping[str, int]:
    """Only the values that the text names, if all are spelt exactly. That saves searching the whole sheet."""
    names = [node.name for node in walk(parse(text).root) if isinstance(node, SheetValue)]
    return {name: values[name] for name in names} if all(name in values for name in names) else values


def working_order(rows: Iterable[Field]) -> list[Field]:
    """Derived values and tracks, each after those that it refers to. A loop raises `CycleError`, holding fields."""
    worked = [row for row in rows if row.kind in (FieldKind.TRACK, FieldKind.DERIVED)]
    named = {key_of(name): row for row in worked for name in names_of(row)}
    needs = {row: [named[key] for key in sorted(names_in(row.formula)) if key in named] for row in worked}
    return list(TopologicalSorter(needs).static_order())
