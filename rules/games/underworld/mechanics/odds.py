"""Cached, since every request to the wizard replays a whole career's throws."""

from fractions import Fraction
from functools import lru_cache

from rules.dice import odds


@lru_cache(maxsize=512)
def at_least(dice: str, total: int) -> Fraction:
    return odds(dice).at_least(total)
