"""Knowledge/Skill areas, and what some of them open up as their STEEP grows."""

from rules.games.bughunters.data import AREAS, TIERS, share
from rules.games.bughunters.rows import AreaRow
from rules.games.bughunters.sheet import Area, Trooper
from rules.games.bughunters.vocabulary import FireMode
from rules.procedures import Option
from rules.rulebook import Rulebook
from rules.sheets import Derived, find, free_id
from rules.text.words import slug_of

FOREIGN_LANGUAGE = "foreign-language"
HAND_TO_HAND = "combat-hand-to-hand-lethal"
HIGH_G = "maneuvering-high-g"
LAW = "law"
LINGUISTICS = "linguistics"
LOW_G = "maneuvering-low-g"
PERCEPTION = "perception-physical"
SPECIAL_SKILLS = "weapons-special-skills"
THROWING = "combat-hand-weapons-missile"

LONGEST_LANGUAGE = 60


def named(entries: list[Area], name: str) -> bool:
    return any(entry.name.casefold() == name.casefold() for entry in entries)


def held(book: Rulebook, sheet: Trooper, area_id: str) -> Area | None:
    """The sheet's area by its id, or by its name if it was typed in. Of several languages, the best."""
    if area := find(sheet.areas, area_id):
        return area
    row = book[AREAS].get(area_id)
    matches = [area for area in sheet.areas if row and _is_instance(area, row)]
    return max(matches, key=lambda area: area.steep, default=None)


def _is_instance(area: Area, row: AreaRow) -> bool:
    name = slug_of(area.name)
    return name.startswith(slug_of(row.name)) if row.id == FOREIGN_LANGUAGE else name == slug_of(row.name)


def unlearnt(book: Rulebook, sheet: Trooper) -> list[AreaRow]:
    """The areas that the sheet lacks. Foreign Language is always among them, as each language is separate."""
    return [row for row in book[AREAS] if row.id == FOREIGN_LANGUAGE or not held(book, sheet, row.id)]


def area_name(row: AreaRow, language: str = "") -> str:
    return f"{row.name[:58]}, {language}" if language else row.name


def new_area(sheet: Trooper, row: AreaRow, steep: int, language: str = "") -> Area:
    name = area_name(row, language)
    area_id = free_id(sheet.areas, slug_of(name) if language else row.id)
    return Area(id=area_id, name=name, trait=row.trait, steep=steep)


def starting_area(book: Rulebook, sheet: Trooper, row: AreaRow, base: int, language: str = "") -> Area:
    trait_share = share(book, "trait-share", sheet.trait(row.trait).score)
    area = new_area(sheet, row, base + trait_share, language)
    area.base, area.trait_share = base, trait_share
    return area


def explained(area: Area) -> Derived:
    if not area.base:
        return Derived(area.steep, (f"STEEP {area.steep}",))
    steep = Derived(
        area.base + area.trait_share, (f"Base {area.base}", f"+ {area.trait_share} from {area.trait.label}")
    )
    return steep.plus(area.steep - steep.value, "since")


def tier(book: Rulebook, area: Area) -> str:
    reached = [row for row in book[TIERS] if row.area in (area.id, slug_of(area.name)) and row.steep <= area.steep]
    return max(reached, key=lambda row: row.steep).name if reached else ""


def law_specialties_due(book: Rulebook, sheet: Trooper) -> int:
    law = held(book, sheet, LAW)
    return law.steep // book.figure("law-specialty") if law else 0


def fire_modes(book: Rulebook, sheet: Trooper) -> tuple[FireMode, ...]:
    special = held(book, sheet, SPECIAL_SKILLS)
    if special is None:
        return ()
    return tuple(FireMode) if special.steep > book.figure("one-fire-mode") else (sheet.fire_mode,)


def fire_mode_options(book: Rulebook) -> list[Option]:
    burst = f"−{book.figure('burst-penalty')} to hit, and damage × {book.figure('burst-damage')}"
    details = {
        FireMode.BURST: burst,
        FireMode.AUTOFIRE: "Sweeps an area; those in it check half Spiritual or drop prone",
    }
    return [Option(mode.value, mode.label, detail) for mode, detail in details.items()]
