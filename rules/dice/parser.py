"""From typed text to a tree, or to an error that points at the place."""

import re
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken
from lark.exceptions import VisitError

from rules.dice.errors import DiceError
from rules.dice.likely_mistakes import mended, refuse_doubtful_term
from rules.dice.limits import MAX_DIGITS, MAX_SIDES
from rules.dice.notation import write
from rules.dice.rephrasing import with_phrases
from rules.dice.sources import Die
from rules.dice.spellings import read_modifiers, span
from rules.dice.syntax import (
    ONE,
    Brackets,
    Call,
    Chain,
    Expression,
    Group,
    Labelled,
    Negative,
    Node,
    Number,
    SheetValue,
    Step,
    Term,
)
from rules.dice.typed import Typed, read

FOOTNOTE = re.compile(r"\( *[0-9]+ *\)")
WHOLE_NUMBER = re.compile(r" *([0-9]+)(?![0-9.])")
SUSPECT = re.compile(r"[^\W\d_]+|[0-9]+|.")


@lru_cache(maxsize=2048)
def parse(text: str) -> Expression:
    try:
        return _parse(text)
    except DiceError as error:
        error.offers = tuple(dict.fromkeys(_tidy(offer) for offer in error.offers))
        raise


def _parse(text: str) -> Expression:
    typed = read(text)
    try:
        root = _Builder(typed).transform(_recognise(typed))
    except UnexpectedInput as error:
        raise _explain(error, typed) from None
    except VisitError as error:
        raise error.orig_exc from None
    return Expression(with_phrases(root, typed), typed.comment)


def _tidy(offer: str) -> str:
    try:
        expression = _parse(offer)
    except DiceError:
        # The text has a second fault, which is explained once this one is settled.
        return offer.strip()
    return write(expression.root) + (f" # {expression.comment}" if expression.comment else "")


@cache
def _grammar() -> Lark:
    return Lark.open("grammar.lark", rel_to=__file__, parser="lalr")


def _recognise(typed: Typed) -> Any:
    parser: Any = _grammar().parse_interactive(typed.roll)
    die = None
    for token in parser.iter_parse():
        if token.type == "CROSS" and die:
            _refuse_doubtful_cross(token, die, typed)
        if token.type != "MODIFIER":
            die = _read_die(token) if token.type == "DIE" else None
    return parser.feed_eof()


def _refuse_doubtful_cross(token: Token, die: Die, typed: Typed) -> None:
    start, end = span(token)
    number = WHOLE_NUMBER.match(typed.roll, end)
    if number and int(number[1]) <= die.faces[-1] and typed.roll[start - 1 : end + 1] != " x ":
        face = number[1]
        raise DiceError(
            f"“x{face}” has two meanings: times {face} in books, explode on {face} in Foundry.",
            start,
            typed.respelt(start, number.end(), f"*{face}", f"!{face}"),
        )


def _read_die(token: Token) -> Die:
    size = token[1:].strip()
    if size == "f":
        return Die(3, fate=True)
    sides = 100 if size == "%" else int(size or 6)
    if sides < 1:
        raise DiceError("A die needs at least one side.", span(token)[0])
    if sides > MAX_SIDES:
        raise DiceError(f"A die can have at most {MAX_SIDES:,} sides.", span(token)[0])
    return Die(sides)


def _explain(error: UnexpectedInput, typed: Typed) -> DiceError:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        if typed.roll[-1] in "+-*/,({" or typed.roll.endswith("times"):
            return DiceError("The roll stops too soon: a number or some dice must come next.", len(typed.roll))
        return DiceError("A bracket is still open.", len(typed.roll))
    at = error.pos_in_stream or 0
    before, rest = typed.roll[:at].rstrip(), typed.roll[at:]
    after_value = before[-1:].isalnum() or before.endswith((")", "}", "]", "%", "!"))
    if after_value and (mark := FOOTNOTE.match(rest)):
        message = f"“{mark[0]}” looks like a footnote mark. See the table's note: it may call for a multiplier."
        return DiceError(message, at, typed.respelt(at, at + mark.end(), "", "*1d3"))
    if after_value and rest[0] in "0123456789({@":
        return DiceError("Two values need an operator, such as +, between them.", at, mended(typed, at))
    suspect = typed.text[at : at + len(SUSPECT.findall(rest)[0])]
    return DiceError(f"“{suspect}” makes no sense here. {_hint(before, rest)}".strip(), at, mended(typed, at))


