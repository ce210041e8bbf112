"""Everything that a character can attack with: weapons, claws and fists."""

from dataclasses import dataclass

from rules.clock import counted
from rules.games.bughunters.areas import HAND_TO_HAND, held
from rules.games.bughunters.data import STRIKES, WEAPONS
from rules.games.bughunters.rows import Strike, Weapon
from rules.games.bughunters.sheet import Trooper
from rules.refusal import Refusal
from rules.rulebook import Rulebook
from rules.sheets import Item


@dataclass(frozen=True)
class Arm:
    id: str
    name: str
    weapon: Weapon
    item: Item | None = None  # fists and feet are not gear

    @property
    def rounds(self) -> int:
        return (self.item.charges or 0) if self.item else 0

    @property
    def supply(self) -> str:
        if not self.weapon.magazine:
            return ""
        return ", ".join(filter(None, (counted(self.rounds, "round"), self.weapon.load)))


def arms(book: Rulebook, sheet: Trooper) -> list[Arm]:
    weapons = [Arm(item.id, item.name, row, item) for item, row in sheet.carried(WEAPONS)]
    natural = [Arm(item.id, item.name, _as_weapon(row), item) for item, row in sheet.carried(STRIKES)]
    return weapons + (natural or _unarmed(book, sheet))


def arm_named(book: Rulebook, sheet: Trooper, arm_id: str) -> Arm:
    for arm in arms(book, sheet):
        if arm.id == arm_id:
            return arm
    raise Refusal("That weapon is no longer on the sheet.")


def _unarmed(book: Rulebook, sheet: Trooper) -> list[Arm]:
    known = [row for row in book[STRIKES] if row.human and (row.area == HAND_TO_HAND or held(book, sheet, row.area))]
    return [Arm(row.id, row.name, _as_weapon(row)) for row in known]


def _as_weapon(strike: Strike) -> Weapon:
    return Weapon.model_validate(strike.model_dump(exclude={"human"}))
