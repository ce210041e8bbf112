"""The facts of a veteran, or of anyone whom a veteran meets."""

from typing import Annotated

from pydantic import Field, JsonValue

from rules.clock import MOMENT
from rules.games.underground.rows import Power
from rules.games.underground.vocabulary import Attribute, Harm, Variant, Wound
from rules.sheets import MOST_ENTRIES, Entry, Line, Money, Part, Secrets, Sheet, Tally
from rules.sheets.edits import COUNTER

Score = Annotated[int, Field(ge=-99, le=99), COUNTER]
Moment = Annotated[int | None, MOMENT]


class Attributes(Part):
    """As recruited, before any enhancement."""

    strength: Score = Field(0, title="STR")
    dexterity: Score = Field(0, title="DEX")
    speed: Score = Field(0, title="SPD")
    resilience: Score = Field(0, title="RES")
    intellect: Score = Field(0, title="INT")
    willpower: Score = Field(0, title="WILL")
    aura: Score = Field(0, title="AURA")

    def __getitem__(self, attribute: Attribute) -> int:
        score: int = getattr(self, FIELDS[attribute])
        return score

    def __setitem__(self, attribute: Attribute, score: int) -> None:
        setattr(self, FIELDS[attribute], score)


FIELDS = dict(zip(Attribute, Attributes.model_fields, strict=True))


class Skill(Entry):
    attribute: Attribute = Field(Attribute.INT, title="Attribute")
    level: Score = Field(0, title="Levels")
    # Without any, the skill covers them all.
    specialties: list[Entry] = Field([], max_length=20, title="Specialties")
    focus: int = Field(0, ge=0, le=9, title="Specialty bonus")


class Enhancement(Entry):
    units: Annotated[int, Field(ge=1, le=99), COUNTER] = Field(1, title="Units")
    stress: Tally = Field(0, title="Stress")
    variant: Variant = Field(Variant.PLAIN, title="Variant")
    weakness: Harm | None = Field(None, title="Weak against")
    note: Line = Field("", title="Note")
    # A copy, so that replacing the table never changes a finished veteran.
    row: dict[str, JsonValue] = {}

    @property
    def power(self) -> Power:
        return Power.model_validate(self.row or {"id": self.id, "name": self.name})

    @property
    def kind(self) -> str:
        return str(self.row.get("id", self.id))

    @property
    def limited(self) -> bool:
        return self.variant is Variant.LIMITATION


class Vow(Entry):
    """A Trait or a Code."""

    limiting: bool = Field(False, title="Limiting")


class Dose(Entry):
    until: Annotated[int, MOMENT] = Field(0, title="Wears off")
    spent: bool = Field(False, title="No longer helping")


class Timers(Part):
    """Passing time compares Stress and wounds with what it last saw, so a gain restarts the wait however it came."""

    stress_seen: int = Field(0, title="Stress last seen")
    recovers: Moment = Field(None, title="Next Stress recovery")
    wounds_seen: int = Field(0, title="Wounds last seen")
    heals: Moment = Field(None, title="Next healing")
    dies: Moment = Field(None, title="Dies without aid")
    fired: Moment = Field(None, title="Last fired")


class KarmaOrders(Part):
    """What to spend a point on as time passes, when nobody can be asked."""

    psychosis: bool = Field(False, title="Holding off a psychosis or rage")
    recovery: bool = Field(False, title="A better Stress recovery")
    healing: bool = Field(False, title="Healing")


class Veteran(Sheet):
    archetype: Line = Field("", title="Archetype")
    rank: Line = Field("", title="Rank")
    years: int = Field(0, ge=0, le=99, title="Years served")
    income: Money = Field(0, title="Monthly income")
    traits: list[Vow] = Field([], max_length=MOST_ENTRIES, title="Traits")
    codes: list[Vow] = Field([], max_length=MOST_ENTRIES, title="Codes")
    record: list[Entry] = Field([], max_length=MOST_ENTRIES, title="Service record")

    attributes: Attributes = Field(Attributes(), title="")
    skills: list[Skill] = Field([], max_length=MOST_ENTRIES, title="Skills")
    enhancements: list[Enhancement] = Field([], max_length=MOST_ENTRIES, title="Enhancements")
    karma: Tally = Field(1, title="Karma")
    karma_orders: KarmaOrders = Field(KarmaOrders(), title="Karma as time passes")
    rewards: Tally = Field(0, title="Reward Points")

    stress: Tally = Field(0, title="Stress")
    base_tolerance: int = Field(10, ge=0, le=999, title="Base Tolerance")
    triggers: list[Entry] = Field([], max_length=MOST_ENTRIES, title="Flashback triggers")
    alter_ego: Line = Field("", title="Alter ego")
    medicates: bool = Field(True, title="Takes each day’s dose")
    doses: list[Dose] = Field([], max_length=MOST_ENTRIES, title="Doses")

    wounds: Tally = Field(0, title="Wound steps")
    first_aided: bool = Field(False, title="First Aid tried")
    stabilised: bool = Field(False, title="Stabilised")
    operated: bool = Field(False, title="Operated on")
    surge: Tally = Field(0, title="Adrenal Surge")
    hide: int = Field(0, ge=0, le=99, title="Natural armour")
    timers: Timers = Field(Timers(), title="")
    recruited: bool = Field(True, title="Bound by the rules for veterans")

    @property
    def wound(self) -> Wound:
        return Wound(min(self.wounds, Wound.KL))

    def enhancement(self, kind: str) -> Enhancement | None:
        return next((each for each in self.enhancements if each.kind == kind), None)

    def units_of(self, kind: str) -> int:
        return found.units if (found := self.enhancement(kind)) else 0

    def is_limited_in(self, kind: str) -> bool:
        return (found := self.enhancement(kind)) is not None and found.limited


class Chart(Secrets):
    """The veteran's medical chart: values that their player must not know."""

    bonus: int = Field(0, ge=0, le=999, title="Tolerance from medication")
    dose_ends: Moment = Field(None, title="For the dose that ends")
