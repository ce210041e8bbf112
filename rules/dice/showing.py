"""Formulas tidied for readers who do not know the notation."""

from functools import lru_cache
from typing import NamedTuple

from rules.dice.checks import check
from rules.dice.errors import DiceError
from rules.dice.notation import write
from rules.dice.parser import parse
from rules.dice.simplifying import simplify
from rules.dice.syntax import Action


class Spelt(NamedTuple):
    dice: str
    remark: str

    def __str__(self) -> str:
        return f"{self.dice} ({self.remark})" if self.remark else self.dice


@lru_cache(maxsize=1024)
def simplified(text: str) -> str:
    """As it was written, unless there is something to gain: a book's 2D+1 stays so, and so does what is no roll."""
    try:
        check((expression := parse(text)).root)
    except DiceError:
        return text
    if (simpler := write(simplify(expression.root))) == write(expression.root):
        return text
    return f"{simpler} # {expression.comment}" if expression.comment else simpler


def for_reading(notation: str) -> Spelt:
    """A game's roll, for those who may not know `daro`."""
    remark = "doubles roll on" if Action.DOUBLES in notation else ""
    return Spelt(simplified(notation).replace(Action.DOUBLES, ""), remark)
