"""Who fights, as they stand when a rehearsal begins. It is plain data, so that a job can be given it."""

from typing import Any

from pydantic import BaseModel

from rules.geometry import Grid, Point
from rules.refusal import Refusal

MOST_FIGHTERS = 60


class Fighter(BaseModel, frozen=True):
    id: str
    name: str
    side: str
    sheet: dict[str, Any]  # as stored
    secrets: dict[str, Any] = {}
    group: str = ""  # those who share one act together
    kind: str = ""  # the name that an extra shares with its like. Someone without one cannot be copied
    at: Point | None = None
    span: float = 1  # of the token, in cells


class Cast(BaseModel, frozen=True):
    fighters: tuple[Fighter, ...]
    party: str  # the side whose chances are wanted
    grid: Grid | None = None  # of the map, if there is one
    now: int = 0
    clock_start: int = 0  # No fight is long enough for the calendar to matter, though it may pass midnight.

    @property
    def friends(self) -> list[Fighter]:
        return [each for each in self.fighters if each.side == self.party]

    @property
    def foes(self) -> list[Fighter]:
        return [each for each in self.fighters if each.side != self.party]

    def require_playable(self) -> None:
        if not self.friends:
            raise Refusal("Nobody is on the party’s side. Add the party to the fight first.")
        if not self.foes:
            raise Refusal("There is nobody to fight. Add some opponents first.")
        if len(self.fighters) > MOST_FIGHTERS:
            raise Refusal(f"A rehearsal takes at most {MOST_FIGHTERS} combatants, and this has {len(self.fighters)}.")
