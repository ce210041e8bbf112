"""The game's tables, in the order of the reference pages."""

from pathlib import Path
from typing import Any

from rules.games.underworld.rows import career, play
from rules.money import Currency
from rules.rulebook import Rulebook
from rules.tables import R, TableFile

CREDITS = Currency("credits", "Cr{}")
FOLDER = Path(__file__).parent / "tables"


def _listed(slug: str, row_type: type[R]) -> TableFile[R]:
    """A table whose rows a GM may add and remove."""
    return TableFile(FOLDER / f"{slug}.toml", row_type, open_ended=True)


def _fixed(slug: str, row_type: type[R]) -> TableFile[R]:
    return TableFile(FOLDER / f"{slug}.toml", row_type)


CHARACTERISTICS = _fixed("characteristics", career.CharacteristicRow)
THROWS = _fixed("throws", career.FixedThrow)
MODIFIERS = _listed("modifiers", career.Modifier)
ORGANISATION = _listed("organisation", career.OrganisationRow)
AREA = _listed("area", career.AreaRow)
ASSIGNMENTS = _listed("assignments", career.AssignmentsRow)
ASSIGNMENT_RESOLUTION = _listed("assignment-resolution", career.Assignment)
DIVERSIONS = _fixed("diversions", career.Diversion)
TRANSFER = _listed("transfer", career.OrganisationRow)
SPECIAL_DUTY = _listed("special-duty", career.SpecialDutyRow)
SPECIAL_DUTY_RESOLUTION = _listed("special-duty-resolution", career.Duty)
ORGANISATION_SKILLS = _listed("organisation-skills", career.OrganisationSkillsRow)
AREA_SKILLS = _listed("area-skills", career.AreaSkillsRow)
ROGUE_SKILLS = _listed("rogue-skills", career.AcquiredSkillsRow)
PIRATE_SKILLS = _listed("pirate-skills", career.AcquiredSkillsRow)
RANKS = _listed("ranks", career.Rank)
DISCHARGE = _listed("discharge", career.DischargeRow)
CIVILIAN_CAREERS = _listed("civilian-careers", career.CivilianCareer)
AGEING = _listed("ageing", career.AgeingRow)
BENEFITS = _listed("benefits", career.BenefitRow)
CASH = _listed("cash", career.CashRow)
CASCADES = _listed("cascades", career.Cascade)
SKILLS = _listed("skills", play.SkillRow)
DIFFICULTIES = _fixed("difficulties", play.Difficulty)
WEAPONS = _listed("weapons", play.Weapon)
ARMOUR = _listed("armour", play.Armour)
EQUIPMENT = _listed("equipment", play.Equipment)
RECOVERY = _listed("recovery", play.Recovery)
OPPONENTS = _listed("opponents", play.Opponent)
FIGURES = _fixed("figures", play.FigureRow)

TABLES: tuple[TableFile[Any], ...] = (
    *(CHARACTERISTICS, THROWS, MODIFIERS, ORGANISATION, AREA),
    *(ASSIGNMENTS, ASSIGNMENT_RESOLUTION, DIVERSIONS, TRANSFER, SPECIAL_DUTY, SPECIAL_DUTY_RESOLUTION),
    *(ORGANISATION_SKILLS, AREA_SKILLS, ROGUE_SKILLS, PIRATE_SKILLS, CASCADES, SKILLS),
    *(RANKS, DISCHARGE, CIVILIAN_CAREERS, AGEING, BENEFITS, CASH),
    *(DIFFICULTIES, WEAPONS, ARMOUR, EQUIPMENT, RECOVERY, OPPONENTS, FIGURES),
)


def figure(book: Rulebook, figure_id: str) -> int:
    return book[FIGURES][figure_id].value