def _hint(before: str, rest: str) -> str:
    if not before:
        return "Type a roll such as 2d6+1."
    if rest[0] in "<>=":
        return "To count successes, put a target straight after the dice: 5d10>=7, or {1d20+5}>=15 for a total."
    if rest[0] in "[]":
        return "A label needs both its brackets, and follows what it names: 1d6[fire]."
    if rest[0].isalpha() and before.endswith(")"):
        return "To keep or drop among several dice, use braces: {2d6+1d8}kh2."
    return "A comment goes after a space or a #." if rest[0].isalpha() else ""


class _Builder(Transformer[Token, Node]):
    """One method for each rule of the grammar."""

    def __init__(self, typed: Typed) -> None:
        super().__init__(visit_tokens=False)
        self.typed = typed

    def chain(self, items: list[Any]) -> Node:
        pairs = zip(items[1::2], items[2::2], strict=True)
        steps = (Step("*" if sign in ("x", "times") else str(sign), operand, span(sign)[0]) for sign, operand in pairs)
        return Chain(items[0], tuple(steps))

    def signed(self, items: list[Any]) -> Node:
        inner: Node = items[-1]
        return Negative(inner) if items[:-1].count("-") % 2 else inner

    def labelled(self, items: list[Any]) -> Node:
        labels = (self.typed.words(start + 1, end - 1) for start, end in map(span, items[1:]))
        label = ", ".join(filter(None, labels))
        inner: Node = items[0]
        return Labelled(inner, label) if label else inner

    def number(self, items: list[Token]) -> Node:
        if len(items[0].replace(".", "")) > MAX_DIGITS:
            raise DiceError(f"A number can have at most {MAX_DIGITS} digits.", span(items[0])[0])
        return Number(Decimal(items[0]))

    def sheet_value(self, items: list[Token]) -> Node:
        start, end = span(items[0])
        braced = items[0].endswith("}")
        name = self.typed.words(start + 1 + braced, end - braced)
        if not any(map(str.isalnum, name)):
            raise DiceError("Name a value from the sheet, as in @strength or @{Small Arms}.", start)
        return SheetValue(name, start)

    def brackets(self, items: list[Node]) -> Node:
        return Brackets(items[0])

    def term(self, items: list[Any]) -> Node:
        count, token, *modifiers = items
        die, at = _read_die(token), span(token)[0]
        if count is None and token == "d":
            raise DiceError("That is not a roll. Say how many dice or how many sides, as in 2D or d20.", at)
        count = count or ONE
        size = int(count.value) if isinstance(count, Number) else None
        term = Term(count, die, read_modifiers(modifiers, die, size, self.typed), at)
        refuse_doubtful_term(term, token, self.typed, counted=items[0] is not None)
        return term

    def members(self, items: list[Node]) -> tuple[Node, ...]:
        return tuple(items)

    def group(self, items: list[Any]) -> Node:
        return Group(items[0], read_modifiers(items[1:], None, len(items[0]) if items[0][1:] else None, self.typed))

    def call(self, items: list[Any]) -> Node:
        function, arguments = items
        if function in ("min", "max") and len(arguments) < 2:
            raise DiceError(f"{function} needs two values or more, as in {function}(1, 1d4-2).", span(function)[0])
        if function not in ("min", "max") and len(arguments) > 1:
            raise DiceError(f"{function} takes one value.", span(function)[0])
        return Call(str(function), arguments)
