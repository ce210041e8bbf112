"""The game's tables, in the order of the reference pages."""

from pathlib import Path

from rules.games.bughunters import rows
from rules.rulebook import Rulebook
from rules.tables import FigureRow, NamedRow, TableFile

FOLDER = Path(__file__).parent / "tables"

CLASSES = TableFile(FOLDER / "classes.toml", rows.SocialClass, open_ended=True)
VOCATIONS = TableFile(FOLDER / "vocations.toml", rows.Vocation, open_ended=True)
TRAINING = TableFile(FOLDER / "training.toml", rows.Training, open_ended=True)
GENERAL_AREAS = TableFile(FOLDER / "general-areas.toml", rows.GeneralArea, open_ended=True)
AREAS = TableFile(FOLDER / "areas.toml", rows.AreaRow, open_ended=True)
TIERS = TableFile(FOLDER / "tiers.toml", rows.Tier, open_ended=True)
DIFFICULTIES = TableFile(FOLDER / "difficulties.toml", rows.Difficulty)
CONTESTS = TableFile(FOLDER / "contests.toml", rows.ContestEdge, open_ended=True)
WEAPONS = TableFile(FOLDER / "weapons.toml", rows.Weapon, open_ended=True)
STRIKES = TableFile(FOLDER / "strikes.toml", rows.Strike, open_ended=True)
EXPLOSIVES = TableFile(FOLDER / "explosives.toml", rows.Explosive, open_ended=True)
ARMOUR = TableFile(FOLDER / "armour.toml", rows.Armour, open_ended=True)
STIMULANTS = TableFile(FOLDER / "stimulants.toml", rows.Stimulant, open_ended=True)
SUNDRIES = TableFile(FOLDER / "sundries.toml", NamedRow, open_ended=True)
KITS = TableFile(FOLDER / "kits.toml", rows.Kit, open_ended=True)
CONDITIONS = TableFile(FOLDER / "conditions.toml", rows.ConditionRow)
CARE = TableFile(FOLDER / "care.toml", rows.Care)
OPPONENTS = TableFile(FOLDER / "opponents.toml", rows.Opponent, open_ended=True)
FIGURES = TableFile(FOLDER / "figures.toml", FigureRow.between(1, 999))
SUGGESTIONS = TableFile(FOLDER / "suggestions.toml", rows.Suggestions)

TABLES = (
    *(CLASSES, VOCATIONS, TRAINING, GENERAL_AREAS, AREAS, TIERS, DIFFICULTIES, CONTESTS),
    *(WEAPONS, STRIKES, EXPLOSIVES, ARMOUR, STIMULANTS, SUNDRIES, KITS),
    *(CONDITIONS, CARE, OPPONENTS, FIGURES, SUGGESTIONS),
)


def share(book: Rulebook, figure_id: str, whole: int) -> int:
    """A figure taken as a percentage of the whole, rounded down."""
    return whole * book.figure(figure_id) // 100
