"""The game's tables, in the order of the reference pages."""

from pathlib import Path

from rules.games.underground import rows
from rules.rulebook import Rulebook
from rules.tables import FigureRow, NamedRow, TableFile

FOLDER = Path(__file__).parent / "tables"

DIFFICULTIES = TableFile(FOLDER / "difficulties.toml", rows.Difficulty, open_ended=True)
GRADES = TableFile(FOLDER / "grades.toml", rows.Margin)
WEIGHTS = TableFile(FOLDER / "weights.toml", rows.Benchmark, open_ended=True)
DISTANCES = TableFile(FOLDER / "distances.toml", rows.Benchmark, open_ended=True)
TIMES = TableFile(FOLDER / "times.toml", rows.Benchmark, open_ended=True)
VOLUMES = TableFile(FOLDER / "volumes.toml", rows.Benchmark, open_ended=True)
INFORMATION = TableFile(FOLDER / "information.toml", rows.Benchmark, open_ended=True)
MULTIPLES = TableFile(FOLDER / "multiples.toml", rows.Multiple, open_ended=True)
ARCHETYPES = TableFile(FOLDER / "archetypes.toml", rows.Archetype, open_ended=True)
TRAITS = TableFile(FOLDER / "traits.toml", rows.VowRow, open_ended=True)
CODES = TableFile(FOLDER / "codes.toml", rows.VowRow, open_ended=True)
RATINGS = TableFile(FOLDER / "ratings.toml", rows.RatingCost, open_ended=True)
SKILLS = TableFile(FOLDER / "skills.toml", rows.SkillRow, open_ended=True)
ENHANCEMENTS = TableFile(FOLDER / "enhancements.toml", rows.Power, open_ended=True)
COSTS = TableFile(FOLDER / "costs.toml", rows.UnitCost, open_ended=True)
BOOSTS = TableFile(FOLDER / "boosts.toml", rows.Boost, open_ended=True)
SURGEONS = TableFile(FOLDER / "surgeons.toml", rows.Specialist, open_ended=True)
SURGERY = TableFile(FOLDER / "surgery.toml", rows.UnitsGained)
COUNSELORS = TableFile(FOLDER / "counselors.toml", rows.Specialist, open_ended=True)
RECONDITIONING = TableFile(FOLDER / "reconditioning.toml", rows.StressRemoved)
RANKS = TableFile(FOLDER / "ranks.toml", NamedRow, open_ended=True)
DECORATIONS = TableFile(FOLDER / "decorations.toml", rows.ServiceEvent, open_ended=True)
SPOILS = TableFile(FOLDER / "spoils.toml", rows.ServiceEvent, open_ended=True)
CATASTROPHES = TableFile(FOLDER / "catastrophes.toml", rows.ServiceEvent, open_ended=True)
PSYCHOSES = TableFile(FOLDER / "psychoses.toml", rows.Psychosis, open_ended=True)
THERAPY = TableFile(FOLDER / "therapy.toml", rows.TimeSaved)
DRUGS = TableFile(FOLDER / "drugs.toml", rows.Drug, open_ended=True)
MEDICATION = TableFile(FOLDER / "medication.toml", rows.ToleranceGained)
RECOVERY = TableFile(FOLDER / "recovery.toml", rows.StressRemoved)
MODIFIERS = TableFile(FOLDER / "modifiers.toml", rows.CombatModifier)
WOUNDS = TableFile(FOLDER / "wounds.toml", rows.WoundRow)
UNARMED = TableFile(FOLDER / "unarmed.toml", rows.Unarmed, open_ended=True)
WEAPONS = TableFile(FOLDER / "weapons.toml", rows.Weapon, open_ended=True)
GRENADES = TableFile(FOLDER / "grenades.toml", rows.Grenade, open_ended=True)
ARMOUR = TableFile(FOLDER / "armour.toml", rows.Armour, open_ended=True)
SUNDRIES = TableFile(FOLDER / "sundries.toml", rows.Priced, open_ended=True)
HAZARDS = TableFile(FOLDER / "hazards.toml", rows.HazardRow, open_ended=True)
CONDITIONS = TableFile(FOLDER / "conditions.toml", rows.ConditionRow)
OPPONENTS = TableFile(FOLDER / "opponents.toml", rows.Opponent, open_ended=True)
FIGURES = TableFile(FOLDER / "figures.toml", FigureRow.between(0, 10**8))
SUGGESTIONS = TableFile(FOLDER / "suggestions.toml", rows.Suggestions)

TABLES = (
    *(DIFFICULTIES, GRADES, WEIGHTS, DISTANCES, TIMES, VOLUMES, INFORMATION, MULTIPLES),
    *(ARCHETYPES, TRAITS, CODES, RATINGS, SKILLS, ENHANCEMENTS, COSTS, BOOSTS),
    *(SURGEONS, SURGERY, COUNSELORS, RECONDITIONING, RANKS, DECORATIONS, SPOILS, CATASTROPHES),
    *(PSYCHOSES, THERAPY, DRUGS, MEDICATION, RECOVERY),
    *(MODIFIERS, WOUNDS, UNARMED, WEAPONS, GRENADES, ARMOUR, SUNDRIES, HAZARDS, CONDITIONS),
    *(OPPONENTS, FIGURES, SUGGESTIONS),
)


def suggestions(book: Rulebook, topic: str) -> tuple[str, ...]:
    row = book[SUGGESTIONS].get(topic)
    return row.words if row else ()
