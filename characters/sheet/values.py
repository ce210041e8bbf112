"""Stored values as people type and read them."""

import re

from pydantic import JsonValue

from characters.sheet.shapes import Holds, Shape
from rules.money import Currency
from rules.refusal import Refusal
from rules.text.words import whole_number

# Control characters: users cannot see them to remove them, and Postgres cannot store NUL.
INVISIBLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")


def read(shape: Shape, typed: str, currency: Currency) -> JsonValue:
    text = _tidied(typed)
    if shape.optional and not text and shape.holds is not Holds.FLAG:
        return None
    match shape.holds:
        case Holds.FLAG:
            return bool(text)
        case Holds.CHOICE:
            return _choice(shape, text)
        case Holds.MONEY:
            return _in_range(shape, currency.read(text), currency)
        case Holds.NUMBER:
            return _in_range(shape, _whole_number(text), currency)
    return read_text(shape, text)


def read_text(shape: Shape, typed: str) -> str:
    text = _tidied(typed)
    if shape.holds is Holds.LINE:
        text = re.sub(r"[\n\t]+", " ", text)
    if len(text) < shape.least:
        raise Refusal(f"Write at least {shape.least} characters." if text else f"{shape.title} cannot be empty.")
    if len(text) > shape.most:
        raise Refusal(f"That is {len(text):,} characters long: the limit is {shape.most:,}.")
    return text


def as_typed(shape: Shape, value: JsonValue, currency: Currency) -> str:
    """What a field holds for the value. Reading it gives the value back."""
    if value is None or value is False:
        return ""
    if shape.holds is Holds.MONEY and isinstance(value, int):
        return currency.show(value)
    return "on" if value is True else str(value)


def in_words(shape: Shape, value: JsonValue, currency: Currency) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, list):
        return ", ".join(in_words(shape, each, currency) for each in value)
    if isinstance(value, dict):
        return _described(shape, value, currency)
    return next((label for choice, label in shape.choices if choice == value), as_typed(shape, value, currency))


def _tidied(typed: str) -> str:
    return INVISIBLE.sub("", re.sub(r"\r\n?", "\n", typed)).strip()


def _described(shape: Shape, facts: dict[str, JsonValue], currency: Currency) -> str:
    if "name" in facts:
        return str(facts["name"])
    return "; ".join(f"{name.replace('_', ' ')} {in_words(shape, fact, currency)}" for name, fact in facts.items())


def _choice(shape: Shape, text: str) -> JsonValue:
    for choice, _ in shape.choices:
        if str(choice) == text:
            return choice
    raise Refusal(f"Choose from {', '.join(label for _, label in shape.choices)}.")


def _whole_number(text: str) -> int:
    if (number := whole_number(text)) is None:
        raise Refusal("Write a whole number.")
    return number


def _in_range(shape: Shape, number: int, currency: Currency) -> int:
    if not shape.least <= number <= shape.most:
        show = currency.show if shape.holds is Holds.MONEY else "{:,}".format
        raise Refusal(f"Write a number from {show(shape.least)} to {show(shape.most)}.")
    return number
