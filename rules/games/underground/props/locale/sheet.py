"""The facts of a locale: its Parameters, the points pooled to move them, and how they have moved."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from rules.sheets import MOST_ENTRIES, Entry, Part, Versioned

LOWEST, HIGHEST = 1, 20
Level = Annotated[int, Field(ge=LOWEST, le=HIGHEST)]


class Scale(StrEnum):
    NEIGHBOURHOOD = "neighbourhood"
    CITY = "city"
    STATE = "state"
    COUNTRY = "country"


class Parameter(Entry):
    level: Level = 10
    # A permanent change sets one of these.
    floor: Level = Field(LOWEST, title="Never below")
    ceiling: Level = Field(HIGHEST, title="Never above")

    def can_move(self, step: int) -> bool:
        return self.level < self.ceiling if step > 0 else self.level > self.floor


class Pledge(Entry):
    """Its id and name are the character's."""

    points: int = Field(0, ge=0)


class Pool(Part):
    id: str
    parameter: str
    step: int  # 1 or -1
    manner: str
    pledges: list[Pledge] = []

    @property
    def points(self) -> int:
        return sum(pledge.points for pledge in self.pledges)


class Shift(Entry):
    """A change, named in words, with every level before and after it."""

    at: int  # on the game clock
    before: list[Level]
    after: list[Level]


class Locale(Versioned):
    scale: Scale = Scale.NEIGHBOURHOOD
    parameters: list[Parameter] = Field(min_length=7, max_length=7, title="")
    pools: list[Pool] = []
    shifts: list[Shift] = Field([], max_length=MOST_ENTRIES)
    # Makes pledges undo newest first. Out of order, points that have since been spent would be handed back.
    dealings: int = Field(0, title="The pool")

    @property
    def levels(self) -> list[int]:
        return [parameter.level for parameter in self.parameters]
