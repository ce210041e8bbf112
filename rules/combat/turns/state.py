"""The order of a fight, and what can be read from it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import Self

from pydantic import BaseModel

from rules.combat import Order
from rules.refusal import Refusal


class Phase(StrEnum):
    MUSTER = "muster"  # before the first round
    OPENING = "opening"  # the top of a round, while initiative is settled
    TURNS = "turns"


class Combatant(BaseModel):
    id: str
    side: str
    group: str = ""  # those who share one act together
    initiative: tuple[int, ...] | None = None
    hidden: bool = False
    fallen: bool = False  # out of the order, unless brought back
    down: bool = False  # out of action, and so passed over
    done: bool = False  # for this round
    delayed: bool = False
    due: bool = False  # hidden, and its turn has come

    @property
    def band(self) -> str:
        return self.group or self.id

    @property
    def able(self) -> bool:
        return not (self.fallen or self.down)


Unit = list[Combatant]


def units(combatants: Iterable[Combatant]) -> list[Unit]:
    """Those who take one turn together, in order."""
    found: dict[tuple[str, bool], Unit] = {}
    for each in combatants:
        found.setdefault((each.band, each.hidden), []).append(each)
    return list(found.values())


class Command(ABC):
    @abstractmethod
    def carry_out(self, turns: "Turns") -> None:
        """Changes `turns` in place. It is a private copy, so a refusal leaves the real state alone."""


class Turns(BaseModel):
    order: Order
    phase: Phase = Phase.MUSTER
    round: int = 0
    serial: int = 0  # counts the turns that players have seen
    combatants: list[Combatant] = []
    acting: list[str] = []  # never hidden
    side: str = ""  # whose go it is, when sides alternate
    held: bool = False  # the GM has ended this turn, but players see it go on until the hidden have acted

    def after(self, command: Command) -> Self:
        changed = self.model_copy(update={"combatants": self._copies(), "acting": list(self.acting)})
        command.carry_out(changed)
        return changed

    def with_down(self, ids: Collection[str]) -> Self:
        """Marks who is out of action. That is read from the sheets, so no command sets it."""
        marked = [each.model_copy(update={"down": each.id in ids}) for each in self.combatants]
        return self.model_copy(update={"combatants": marked})

    def for_players(self) -> Self:
        return self.model_copy(update={"combatants": self.visible, "held": False})

    def _copies(self) -> list[Combatant]:
        return [each.model_copy() for each in self.combatants]

    def find(self, combatant_id: str) -> Combatant | None:
        return next((each for each in self.combatants if each.id == combatant_id), None)

    def get(self, combatant_id: str) -> Combatant:
        if found := self.find(combatant_id):
            return found
        raise Refusal("They are no longer in the fight.")

    def unit_of(self, one: Combatant) -> Unit:
        return [each for each in self.combatants if (each.band, each.hidden) == (one.band, one.hidden)]

    @property
    def visible(self) -> list[Combatant]:
        return [each for each in self.combatants if not each.hidden]

    @property
    def unrolled(self) -> list[Combatant]:
        """Those who need an initiative."""
        if self.order is Order.SIDES or self.phase is Phase.MUSTER:
            return []
        return [each for each in self.combatants if each.initiative is None and not each.fallen]

    @property
    def waiting(self) -> list[Combatant]:
        """The visible combatants who have yet to act this round. Those who delay come last."""
        left = [each for each in self.visible if each.able and not each.done and each.id not in self.acting]
        return [each for each in left if not each.delayed] or left

    @property
    def choosers(self) -> list[Combatant]:
        """Those among whom a side is choosing who goes."""
        return [] if self.acting else [each for each in self.waiting if each.side == self.side]

    @property
    def due(self) -> Unit:
        """The first hidden combatant whose turn has come."""
        return next(iter(units(each for each in self.combatants if each.due)), [])

    def may_act(self, combatant_id: str) -> bool:
        one = self.get(combatant_id)
        return one.id in self.acting or one.due or one in self.choosers

    @property
    def token(self) -> str:
        """Names the turn that players see, so that ending it twice ends it once."""
        return f"{self.round}-{self.serial}"

    @property
    def gm_token(self) -> str:
        return f"{self.token}-{self.due[0].id}" if self.due else self.token
