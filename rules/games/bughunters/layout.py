"""The derived values that the sheet's templates draw."""

from dataclasses import dataclass

from rules.combat.arms import Arm
from rules.games.bughunters.data import ARMOUR
from rules.games.bughunters.mechanics import skills, wounds
from rules.games.bughunters.mechanics.background import branch, social_class
from rules.games.bughunters.mechanics.equipment import (
    Threat,
    arms,
    describe_armour,
    describe_damage,
    describe_range,
    initiative_penalty,
    protection,
)
from rules.games.bughunters.mechanics.rolls import ability
from rules.games.bughunters.rows import Weapon
from rules.games.bughunters.sheet import Area, Trooper
from rules.games.bughunters.vocabulary import Trait
from rules.rulebook import Rulebook
from rules.sheets import Derived, Figure
from rules.text.words import as_term


@dataclass(frozen=True)
class AreaLine:
    id: str  # also the subject of its check
    name: str
    steep: Derived
    tier: str  # of Navigation or Piloting
    note: str  # Law's specialties, the fire modes, "Temporary"


@dataclass(frozen=True)
class TraitBlock:
    id: str  # the sheet's field, and the subject of its check
    label: str
    score: int
    current: Derived
    dazed_at: int
    areas: tuple[AreaLine, ...]


@dataclass(frozen=True)
class WeaponLine:
    id: str  # also the subject of its attack
    name: str
    load: str
    area: str
    steep: int
    damage: str
    attacks: int
    range: str
    rounds: int
    magazine: int  # 0 if it has none
    modes: str  # "Burst 8, Autofire 25"


@dataclass(frozen=True)
class ArmourLine:
    id: str
    name: str
    detail: str
    worn: bool


@dataclass(frozen=True)
class Layout:
    branch: str
    social_class: str
    traits: tuple[TraitBlock, ...]
    weapons: tuple[WeaponLine, ...]
    armour: tuple[ArmourLine, ...]
    protection: tuple[Figure, ...]  # against each kind of attack
    initiative: str
    law_specialties_due: int
    chooses_fire_mode: bool  # whether the sheet's `fire_mode` matters


def lay_out(book: Rulebook, sheet: Trooper) -> Layout:
    penalty = initiative_penalty(sheet)
    return Layout(
        branch=branch(book, sheet),
        social_class=social_class(book, sheet),
        traits=tuple(_trait_block(book, sheet, trait) for trait in Trait),
        weapons=tuple(_weapon_line(book, sheet, arm) for arm in arms(book, sheet)),
        armour=tuple(
            ArmourLine(item.id, item.name, describe_armour(row), item.equipped) for item, row in sheet.carried(ARMOUR)
        ),
        protection=tuple(Figure(threat.capitalize(), str(protection(sheet, threat))) for threat in Threat),
        initiative=f"1D10 {as_term(penalty)}" if penalty else "1D10",
        law_specialties_due=skills.law_specialties_due(book, sheet),
        chooses_fire_mode=len(skills.fire_modes(book, sheet)) == 1,
    )


def _trait_block(book: Rulebook, sheet: Trooper, trait: Trait) -> TraitBlock:
    governed = sorted((area for area in sheet.areas if area.trait is trait), key=lambda area: area.name)
    return TraitBlock(
        id=trait.value,
        label=trait.label,
        score=sheet.trait(trait).score,
        current=_current(book, sheet, trait),
        dazed_at=wounds.dazed_at(book, sheet, trait),
        areas=tuple(_area_line(book, sheet, area) for area in governed),
    )


def _current(book: Rulebook, sheet: Trooper, trait: Trait) -> Derived:
    changes = {"damage": -sheet.trait(trait).damage}
    if trait is Trait.PHYSICAL:
        changes |= {"stimulants": sum(dose.restores for dose in sheet.doses), "stun": -sheet.stun}
    else:
        changes["stimulant strain"] = -sheet.strain
    steps = (f"{as_term(change)} {reason}" for reason, change in changes.items() if change)
    return Derived(wounds.current(book, sheet, trait), (f"{trait.label} {sheet.trait(trait).score}", *steps))


def _area_line(book: Rulebook, sheet: Trooper, area: Area) -> AreaLine:
    note = "" if area.fades is None else "Temporary"
    if area is skills.held(book, sheet, skills.LAW):
        note = ", ".join(specialty.name for specialty in sheet.law_specialties)
    elif area is skills.held(book, sheet, skills.SPECIAL_SKILLS):
        note = " and ".join(mode.label for mode in skills.fire_modes(book, sheet))
    return AreaLine(area.id, area.name, skills.explained(area), skills.tier(book, area), note)


def _weapon_line(book: Rulebook, sheet: Trooper, arm: Arm[Weapon]) -> WeaponLine:
    weapon, used = arm.weapon, ability(book, sheet, arm.weapon.area)
    modes = {"Burst": weapon.burst, "Autofire": weapon.autofire}
    return WeaponLine(
        id=arm.id,
        name=arm.name,
        load=weapon.load,
        area=used.name,
        steep=used.steep.value,
        damage=describe_damage(book, weapon),
        attacks=weapon.attacks,
        range=describe_range(weapon),
        rounds=arm.rounds,
        magazine=weapon.magazine,
        modes=", ".join(f"{mode} {rounds}" for mode, rounds in modes.items() if rounds),
    )
