from typing import Any

from rules.dice import Dice
from rules.game import Created
from rules.procedures import Record, autopilot, replay
from rules.refusal import Refusal
from rules.rulebook import Rulebook

MOST_ATTEMPTS = 200


def generate(book: Rulebook, dice: Dice) -> Created[Any]:
    """A finished character with every choice made for it, starting again after any that is lost."""
    for _ in range(MOST_ATTEMPTS):
        result = replay(book.game.create(book), Record(), autopilot(dice)).result
        if isinstance(result, Created):
            return result
    raise Refusal(f"None of {MOST_ATTEMPTS} characters survived creation with these tables.")
