"""The columns of the game's tables."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from rules.games.underground.vocabulary import Attribute, Damage, Harm, Therapy, Works, quantities
from rules.refusal import Refusal
from rules.sheets import Line, Name
from rules.tables import IN_COIN, NamedRow, Price, RangedRow, Row, RowOf

Rating = Annotated[int, Field(ge=-99, le=99)]
Count = Annotated[int, Field(ge=0, le=999)]
DamageLine = Annotated[tuple[Damage, ...], Field(min_length=4, max_length=4, title="Damage for D, C, B and A")]
GEAR = RowOf("weapons", "grenades", "armour", "sundries")


def _readable(text: str) -> str:
    try:
        quantities.read(text)
    except Refusal as refusal:
        raise ValueError(refusal.message) from refusal
    return text


class Benchmark(Row):
    units: Rating = Field(title="Units")
    quantity: Annotated[str, AfterValidator(_readable)] = Field(title="Up to")
    like: Line = Field("", title="Such as")


class Multiple(Row):
    times: str = Field(pattern=r"^[1-9][0-9]{0,8}(/[1-9][0-9]{0,8})?$", title="Times")
    add: Rating = Field(title="Units added")


class Valued(NamedRow):
    value: Rating = Field(title="Difficulty")


class Difficulty(Valued):
    odds: Line = Field("", title="Rough odds at rating 0")


class Margin(Valued):
    value: Rating = Field(title="Wins by at least")


class UnitsGained(Valued):
    value: Rating = Field(title="Units gained")


class StressRemoved(Valued):
    value: Count = Field(title="Stress removed")


class ToleranceGained(Valued):
    value: Count = Field(title="Tolerance gained")


class TimeSaved(Valued):
    value: Count = Field(title="Units of time saved")


class Specialist(NamedRow):
    skill: Rating = Field(title="Skill")
    price: Price = Field(title="Fee")


class RatingCost(Row):
    level: Count = Field(title="Level")
    attribute: Count = Field(title="Attribute costs")
    skill: Count = Field(title="Skill costs")


class Boost(RangedRow):
    adds: Count = Field(title="Adds")


class UnitCost(Row):
    units: int = Field(ge=1, le=99, title="Units")
    costs: tuple[Count, ...] = Field(min_length=5, max_length=5, title="At Potency below 1, 1, 2, 3 and above 3")


class SkillRow(NamedRow):
    attribute: Attribute = Field(title="Attribute")
    unskilled: bool = Field(False, title="Usable unskilled")
    open_to_all: tuple[Name, ...] = Field((), title="Specialties usable unskilled")
    specialties: tuple[Name, ...] = Field((), title="Specialties")
    named: int = Field(0, ge=0, le=9, title="Specialties that the player names")


class Psychosis(NamedRow):
    drug: Annotated[str, RowOf("drugs")] = Field("", title="Drug")
    base: Rating | None = Field(None, title="Base length")
    penalty: Count = Field(0, title="Added to Difficulty")
    freezes: bool = Field(False, title="Cannot act")
    therapy: Therapy = Field(Therapy.SHORTENS, title="Therapy")
    therapy_difficulty: Rating = Field(3, title="Difficulty of therapy")
    resist: Rating | None = Field(None, title="Difficulty of resisting")
    resisting: Line = Field("", title="Resisted")
    about: Line = Field("", title="Effect")


class Priced(NamedRow):
    price: Price = Field(title="Price")


class Drug(Priced):
    doses: int = Field(ge=1, le=999, title="Daily doses")
    side_effects: Line = Field("", title="Side effects")


class Power(NamedRow):
    """An enhancement as the catalogue lists it."""

    kind: Line = Field("", title="Kind")
    base: Count = Field(0, title="Base cost")
    potency: int = Field(1, ge=1, le=3, title="Potency")
    most: int = Field(99, ge=1, le=99, title="Max")
    divisor: int = Field(4, ge=1, le=99, title="Stress divisor")
    continuous: bool = Field(False, title="Continuous")
    psychosis: Annotated[str, RowOf("psychoses")] = Field("", title="Psychosis")
    about: Line = Field("", title="In brief")
    effect: Line = Field("", title="Effect")
    bonus: Line = Field("", title="Bonus")
    limitation: Line = Field("", title="Limitation")
    works: Works = Field(Works.PASSIVE, title="Played as")
    boosts: Attribute | None = Field(None, title="Boosts")
    reach: Rating | None = Field(None, title="Range, added to U")
    against: Attribute = Field(Attribute.WILL, title="Resisted by")
    damage: tuple[Damage, ...] = Field((), title="Damage for D, C, B and A")
    harm: Harm = Field(Harm.IMPACT, title="Harm")
    findings: tuple[Line, ...] = Field((), title="Findings for D, C, B and A")
    tasks: tuple[Name, ...] = Field((), title="Tasks")
    difficulties: tuple[Rating, ...] = Field((), title="Their Difficulties")
    condition: Annotated[str, RowOf("conditions")] = Field("", title="Condition")
    needs: Annotated[str, GEAR] = Field("", title="Needs")
    repeats: int = Field(0, ge=0, le=5, title="Times it may be bought again")

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        if self.works in (Works.ATTACK, Works.BLAST, Works.BOMB) and len(self.damage) != 4:
            raise ValueError("An attack needs four kinds of damage, for D, C, B and A.")
        if len(self.findings) not in (0, 4):
            raise ValueError("Give four findings, for D, C, B and A, or none.")
        if len(self.tasks) != len(self.difficulties) or (self.works is Works.SENSE and not self.tasks):
            raise ValueError("A sense needs at least one task, and each task needs a Difficulty.")
        return self


class Weapon(Priced):
    skill: Annotated[str, RowOf("skills")] = Field(title="Skill")
    specialty: Line = Field("", title="Specialty")
    accuracy: Rating = Field(0, title="Accuracy")
    penetration: Rating = Field(title="Penetration")
    damage: DamageLine
    ranges: tuple[Rating, ...] = Field((), max_length=3, title="Short, medium and long range")
    ammo: Count = Field(0, title="Ammo")
    rates: tuple[Annotated[int, Field(ge=1, le=20)], ...] = Field((1,), min_length=1, title="Rate")
    melee: bool = Field(False, title="Melee")
    strength: Rating = Field(0, title="Least STR")


class Grenade(Priced):
    accuracy: Rating = Field(0, title="Accuracy")
    penetrations: tuple[Rating, ...] = Field(min_length=1, title="Penetration of each mode")
    blasts: tuple[Rating, ...] = Field(min_length=1, title="Blast of each mode")
    damage: DamageLine
    reach: Rating = Field(title="Longest throw")
    strength: Rating = Field(0, title="Least STR")


class Armour(Priced):
    protects: Count = Field(title="Protection")
    stacks: bool = Field(False, title="Stacks")
    insulated: bool = Field(False, title="Insulated")
    strength: Rating | None = Field(None, title="Least STR")


class Unarmed(RangedRow):
    damage: DamageLine


class HazardRow(NamedRow):
    damage: DamageLine
    harm: Harm = Field(Harm.IMPACT, title="Harm")


class WoundRow(NamedRow):
    penalty: Count = Field(title="Added to Difficulty")
    healing: Rating = Field(title="Difficulty of healing")


class CombatModifier(NamedRow):
    hit: Rating = Field(title="To hit")
    penetrate: Rating = Field(0, title="To penetrate")


class ConditionRow(NamedRow):
    about: Line = Field("", title="Effect")
    penalty: Count = Field(0, title="Added to Difficulty")
    halts: bool = Field(False, title="Cannot act")


class VowRow(NamedRow):
    about: Line = Field("", title="Meaning")
    limiting: bool = Field(False, title="Limiting")


class Archetype(NamedRow):
    income: Price = Field(title="Monthly income")
    tolerance: Count = Field(10, title="Tolerance")
    about: Line = Field("", title="Who they are")
    attributes: tuple[Attribute, ...] = Field((), title="Favourite attributes")
    # Advice only, so a name that its table lacks is passed over.
    skills: tuple[str, ...] = Field((), title="Favourite skills")
    enhancements: tuple[str, ...] = Field((), title="Favourite enhancements")
    gear: tuple[str, ...] = Field((), title="Favourite gear")
    traits: tuple[str, ...] = Field((), title="Favourite Traits")


class ServiceEvent(RangedRow, NamedRow):
    """What a year of service leaves behind."""

    about: Line = Field("", title="Story")
    weakens: Attribute | None = Field(None, title="Lowers by 1")
    money: Annotated[int, Field(ge=-(10**9), le=10**9), IN_COIN] = Field(0, title="Money")
    gear: Annotated[str, GEAR] = Field("", title="Gear")


class Suggestions(Row):
    words: tuple[Name, ...] = Field(min_length=1, title="Suggestions")


class Opponent(NamedRow):
    kind: Line = Field("", title="Kind")
    about: Line = Field("", title="Who they are")
    attributes: tuple[Rating, ...] = Field(min_length=7, max_length=7, title="STR, DEX, SPD, RES, INT, WILL, AURA")
    skills: Annotated[tuple[str, ...], RowOf("skills")] = Field((), title="Skills")
    level: Rating = Field(0, title="Levels in each")
    gear: Annotated[tuple[str, ...], GEAR] = Field((), title="Gear")
    enhancements: Annotated[tuple[str, ...], RowOf("enhancements")] = Field((), title="Enhancements")
    units: tuple[Annotated[int, Field(ge=1, le=99)], ...] = Field((), title="Their Units")
    hide: int = Field(0, ge=0, le=99, title="Natural armour")
    karma: Count = Field(0, title="Karma")
