"""The three kinds of turn order."""

from abc import ABC, abstractmethod

from rules.combat import Order
from rules.combat.turns.state import Combatant, Turns, units


class Policy(ABC):
    @abstractmethod
    def reset(self, turns: Turns) -> None:
        """Forgets whatever lasts only a round."""

    @abstractmethod
    def hand_over(self, turns: Turns) -> None:
        """Gives the turn to one of those waiting, or to a side to choose."""

    @abstractmethod
    def hidden_first(self, turns: Turns, lurking: list[Combatant]) -> list[Combatant]:
        """The hidden combatants whose turns come before the next visible one's."""


class Fixed(Policy):
    def reset(self, turns: Turns) -> None:
        pass

    def hand_over(self, turns: Turns) -> None:
        turns.acting = [each.id for each in units(turns.waiting)[0]]

    def hidden_first(self, turns: Turns, lurking: list[Combatant]) -> list[Combatant]:
        following = turns.waiting[0]
        ahead = turns.combatants[: turns.combatants.index(following)]
        return [each for each in lurking if each in ahead or following.delayed]


class Fresh(Fixed):
    def reset(self, turns: Turns) -> None:
        for each in turns.combatants:
            each.initiative = None


class Alternating(Policy):
    def reset(self, turns: Turns) -> None:
        turns.side = ""

    def hand_over(self, turns: Turns) -> None:
        sides = list(dict.fromkeys(each.side for each in turns.visible))
        start = sides.index(turns.side) + 1 if turns.side in sides else 0
        ready = {each.side for each in turns.waiting}
        turns.side = next(side for side in sides[start:] + sides[:start] if side in ready)
        if len(choices := units(turns.choosers)) == 1:
            turns.acting = [each.id for each in choices[0]]

    def hidden_first(self, turns: Turns, lurking: list[Combatant]) -> list[Combatant]:
        answering = units(each for each in lurking if turns.side not in ("", each.side))
        return answering[0] if answering else []


POLICIES: dict[Order, Policy] = {Order.FRESH: Fresh(), Order.FIXED: Fixed(), Order.SIDES: Alternating()}
