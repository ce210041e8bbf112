"""An Underworld character, as it is stored."""

from typing import Annotated, Self

from pydantic import Field

from rules.clock import MOMENT
from rules.games.underworld.rows.play import SkillRow
from rules.games.underworld.vocabulary import Characteristic, Organisation
from rules.sheets import MOST_ENTRIES, Entry, Line, Part, Prose, Sheet, Tally, find

HIGHEST_CHARACTERISTIC = 15
DAYS_IN_A_YEAR = 365

Score = Annotated[int, Field(ge=0, le=HIGHEST_CHARACTERISTIC)]
Age = Annotated[int, Field(ge=0, le=999)]


class Characteristics(Part):
    strength: Score = 7
    dexterity: Score = 7
    endurance: Score = 7
    intelligence: Score = 7
    education: Score = 7
    social_standing: Score = Field(7, title="Social Standing")

    @classmethod
    def from_profile(cls, profile: str) -> Self:
        return cls(**{each.column: int(digit, 16) for each, digit in zip(Characteristic, profile, strict=True)})

    @property
    def profile(self) -> str:
        return "".join(f"{self[each]:X}" for each in Characteristic)

    def __getitem__(self, characteristic: Characteristic) -> int:
        return int(getattr(self, characteristic.column))

    def __setitem__(self, characteristic: Characteristic, score: int) -> None:
        setattr(self, characteristic.column, max(0, min(score, HIGHEST_CHARACTERISTIC)))


class Skill(Entry):
    level: int = Field(1, ge=0, le=2 * HIGHEST_CHARACTERISTIC)
    characteristic: Characteristic = Field(Characteristic.INTELLIGENCE, title="Usual characteristic")
    encounter: bool = Field(False, title="Counts as a local encounter")

    @classmethod
    def from_row(cls, row: SkillRow, level: int = 1) -> Self:
        return cls(id=row.id, name=row.name, level=level, characteristic=row.characteristic, encounter=row.encounter)

    def __str__(self) -> str:
        return f"{self.name}-{self.level}"


class Connection(Entry):
    met: Line = Field("", title="How you met")
    location: Line = ""
    relationship: Line = ""
    note: Prose = ""

    @property
    def about(self) -> str:
        facts = {"Relationship": self.relationship, "Location": self.location, "How you met": self.met}
        lines = [f"- **{label}:** {words}" for label, words in facts.items() if words]
        return "\n\n".join(filter(None, ["\n".join(lines), self.note]))


class Year(Entry):
    """A stretch of the career, named for what it was spent on."""

    age: Age = 18
    term: int = Field(0, ge=0, le=99)  # 0 lies outside the terms: college, mustering out
    setting: Line = ""  # "Gang, Off-planet"
    story: Prose = ""


class UnderworldSheet(Sheet):
    characteristics: Characteristics = Field(default_factory=Characteristics, title="")
    age: Age = 18
    terms: int = Field(0, ge=0, le=99)
    organisation: Organisation | None = None
    rank: Line = ""
    made: bool = False
    brownie_points: Tally = 0
    # One count for all three physical characteristics, so that hits applied in any order come to the same.
    damage: Tally = 0
    treated: int = Field(0, ge=0, le=1_000_000, title="Damage already treated")
    skills: list[Skill] = Field([], max_length=MOST_ENTRIES)
    connections: list[Connection] = Field([], max_length=MOST_ENTRIES)
    career: list[Year] = Field([], max_length=MOST_ENTRIES)
    anniversary: int | None = Field(None, ge=1, le=DAYS_IN_A_YEAR, title="Day of retirement")
    world: Line = ""
    call_due: Annotated[int | None, MOMENT] = Field(None, title="Courtesy call due")

    @property
    def skill_levels(self) -> int:
        return sum([skill.level for skill in self.skills])

    @property
    def skill_limit(self) -> int:
        return self.characteristics.intelligence + self.characteristics.education

    def level(self, skill_id: str) -> int | None:
        """None is unskilled, which is worse than level 0."""
        skill = find(self.skills, skill_id)
        return skill.level if skill else None
