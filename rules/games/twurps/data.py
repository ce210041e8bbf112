"""The game's tables, in the order of the reference pages.

A background's own version of a table is in the folder named after it. The files beside those folders are the core
and, for the background's tables, a plain world to start from.
"""

from pathlib import Path
from typing import Any

from rules.games.twurps.rows import background, core
from rules.rulebook import Rulebook
from rules.tables import R, TableFile

FOLDER = Path(__file__).parent / "tables"


def _fixed(slug: str, row_type: type[R]) -> TableFile[R]:
    return TableFile(FOLDER / f"{slug}.toml", row_type)


def _open(slug: str, row_type: type[R]) -> TableFile[R]:
    return TableFile(FOLDER / f"{slug}.toml", row_type, open_ended=True)


WORLD = _fixed("world", background.Passage)
OPTIONS = _open("options", background.Allowance)
PEOPLES = _open("peoples", background.People)
WAYS = _open("ways", background.Ways)
SKIN = _open("skin", core.Result)
EYES = _open("eyes", core.Result)
HAIR = _open("hair", core.Result)
NAMES = _open("names", background.Names)
STATUSES = _open("statuses", core.Result)
UPBRINGINGS = _open("upbringings", background.Upbringing)
LOCAL_SKILLS = _open("local-skills", core.SkillRow)
LIMITS = _open("limits", background.Limit)
CAREERS = _open("careers", background.Career)
STANDINGS = _open("standings", background.Standing)
LIFESPANS = _open("lifespans", background.Lifespan)
TECHNOLOGY = _fixed("technology", background.Branch)
VEHICLES = _open("vehicles", background.Vehicle)
COINS = _open("coins", background.Coin)
PAY = _fixed("pay", background.Pay)
PRICES = _open("prices", background.PriceRow)
WEAPONS = _open("weapons", background.Weapon)
ARMOUR = _open("armour", background.Armour)
OPPONENTS = _open("opponents", background.Opponent)
MECHANICS = _fixed("mechanics", background.Mechanic)

SKILLS = _open("skills", core.SkillRow)
PROFESSIONS = _open("professions", core.Profession)
FAMILIES = _open("families", core.Family)
PARENTS = _open("parents", core.Lesson)
CHILDHOODS = _open("childhoods", core.Lesson)
PROMOTIONS = _open("promotions", core.Promotion)
AGEING = _open("ageing", core.Ageing)
DIFFICULTIES = _open("difficulties", core.Adjustment)
RANGES = _open("ranges", core.RangeBand)
COVER = _open("cover", core.Adjustment)
LOCATIONS = _fixed("locations", core.HitLocation)
WOUND_LEVELS = _fixed("wound-levels", core.WoundLevel)
REMEDIES = _open("remedies", core.Remedy)
CARE = _open("care", core.Care)
MISHAPS = _open("mishaps", core.Mishap)
CONDITIONS = _open("conditions", core.Adjustment)
FIGURES = _fixed("figures", core.FigureRow)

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


def figure(book: Rulebook, figure_id: str) -> int:
    return book[FIGURES][figure_id].value


def dice_of(book: Rulebook, table: TableFile[R]) -> str:
    return book[table].dice or book.default(table).dice


def uses(book: Rulebook, mechanic: str) -> bool:
    return book[MECHANICS][mechanic].used
