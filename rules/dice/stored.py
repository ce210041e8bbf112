"""Opening stored rolls whose spelling would be refused as ambiguous if it were typed now."""

import re

from rules.dice.errors import DiceError
from rules.dice.parser import parse

MOST_DOUBTS = 6
BEFORE_A_WORD = re.compile(r"(?<=[\w)\]}!%]) +(?=\(?[^\W\d])")


def settled(text: str) -> str:
    """Its most literal reading, which is always the last offer: `1d8 # cold + 3` for `1d8 cold + 3`."""
    for _ in range(MOST_DOUBTS):
        if not (error := _fault(text)):
            break
        if not error.offers:
            commented = (f"{text[: gap.start()]} # {text[gap.end() :]}" for gap in BEFORE_A_WORD.finditer(text))
            return next((each for each in reversed(list(commented)) if not _fault(each)), text)
        text = error.offers[-1]
    return text


def _fault(text: str) -> DiceError | None:
    try:
        parse(text)
    except DiceError as error:
        return error
    return None
