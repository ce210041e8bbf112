"""The game's tables, in the order of the reference pages.

A background's own version of a table is in the folder named after it. The files beside those folders are the core
and, for the background's tables, a plain world to start from.
"""

from pathlib import Path
from typing import Any

from rules.games.twurps.rows import background, core
from rules.rulebook import Rulebook
from rules.tables import FigureRow, TableFile

FOLDER = Path(__file__).parent / "tables"


WORLD = TableFile(FOLDER / "world.toml", background.Passage)
OPTIONS = TableFile(FOLDER / "options.toml", background.Allowance, open_ended=True)
PEOPLES = TableFile(FOLDER / "peoples.toml", background.People, open_ended=True)
WAYS = TableFile(FOLDER / "ways.toml", background.Ways, open_ended=True)
SKIN = TableFile(FOLDER / "skin.toml", core.Result, open_ended=True)
EYES = TableFile(FOLDER / "eyes.toml", core.Result, open_ended=True)
HAIR = TableFile(FOLDER / "hair.toml", core.Result, open_ended=True)
NAMES = TableFile(FOLDER / "names.toml", background.Names, open_ended=True)
STATUSES = TableFile(FOLDER / "statuses.toml", core.Result, open_ended=True)
UPBRINGINGS = TableFile(FOLDER / "upbringings.toml", background.Upbringing, open_ended=True)
LOCAL_SKILLS = TableFile(FOLDER / "local-skills.toml", core.SkillRow, open_ended=True)
LIMITS = TableFile(FOLDER / "limits.toml", background.Limit, open_ended=True)
CAREERS = TableFile(FOLDER / "careers.toml", background.Career, open_ended=True)
STANDINGS = TableFile(FOLDER / "standings.toml", background.Standing, open_ended=True)
LIFESPANS = TableFile(FOLDER / "lifespans.toml", background.Lifespan, open_ended=True)
TECHNOLOGY = TableFile(FOLDER / "technology.toml", background.Branch)
VEHICLES = TableFile(FOLDER / "vehicles.toml", background.Vehicle, open_ended=True)
COINS = TableFile(FOLDER / "coins.toml", background.Coin, open_ended=True)
PAY = TableFile(FOLDER / "pay.toml", background.Pay)
PRICES = TableFile(FOLDER / "prices.toml", background.PriceRow, open_ended=True)
WEAPONS = TableFile(FOLDER / "weapons.toml", background.Weapon, open_ended=True)
ARMOUR = TableFile(FOLDER / "armour.toml", background.Armour, open_ended=True)
OPPONENTS = TableFile(FOLDER / "opponents.toml", background.Opponent, open_ended=True)
MECHANICS = TableFile(FOLDER / "mechanics.toml", background.Mechanic)

SKILLS = TableFile(FOLDER / "skills.toml", core.SkillRow, open_ended=True)
PROFESSIONS = TableFile(FOLDER / "professions.toml", core.Profession, open_ended=True)
FAMILIES = TableFile(FOLDER / "families.toml", core.Family, open_ended=True)
PARENTS = TableFile(FOLDER / "parents.toml", core.Lesson, open_ended=True)
CHILDHOODS = TableFile(FOLDER / "childhoods.toml", core.Lesson, open_ended=True)
PROMOTIONS = TableFile(FOLDER / "promotions.toml", core.Promotion, open_ended=True)
AGEING = TableFile(FOLDER / "ageing.toml", core.Ageing, open_ended=True)
DIFFICULTIES = TableFile(FOLDER / "difficulties.toml", core.Adjustment, open_ended=True)
RANGES = TableFile(FOLDER / "ranges.toml", core.RangeBand, open_ended=True)
COVER = TableFile(FOLDER / "cover.toml", core.Adjustment, open_ended=True)
LOCATIONS = TableFile(FOLDER / "locations.toml", core.HitLocation)
WOUND_LEVELS = TableFile(FOLDER / "wound-levels.toml", core.WoundLevel)
REMEDIES = TableFile(FOLDER / "remedies.toml", core.Remedy, open_ended=True)
CARE = TableFile(FOLDER / "care.toml", core.Care, open_ended=True)
MISHAPS = TableFile(FOLDER / "mishaps.toml", core.Mishap, open_ended=True)
CONDITIONS = TableFile(FOLDER / "conditions.toml", core.Adjustment, open_ended=True)
FIGURES = TableFile(FOLDER / "figures.toml", FigureRow.between(1, 9999))

BACKGROUND: tuple[TableFile[Any], ...] = (
    *(WORLD, OPTIONS, PEOPLES, WAYS, SKIN, EYES, HAIR, NAMES, STATUSES, UPBRINGINGS, LOCAL_SKILLS),
    *(LIMITS, CAREERS, STANDINGS, LIFESPANS, TECHNOLOGY, VEHICLES, COINS, PAY, PRICES),
    *(WEAPONS, ARMOUR, OPPONENTS, MECHANICS),
)
CORE: tuple[TableFile[Any], ...] = (
    *(SKILLS, PROFESSIONS, FAMILIES, PARENTS, CHILDHOODS, PROMOTIONS, AGEING, DIFFICULTIES),
    *(RANGES, COVER, LOCATIONS, WOUND_LEVELS, REMEDIES, CARE, MISHAPS, CONDITIONS, FIGURES),
)
TABLES = (*BACKGROUND, *CORE)


def uses(book: Rulebook, mechanic: str) -> bool:
    return book[MECHANICS][mechanic].used
