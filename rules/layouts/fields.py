"""The rows of a layout. Sheets keep their values under a row's id, which outlives its name and its kind."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from pydantic import Field as Column

from rules.dice.limits import MAX_CHARACTERS
from rules.tables import FormulaText, NamedRow

LARGEST = 1_000_000
LONGEST_NAME = 60
MOST_FIELDS = 200
MOST_SUGGESTIONS = 60

Notation = Annotated[FormulaText, Column(max_length=MAX_CHARACTERS)]
Bound = Annotated[int, Column(ge=-LARGEST, le=LARGEST)]


class FieldKind(StrEnum):
    NUMBER = "number"
    TRACK = "track"
    DERIVED = "derived"
    TEXT = "text"
    PASSAGE = "passage"
    LIST = "list"
    ROLL = "roll"
    ATTACK = "attack"
    SECTION = "section"

    @property
    def label(self) -> str:
        return {FieldKind.DERIVED: "Derived value", FieldKind.PASSAGE: "Long text"}.get(self, self.capitalize())

    @property
    def is_figure(self) -> bool:
        """Whether `@name` can stand for it."""
        return self in (FieldKind.NUMBER, FieldKind.TRACK, FieldKind.DERIVED)


class Field(NamedRow):
    """Each kind reads only some of the columns."""

    name: str = Column(min_length=1, max_length=LONGEST_NAME)
    kind: FieldKind
    formula: Notation = ""  # a number's start, a track's maximum, a derived value, or the dice of a roll
    target: Notation = ""  # an attack's is worked out from the defender's sheet
    under: bool = Column(False, title="Roll under")
    damage: Notation = ""
    low: Bound = Column(0, title="Least")
    high: Bound = Column(100, title="Most")
    points: Bound | None = None  # that a section's numbers share in the wizard
    vital: bool = False  # a track that takes its character out of action
    rising: bool = Column(False, title="Fills up")
    initiative: bool = False
    asked: bool = Column(True, title="In the wizard")
    suggestions: tuple[Annotated[str, Column(min_length=1, max_length=120)], ...] = Column(
        (), max_length=MOST_SUGGESTIONS
    )
    hint: str = Column("", max_length=300)

    @property
    def maximum_name(self) -> str:
        return f"{self.name} max"


@dataclass(frozen=True)
class Section:
    heading: Field | None  # None for the fields above the first
    fields: list[Field]

    @property
    def id(self) -> str:
        return self.heading.id if self.heading else ""

    @property
    def name(self) -> str:
        return self.heading.name if self.heading else "Character"

    @property
    def rows(self) -> list[Field]:
        return [self.heading, *self.fields] if self.heading else self.fields


def sections_of(rows: Iterable[Field]) -> list[Section]:
    sections = [Section(None, [])]
    for row in rows:
        if row.kind is FieldKind.SECTION:
            sections.append(Section(row, []))
        else:
            sections[-1].fields.append(row)
    return [section for section in sections if section.rows]


def of_kind(rows: Iterable[Field], *kinds: FieldKind) -> list[Field]:
    return [row for row in rows if row.kind in kinds]


def initiative_in(rows: Iterable[Field]) -> Field | None:
    return next((row for row in of_kind(rows, FieldKind.ROLL) if row.initiative), None)
