"""Putting a character's figures in place of @names."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from difflib import get_close_matches

from rules.dice.errors import DiceError
from rules.dice.syntax import Brackets, Labelled, Negative, Node, Number, SheetValue, Term, rewrite, walk
from rules.text.words import normalized


def fill_in(root: Node, values: Mapping[str, int]) -> Node:
    """Each name becomes its figure, labelled with the name, so that the roll stands without the sheet."""
    if not any(isinstance(node, SheetValue) for node in walk(root)):
        return root
    names = {key_of(name): name for name in values}

    def figure(wanted: SheetValue) -> Node:
        name = wanted.name if wanted.name in values else names.get(key_of(wanted.name))
        if name is None:
            raise _unknown(wanted, names)
        number = Number(Decimal(abs(values[name])))
        return number if values[name] >= 0 else Brackets(Negative(number))

    def change(node: Node) -> Node | None:
        match node:
            case SheetValue(name):
                return Labelled(figure(node), name)
            case Labelled(SheetValue(name) as wanted, label):
                return Labelled(figure(wanted), f"{name}, {label}")
            case Term(SheetValue() as wanted):
                return replace(node, count=figure(wanted))
        return None

    return rewrite(root, change)


def key_of(name: str) -> str:
    return "".join(filter(str.isalnum, normalized("NFKD", name).casefold()))


def _unknown(wanted: SheetValue, names: Mapping[str, str]) -> DiceError:
    if not names:
        return DiceError(f"“{wanted.name}” is unknown: there is no character sheet to read it from.", wanted.at)
    guess = "".join(f" Did you mean @{{{names[key]}}}?" for key in get_close_matches(key_of(wanted.name), names, n=1))
    return DiceError(f"There is no “{wanted.name}” on the sheet.{guess}", wanted.at)
