"""The game's tables, in the order of the reference pages."""

from pathlib import Path
from typing import Any

from rules.games.underworld.rows import career, play
from rules.money import Currency
from rules.tables import FigureRow, TableFile

CREDITS = Currency("credits", "Cr{}")
FOLDER = Path(__file__).parent / "tables"


CHARACTERISTICS = TableFile(FOLDER / "characteristics.toml", career.CharacteristicRow)
THROWS = TableFile(FOLDER / "throws.toml", career.FixedThrow)
MODIFIERS = TableFile(FOLDER / "modifiers.toml", career.Modifier, open_ended=True)
ORGANISATION = TableFile(FOLDER / "organisation.toml", career.OrganisationRow, open_ended=True)
AREA = TableFile(FOLDER / "area.toml", career.AreaRow, open_ended=True)
ASSIGNMENTS = TableFile(FOLDER / "assignments.toml", career.AssignmentsRow, open_ended=True)
ASSIGNMENT_RESOLUTION = TableFile(FOLDER / "assignment-resolution.toml", career.Assignment, open_ended=True)
DIVERSIONS = TableFile(FOLDER / "diversions.toml", career.Diversion)
TRANSFER = TableFile(FOLDER / "transfer.toml", career.OrganisationRow, open_ended=True)
SPECIAL_DUTY = TableFile(FOLDER / "special-duty.toml", career.SpecialDutyRow, open_ended=True)
SPECIAL_DUTY_RESOLUTION = TableFile(FOLDER / "special-duty-resolution.toml", career.Duty, open_ended=True)
ORGANISATION_SKILLS = TableFile(FOLDER / "organisation-skills.toml", career.OrganisationSkillsRow, open_ended=True)
AREA_SKILLS = TableFile(FOLDER / "area-skills.toml", career.AreaSkillsRow, open_ended=True)
ROGUE_SKILLS = TableFile(FOLDER / "rogue-skills.toml", career.AcquiredSkillsRow, open_ended=True)
PIRATE_SKILLS = TableFile(FOLDER / "pirate-skills.toml", career.AcquiredSkillsRow, open_ended=True)
RANKS = TableFile(FOLDER / "ranks.toml", career.Rank, open_ended=True)
DISCHARGE = TableFile(FOLDER / "discharge.toml", career.DischargeRow, open_ended=True)
CIVILIAN_CAREERS = TableFile(FOLDER / "civilian-careers.toml", career.CivilianCareer, open_ended=True)
AGEING = TableFile(FOLDER / "ageing.toml", career.AgeingRow, open_ended=True)
BENEFITS = TableFile(FOLDER / "benefits.toml", career.BenefitRow, open_ended=True)
CASH = TableFile(FOLDER / "cash.toml", career.CashRow, open_ended=True)
CASCADES = TableFile(FOLDER / "cascades.toml", career.Cascade, open_ended=True)
SKILLS = TableFile(FOLDER / "skills.toml", play.SkillRow, open_ended=True)
DIFFICULTIES = TableFile(FOLDER / "difficulties.toml", play.Difficulty)
WEAPONS = TableFile(FOLDER / "weapons.toml", play.Weapon, open_ended=True)
ARMOUR = TableFile(FOLDER / "armour.toml", play.Armour, open_ended=True)
EQUIPMENT = TableFile(FOLDER / "equipment.toml", play.Equipment, open_ended=True)
RECOVERY = TableFile(FOLDER / "recovery.toml", play.Recovery, open_ended=True)
OPPONENTS = TableFile(FOLDER / "opponents.toml", play.Opponent, open_ended=True)
FIGURES = TableFile(FOLDER / "figures.toml", FigureRow.between(1, play.MOST_FIGURE))

TABLES: tuple[TableFile[Any], ...] = (
    *(CHARACTERISTICS, THROWS, MODIFIERS, ORGANISATION, AREA),
    *(ASSIGNMENTS, ASSIGNMENT_RESOLUTION, DIVERSIONS, TRANSFER, SPECIAL_DUTY, SPECIAL_DUTY_RESOLUTION),
    *(ORGANISATION_SKILLS, AREA_SKILLS, ROGUE_SKILLS, PIRATE_SKILLS, CASCADES, SKILLS),
    *(RANKS, DISCHARGE, CIVILIAN_CAREERS, AGEING, BENEFITS, CASH),
    *(DIFFICULTIES, WEAPONS, ARMOUR, EQUIPMENT, RECOVERY, OPPONENTS, FIGURES),
)
