"""The tables that a trial asks for, and what it is told of them."""

from dataclasses import dataclass

from benchmarks.live.seating import Table

USUAL_COMBATANTS = 10
WEAPON = "assault-rifle"


@dataclass(frozen=True)
class Order:
    """A GM and five players, in a live session, with a fight running and its scene showing."""

    combatants: int = USUAL_COMBATANTS
    tokens: int = USUAL_COMBATANTS  # Any beyond the combatants are of player characters who are not in the fight.
    turns_left: int = 0  # in the first round, or 0 for all of them
    furnished: bool = True  # with a full log and a wiki


@dataclass(frozen=True)
class FightTable(Table):
    party: list[str]  # the characters of the seats after the GM's
    fight: str
    scene: str
    wiki_page: str

    @property
    def address(self) -> str:
        return f"/c/{self.slug}/table/"
