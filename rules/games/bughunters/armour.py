"""What worn armour does."""

from enum import StrEnum

from rules.games.bughunters.data import ARMOUR
from rules.games.bughunters.rows import Against, Armour, Weapon
from rules.games.bughunters.sheet import Trooper


class Threat(StrEnum):
    CLOSE = "close"
    RANGED = "ranged"
    LASER = "laser"

    @classmethod
    def of(cls, weapon: Weapon) -> "Threat":
        if weapon.laser:
            return cls.LASER
        return cls.RANGED if weapon.ranged else cls.CLOSE


STOPS = {
    Against.EVERYTHING: set(Threat),
    Against.RANGED: {Threat.RANGED, Threat.LASER},
    Against.LASERS: {Threat.LASER},
}


def worn(sheet: Trooper) -> list[Armour]:
    return [row for item, row in sheet.carried(ARMOUR) if item.equipped]


def protection(sheet: Trooper, threat: Threat) -> int:
    return max([sheet.hide, *(row.protection for row in worn(sheet) if threat in STOPS[row.against])])


def to_be_hit(sheet: Trooper, threat: Threat) -> int:
    return min((row.to_be_hit for row in worn(sheet) if threat in STOPS[row.against]), default=0)


def initiative_penalty(sheet: Trooper) -> int:
    return sum(row.initiative for row in worn(sheet))
