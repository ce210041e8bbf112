"""The derived values that the sheet and the wizard's card draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from rules.combat.arms import Arm
from rules.games.underworld.data import CREDITS
from rules.games.underworld.mechanics.equipment import arms, is_armed, loaded, protection
from rules.games.underworld.mechanics.rolls import CHARACTERISTIC_DIVISOR
from rules.games.underworld.mechanics.skills import skill_row
from rules.games.underworld.mechanics.wounds import current
from rules.games.underworld.rows.play import Weapon
from rules.games.underworld.sheet import Skill, UnderworldSheet, Year
from rules.games.underworld.vocabulary import Characteristic, Organisation
from rules.rulebook import Rulebook
from rules.sheets import find


@dataclass(frozen=True)
class Score:
    characteristic: Characteristic
    full: int
    now: int

    @property
    def digit(self) -> str:
        return f"{self.full:X}"

    @property
    def modifier(self) -> int:
        return self.now // CHARACTERISTIC_DIVISOR


@dataclass(frozen=True)
class ArmLine:
    arm: Arm[Weapon]
    skill: str  # "Handgun-2", "Rifleman (unskilled)"

    @property
    def loaded(self) -> int | None:
        return loaded(self.arm)

    @property
    def ranges(self) -> str:
        return " / ".join(map(str, self.arm.weapon.bands.values()))


@dataclass(frozen=True)
class Chapter:
    term: int  # 0 outside the terms
    years: Sequence[Year]


@dataclass(frozen=True)
class Layout:
    role: str
    money: str
    protection: int
    armed: bool
    scores: Sequence[Score]
    skills: Sequence[Skill]
    arms: Sequence[ArmLine]
    chapters: Sequence[Chapter]


def lay_out(book: Rulebook, sheet: UnderworldSheet) -> Layout:
    now = current(sheet)
    return Layout(
        role=role(sheet),
        money=CREDITS.show(sheet.money),
        protection=protection(sheet),
        armed=is_armed(sheet),
        scores=[Score(each, sheet.characteristics[each], now[each]) for each in Characteristic],
        skills=sorted(sheet.skills, key=lambda skill: skill.name),
        arms=[ArmLine(arm, _skill_with(book, sheet, arm)) for arm in arms(book, sheet)],
        chapters=[Chapter(term, list(years)) for term, years in groupby(sheet.career, lambda year: year.term)],
    )


def _skill_with(book: Rulebook, sheet: UnderworldSheet, arm: Arm[Weapon]) -> str:
    skill = find(sheet.skills, arm.weapon.skill)
    return str(skill) if skill else f"{skill_row(book, arm.weapon.skill).name} (unskilled)"


def role(sheet: UnderworldSheet) -> str:
    if sheet.organisation is Organisation.INDEPENDENT:
        return "Independent operator"
    return " ".join(filter(None, [sheet.organisation and sheet.organisation.label, sheet.rank])) or "Unaffiliated"
