"""The columns of each table."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from rules.games.bughunters.vocabulary import Trait
from rules.sheets import Line, Name
from rules.tables import DiceText, Id, NamedRow, RangedRow, Row, RowOf

Amount = Annotated[int, Field(ge=0, le=9999)]
Words = Annotated[tuple[Name, ...], Field(min_length=1)]
CARRIED = ("weapons", "explosives", "armour", "stimulants", "sundries")


class AreaRow(NamedRow):
    trait: Trait = Field(title="TRAIT")
    covers: Line = Field("", title="Covers")


class Vocation(NamedRow):
    branch: Line = Field(title="Branch")
    trait: Trait = Field(title="TRAIT")
    duty: Line = Field("", title="Duty")


class Training(Row):
    vocation: Annotated[Id, RowOf("vocations")] = Field(title="Vocation")
    areas: Annotated[tuple[Id, ...], RowOf("areas")] = Field(min_length=1, title="Area")
    base: int = Field(ge=0, le=999, title="Base STEEP")
    language: str = Field("", max_length=60, title="Language")


class GeneralArea(Row):
    area: Annotated[Id, RowOf("areas")] = Field(title="Area")
    base: int = Field(0, ge=0, le=999, title="Base STEEP")
    per_sec: int = Field(0, ge=0, le=20, title="Base for each point of SEC")


class Kit(Row):
    vocation: Annotated[Id, RowOf("vocations")] = Field(title="Vocation")
    gear: Annotated[tuple[Id, ...], RowOf(*CARRIED)] = Field(title="Gear")


class SocialClass(RangedRow):
    name: Name = Field(title="Class")
    occupations: Words = Field(title="Occupations")


class Tier(NamedRow):
    area: Annotated[Id, RowOf("areas")] = Field(title="Area")
    steep: Amount = Field(title="From STEEP")
    covers: Line = Field("", title="Covers")


class Difficulty(NamedRow):
    percent: Amount = Field(title="Share of STEEP (%)")


class ContestEdge(RangedRow):
    change: int = Field(ge=-100, le=100, title="Change to the roll")


class Suggestions(Row):
    words: Words = Field(title="Suggestions")


class Harm(StrEnum):
    WOUND = "wound"
    STUN = "stun"
    DRUG = "drug"


class AttackRow(NamedRow):
    area: Annotated[Id, RowOf("areas")] = Field(title="K/S area")
    attacks: int = Field(1, ge=1, le=100, title="Attacks a turn")
    damage: DiceText = Field("", title="Damage")
    exposure: int = Field(0, ge=0, le=100, title="Exposure die")
    range: Amount = Field(0, title="Range (yards)")
    piercing: bool = Field(False, title="Ignores armour")
    harm: Harm = Field(Harm.WOUND, title="Kind of harm")
    inflicts: Annotated[str, RowOf("conditions")] = Field("", title="Inflicts")


class Strike(AttackRow):
    human: bool = Field(False, title="Open to anyone")

    @property
    def secret(self) -> bool:
        return not self.human


class Weapon(AttackRow):
    load: str = Field("", max_length=60, title="Ammunition or use")
    magazine: Amount = Field(0, title="Magazine")
    burst: Amount = Field(0, title="Rounds a Burst")
    autofire: Amount = Field(0, title="Rounds a turn of Autofire")
    indirect: Amount = Field(0, title="Indirect range (yards)")
    thrown: bool = Field(False, title="Thrown")
    laser: bool = Field(False, title="Laser")
    explosive: Annotated[str, RowOf("explosives")] = Field("", title="Explosive")

    @property
    def ranged(self) -> bool:
        return self.thrown or self.range > 0

    @property
    def dialled(self) -> bool:
        """Whether its rows are settings, which change without a reload."""
        return self.harm is Harm.STUN


class Delivery(StrEnum):
    THROWN = "thrown"
    PLACED = "placed"  # or thrown, if its user prefers
    FIRED = "fired"
    EFFECT = "effect"  # never carried by itself


class Explosive(NamedRow):
    use: Delivery = Field(title="Use")
    concussion: Amount = Field(0, title="Concussion")
    damage: DiceText = Field("", title="Blast damage")
    radius: int = Field(ge=1, le=9999, title="Radius (yards)")
    all_traits: bool = Field(False, title="Concusses every TRAIT")
    banded: bool = Field(False, title="Halves with each third of the radius")
    behind: Annotated[str, RowOf("explosives")] = Field("", title="To the sides and rear")
    inflicts: Annotated[str, RowOf("conditions")] = Field("", title="Inflicts")


class Against(StrEnum):
    EVERYTHING = "everything"
    RANGED = "ranged"
    LASERS = "lasers"


class Armour(NamedRow):
    protection: Amount = Field(title="Protection")
    against: Against = Field(Against.EVERYTHING, title="Against")
    initiative: int = Field(0, ge=-99, le=99, title="Initiative")
    to_be_hit: int = Field(0, ge=-99, le=99, title="To be hit")
    punctures: bool = Field(False, title="Punctures")


class Stimulant(NamedRow):
    restores: Amount = Field(title="Physical restored")
    hours: int = Field(ge=1, le=9999, title="Hours")
    cost: Amount = Field(title="Cost in Mental and Spiritual")


class Care(NamedRow):
    physical: Amount = Field(title="Physical a day")
    mind: Amount = Field(title="Mental and Spiritual a day")
    resting: bool = Field(title="Counts as rest")


class Hindrance(StrEnum):
    NONE = "none"
    DAZED = "dazed"
    HALTED = "halted"
    UNCONSCIOUS = "unconscious"


class ConditionRow(NamedRow):
    meaning: Line = Field("", title="Meaning")
    hinders: Hindrance = Field(Hindrance.NONE, title="Leaves the character")
    seconds: int = Field(0, ge=0, le=10**8, title="Lasts (seconds)")
    damage: DiceText = Field("", title="Damage each turn")
    exposure: int = Field(0, ge=0, le=100, title="Exposure die")
    remedy: Line = Field("", title="Action that ends it")


class Opponent(NamedRow):
    kind: Line = Field(title="Kind")
    mental: Amount = Field(title="Mental")
    physical: Amount = Field(title="Physical")
    spiritual: Amount = Field(title="Spiritual")
    steep: Amount = Field(title="STEEP")
    hide: Amount = Field(0, title="Natural armour")
    gear: Annotated[tuple[Id, ...], RowOf("strikes", *CARRIED)] = Field(title="Attacks and gear")
    about: Line = Field("", title="About")
