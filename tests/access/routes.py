"""How a route's access is stated. Each `tests/access/*_routes.py` holds a `ROUTES` list of these."""

from collections.abc import Callable
from dataclasses import dataclass

GM, OWNER, PLAYER, SPECTATOR, OUTSIDER, SIGNED_OUT = PEOPLE = (
    "gm",
    "owner",
    "other_player",
    "spectator",
    "outsider",
    "signed_out",
)

ANYONE = frozenset(PEOPLE)
SIGNED_IN = ANYONE - {SIGNED_OUT}
MEMBERS = SIGNED_IN - {OUTSIDER}
PLAYERS = MEMBERS - {SPECTATOR}
OWNER_AND_GM = frozenset({GM, OWNER})
GMS = frozenset({GM})
NOBODY = frozenset()  # of the cast, in which no one administers the site


@dataclass(frozen=True)
class Route:
    name: str
    allowed: frozenset
    method: str = "GET"
    # Given the cast (`campaign`, `gm`, `owner`, `other_player`, `spectator`, and the owner's `character`), each makes
    # whatever the request needs, and returns the address's parameters besides `slug`, or the form's data.
    parameters: Callable = lambda cast: {}
    data: Callable = lambda cast: {}
