"""The rows of the tables used in play."""

from typing import Annotated

from pydantic import Field

from rules.games.underworld.vocabulary import Characteristic
from rules.tables import DiceText, NamedRow, Price, RowOf

MOST_FIGURE = 20

Metres = Annotated[int, Field(ge=0, le=1_000_000)]


class SkillRow(NamedRow):
    characteristic: Characteristic = Field(Characteristic.INTELLIGENCE, title="Usual characteristic")
    encounter: bool = Field(False, title="Local encounter")


class Difficulty(NamedRow):
    target: int = Field(ge=0, le=100, title="Target")


class Goods(NamedRow):
    price: Price = Field(0, title="Price")


class Weapon(Goods):
    skill: Annotated[str, RowOf("skills")] = Field(min_length=1, title="Skill")
    characteristic: Characteristic = Field(Characteristic.DEXTERITY, title="Characteristic")
    damage: DiceText = Field(min_length=1, title="Damage")
    routine: Metres = Field(2, title="Routine range")
    difficult: Metres = Field(0, title="Difficult range")
    formidable: Metres = Field(0, title="Formidable range")
    magazine: int = Field(0, ge=0, le=10_000, title="Magazine")
    rounds: int = Field(1, ge=1, le=10_000, title="Rounds an attack")
    natural: bool = Field(False, title="Everyone has it")

    @property
    def bands(self) -> dict[str, int]:
        """The farthest range for each difficulty, by its id."""
        every = {"routine": self.routine, "difficult": self.difficult, "formidable": self.formidable}
        return {difficulty: metres for difficulty, metres in every.items() if metres}

    @property
    def reach(self) -> int:
        return max(self.routine, self.difficult, self.formidable)


class Armour(Goods):
    protection: int = Field(ge=0, le=1000, title="Protection")


class Equipment(Goods):
    aids: Annotated[str, RowOf("skills")] = Field("", title="Aids")
    bonus: int = Field(0, ge=0, le=8, title="Bonus")
    once: bool = Field(False, title="One is all that counts")


class Recovery(NamedRow):
    points: int = Field(ge=0, le=100, title="Points a day")


class Opponent(NamedRow):
    profile: str = Field(pattern=r"^[1-9A-Fa-f]{6}$", title="Profile")
    skills: Annotated[tuple[str, ...], RowOf("skills")] = Field((), max_length=30, title="Skills")
    level: int = Field(1, ge=0, le=15, title="Skill level")
    weapons: Annotated[tuple[str, ...], RowOf("weapons")] = Field((), max_length=30, title="Weapons")
    armour: Annotated[str, RowOf("armour")] = Field("", title="Armour")
    description: str = Field("", max_length=300, title="Description")
