"""Rolls that are probably mistakes, whether they parse or not, and the corrections to offer."""

import re

from lark import Token

from rules.dice.errors import DiceError
from rules.dice.notation import write
from rules.dice.spellings import span
from rules.dice.syntax import Action, Number, Term
from rules.dice.typed import Typed

# At a table these mean a die for each digit. A die with 66 sides is written 1d66.
BY_DIGITS = {"d66": "1d6*10+1d6", "d666": "1d6*100+1d6*10+1d6"}
FACES = re.compile(r"\[ *(-?[0-9]{1,6}) *[-,] *(-?[0-9]{1,6}) *\]|\[[-0-9, ]+\]")
THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9d]))")
SPACED_COUNT = re.compile(r"(?:\b|(?<=[0-9]))(?:k|[kdp][hl]|r[or]|xo)$")
CRITICAL_MARKS = re.compile(r"(?:c[sf][<>=]*[0-9]*)+(?![a-z])")
TARGET = re.compile(r"(==|[<>]=?|[=≤≥]|!=) *(-?[0-9]+)$")


def refuse_doubtful_term(term: Term, die: Token, typed: Typed, *, counted: bool) -> None:
    start, end = span(die)
    if not counted and die in BY_DIGITS:
        digits = BY_DIGITS[die] if die == typed.roll.strip() else f"({BY_DIGITS[die]})"
        message = f"“{die}” has two meanings: a d6 for each digit in books, or one die with {die[1:]} sides."
        raise DiceError(message, start, typed.respelt(start, end, digits, f"1{die}"))
    if die == "d" and (faces := FACES.match(typed.roll, end)):
        low, high = (int(faces[1]), int(faces[2])) if faces[1] else (0, 0)
        count, offers = typed.roll[:start].strip(), tuple[str, ...]()
        if low < high and count.isdecimal() and faces.end() == len(typed.roll):
            offers = typed.respelt(start, faces.end(), f"d{high - low + 1}{int(count) * (low - 1):+}")
        raise DiceError(
            "A die cannot list its faces. Give its sides and add to it, as in 1d3+2 for 3 to 5.", end, offers
        )
    _refuse_target_out_of_reach(term, typed)


def _refuse_target_out_of_reach(term: Term, typed: Typed) -> None:
    """No d6 shows 8, so 2d6>=8 is Avrae's test of the total."""
    if [each.action for each in term.modifiers] != [Action.SUCCESS] or not isinstance(term.count, Number):
        return
    target, top = term.modifiers[0].condition[0], term.die.faces[-1]
    if target.sign != "<>" and top < target.number <= top * term.count.value:
        dice = f"{write(term.count)}{term.die}"
        test = _total_test(dice, target.sign, target.number)
        offers = (typed.commented(dice), typed.commented(test)) if re.fullmatch(r" *\d+d[^-+*/,]*", typed.roll) else ()
        message = f"A target counts dice one by one, and no {term.die} shows {target.number}. {test} tests the total."
        raise DiceError(message, term.modifiers[0].at, offers)


def mended(typed: Typed, at: int) -> tuple[str, ...]:
    """Corrected rolls to offer for a text that fails to parse at this place."""
    before = typed.roll[:at].rstrip()
    if THOUSANDS.match(typed.roll, at):
        return (THOUSANDS.sub("", typed.text),)
    if SPACED_COUNT.search(before) and typed.roll[at].isdigit():
        return typed.respelt(len(before), at, "")
    if marks := CRITICAL_MARKS.match(typed.roll, at):
        return typed.respelt(at, marks.end(), "")
    if target := TARGET.match(typed.roll, at):
        sign = {"==": "=", "!=": "<>"}.get(target[1], target[1])
        return (typed.commented(_total_test(typed.text[:at], sign, int(target[2]))), typed.commented(typed.text[:at]))
    if word := re.search(r"(?<=[0-9])[a-z]{4,}$", typed.roll):
        return typed.respelt(word.start(), word.start(), " # ") if word.start() <= at else ()
    return tuple(typed.marked_at(phrase.start) for phrase in typed.phrases[:1] if phrase.start < at)


def _total_test(roll: str, sign: str, number: int) -> str:
    """A group of one counts among its dice if it has several, so those get a second member that always fails."""
    if len(re.findall(r"\b1?d\d", roll.lower())) == roll.lower().count("d") == 1:
        return f"{{{roll}}}{sign}{number}"
    fails = number + {"<=": 1, "<": 1, "≤": 1, "<>": 0}.get(sign, -1 if number <= 0 else -number)
    return f"{{{roll},{fails}}}{sign}{number}"
