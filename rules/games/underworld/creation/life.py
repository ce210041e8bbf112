"""A character in the making, and the story so far."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from rules.games.underworld.data import CASCADES, MODIFIERS, SKILLS
from rules.games.underworld.rows.career import Modifier
from rules.games.underworld.sheet import Characteristics, Connection, UnderworldSheet, Year
from rules.games.underworld.vocabulary import Area, Characteristic, Fate, Organisation
from rules.procedures import Tell, Tone
from rules.rulebook import Rulebook

SECTIONS = CHARACTERISTICS, YOUTH, CAREER, MUSTERING_OUT, NAME = (
    "Characteristics",
    "Youth",
    "Career",
    "Mustering out",
    "Name",
)
YEARS_IN_A_TERM = 4


class LifeEnded(Exception):
    """There will be no character. It unwinds the lifepath from however deep in a year it happens."""

    def __init__(self, title: str, text: str) -> None:
        super().__init__(title)
        self.title = title
        self.text = text


def _unrolled() -> UnderworldSheet:
    return UnderworldSheet(characteristics=Characteristics.from_profile("000000"))


@dataclass
class Life:
    book: Rulebook
    sheet: UnderworldSheet = field(default_factory=_unrolled)
    place: str = "youth"  # begins the key of every prompt: "term.3.year.2"
    area: Area = Area.ON_PLANET
    rank: int = 0  # a position in the table of ranks
    started_early: bool = False
    first_term_years: int = YEARS_IN_A_TERM
    promoted_as_made_in: int = 0  # a term
    imprisoned_through: int = 0  # a term
    survival_penalty: int = 0
    discharge: Fate | None = None
    # Each table's lines as the wizard shows them, worked out once however many years roll on it.
    legends: dict[tuple[Path, str], str] = field(default_factory=dict)

    @property
    def organisation(self) -> Organisation:
        assert self.sheet.organisation
        return self.sheet.organisation

    @cached_property
    def modifiers(self) -> dict[str, list[Modifier]]:
        by_throw: dict[str, list[Modifier]] = {}
        for modifier in self.book[MODIFIERS]:
            by_throw.setdefault(modifier.throw, []).append(modifier)
        return by_throw

    @cached_property
    def _names(self) -> dict[str, str]:
        rows = (*self.book[SKILLS], *self.book[CASCADES])
        return {row.id: row.name for row in rows} | {each.value: f"+1 {each.label}" for each in Characteristic}

    def key(self, name: str) -> str:
        return f"{self.place}.{name}"

    def name_of(self, gain: str) -> str:
        """A skill table's cell in words."""
        return self._names[gain]

    def open_year(self, name: str, *, in_term: bool = True) -> None:
        """Starts an entry of the timeline, for `note` to fill."""
        career = self.sheet.career
        term = self.sheet.terms if in_term else 0
        career.append(Year(id=f"year-{len(career) + 1}", name=name, age=self.sheet.age, term=term))

    def post_to(self, name: str) -> None:
        year = self.sheet.career[-1]
        year.name = name
        year.setting = f"{self.organisation.label}, {self.area.label}"

    def note(self, text: str, tone: Tone = Tone.PLAIN) -> Tell:
        """A line for both the wizard and the finished sheet's timeline."""
        year = self.sheet.career[-1]
        year.story = f"{year.story} {text}".lstrip()
        return Tell(text, tone)

    def gain_connection(self, contacts: Sequence[str]) -> Tell:
        """Takes whichever kind of contact the character has met least."""
        sheet, year = self.sheet, self.sheet.career[-1]
        known = [connection.name for connection in sheet.connections]
        who = min(contacts, key=known.count, default="A contact")
        met = f"{year.name}, {self.area.label}, at {sheet.age}"
        sheet.connections.append(Connection(id=f"connection-{len(sheet.connections) + 1}", name=who, met=met))
        sheet.brownie_points += 1
        return self.note(f"A connection, and a brownie point: {who[0].lower()}{who[1:]}.", Tone.GOOD)
