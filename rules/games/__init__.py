"""The registry. A game is a folder here whose `game` module holds `GAME`."""

from functools import cache
from importlib import import_module
from typing import Any

from rules.game import Game
from rules.refusal import Refusal

SLUGS: tuple[str, ...] = ("bughunters", "underworld", "underground", "twurps", "freeform")


@cache
def games() -> dict[str, Game[Any]]:
    return {slug: import_module(f"{__name__}.{slug}.game").GAME for slug in SLUGS}


def game_named(slug: str) -> Game[Any]:
    if slug not in games():
        raise Refusal(f"There is no game “{slug}”. Choose from {', '.join(games())}.")
    return games()[slug]
