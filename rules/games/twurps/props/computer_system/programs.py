"""What a runner can set against ICE: their own Computing, or a program that stands in for it."""

import re
from dataclasses import dataclass
from enum import StrEnum

from rules.games.twurps.data import uses
from rules.games.twurps.mechanics.skills import hindered, skill_score
from rules.games.twurps.props.computer_system.data import PROGRAMS
from rules.games.twurps.sheet import Person
from rules.rulebook import Rulebook
from rules.sheets import Derived, Item
from rules.wares import Ware


class Technique(StrEnum):
    SLEAZE = "sleaze"
    BREAK = "break"


# By name, so that a GM can hand out any program by typing it onto a sheet.
_NAMED = {Technique.SLEAZE: "sleaze", Technique.BREAK: "ice ?break"}


@dataclass(frozen=True)
class Approach:
    id: str
    technique: Technique
    means: str  # "Computing", or the program's name
    chance: Derived

    @property
    def label(self) -> str:
        return "Sleaze past it" if self.technique is Technique.SLEAZE else "Break it"

    @property
    def detail(self) -> str:
        return f"{self.means}: {max(self.chance.value, 0)}%"


def computing(book: Rulebook, sheet: Person) -> Derived:
    return hindered(book, sheet, skill_score(book, sheet, "computing"))


def approaches(book: Rulebook, sheet: Person) -> list[Approach]:
    """Each technique, by the runner's own skill and then by each program that they carry."""
    found = []
    for technique in Technique:
        found.append(Approach(technique, technique, "Computing", computing(book, sheet)))
        for item in sheet.gear:
            if (skill := _skill_of(item, technique)) is not None:
                found.append(Approach(f"{technique}-{item.id}", technique, item.name, Derived(skill, (item.name,))))
    return found


def _skill_of(item: Item, technique: Technique) -> int | None:
    named = re.search(_NAMED[technique], item.name, re.IGNORECASE)
    figures = re.findall(r"(?<![0-9])[0-9]{1,3}(?![0-9])", item.name)
    return int(figures[-1]) if named and figures and item.quantity else None


def programs_on_sale(book: Rulebook) -> list[Ware]:
    rows = book[PROGRAMS].rows if uses(book, "hacking") else ()
    detail = "against ICE, its skill replaces Computing"
    return [Ware(Item(id=f"program-{row.id}", name=row.name), "Programs", row.price, detail=detail) for row in rows]
