"""Weapons in a character's hands, and reloading them."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules import dice
from rules.inputs import Values
from rules.moves import Move, Outcome, S, Situation, Use
from rules.procedures import Procedure
from rules.refusal import Refusal
from rules.sheets import Item, Sheet
from rules.tables import NamedRow, TableFile

W = TypeVar("W", bound=NamedRow)


@dataclass(frozen=True)
class Arm(Generic[W]):
    """Something to attack with, and its row in the game's table of weapons."""

    id: str
    name: str
    weapon: W
    item: Item | None = None  # fists and feet are not gear

    @property
    def rounds(self) -> int:
        return (self.item.charges or 0) if self.item else 0


def carried_arms(sheet: Sheet, table: TableFile[W]) -> list[Arm[W]]:
    return [Arm(item.id, item.name, weapon, item) for item, weapon in sheet.carried(table)]


def arm_among(arms: Iterable[Arm[W]], arm_id: str, gone: str = "That weapon is no longer on the sheet.") -> Arm[W]:
    if arm := next((arm for arm in arms if arm.id == arm_id), None):
        return arm
    raise Refusal(gone)


def typed_damage(values: Values) -> str:
    """The dice that a GM typed as a sketched opponent's `damage`."""
    damage = values.text("damage").strip()
    try:
        dice.validate(damage)
    except dice.DiceError as error:
        raise Refusal(error.with_offers, field="damage") from error
    return damage


class Reload(Move[S]):
    """An action without dice. Each game says which weapons it is offered for, and what it costs."""

    slug = "reload"
    title = "Reload"
    use = Use.ACTION

    @abstractmethod
    def reload(self, situation: Situation[S]) -> Outcome: ...

    def play(self, situation: Situation[S]) -> Procedure[Outcome]:
        yield from ()
        return self.reload(situation)
