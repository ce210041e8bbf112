"""The facts of a character from any background, or of anything that one fights."""

from typing import Annotated

from pydantic import Field

from rules.clock import MOMENT
from rules.games.twurps.vocabulary import Location, Stat
from rules.sheets import MOST_ENTRIES, Entry, Line, Part, Pins, Sheet, Tally
from rules.sheets.edits import COUNTER

HIGHEST_SCORE = 999
Score = Annotated[int, Field(ge=0, le=HIGHEST_SCORE), COUNTER]
Velocity = Annotated[int, Field(ge=-9999, le=9999), COUNTER]


class Stats(Part):
    strength: Score = 15
    coordination: Score = Field(15, title="CoOrdination")
    constitution: Score = 15
    intellect: Score = 15
    willpower: Score = 15

    def __getitem__(self, stat: Stat) -> int:
        return int(getattr(self, stat))

    def __setitem__(self, stat: Stat, score: int) -> None:
        setattr(self, stat, score)


class Wounds(Part):
    """Damage in each location. Wound levels are read from these, so hits add up in any order."""

    head: Tally = 0
    chest: Tally = 0
    belly: Tally = 0
    shoulder: Tally = 0
    arm: Tally = 0
    leg: Tally = 0

    def __getitem__(self, location: Location) -> int:
        return int(getattr(self, location))

    def __setitem__(self, location: Location, damage: int) -> None:
        setattr(self, location, damage)


class FinerStat(Entry):
    score: Score = 15


class Skill(Entry):
    score: Score = Field(15, title="Percentage")
    studied: Tally = Field(0, title="Days studied")


class Looks(Part):
    skin: Line = ""
    eyes: Line = ""
    hair: Line = ""


class Job(Part):
    career: Line = ""
    profession: Line = ""
    rank: int = Field(0, ge=0, le=99)
    # Copied from the tables, as are the figures below.
    titles: list[Line] = Field([], max_length=100, title="Titles of its ranks")
    promoted_on: Stat = Stat.INTELLECT
    hazardous: bool = Field(False, title="Hazardous work")
    employed: bool = Field(False, title="Draws wages")

    @property
    def title(self) -> str:
        return self.titles[min(self.rank, len(self.titles) - 1)] if self.titles else ""


class Drift(Part):
    """Movement without gravity, in hexes a round along two of the grid's axes."""

    weightless: bool = False
    adrift: bool = Field(False, title="Away from any wall")
    tumbling: bool = Field(False, title="Out of control")
    north: Velocity = Field(0, title="Speed north")
    south_east: Velocity = Field(0, title="Speed south-east")


class Person(Sheet):
    stats: Stats = Field(Stats(), title="")
    finer_stats: list[FinerStat] = Field([], max_length=MOST_ENTRIES)
    skills: list[Skill] = Field([], max_length=MOST_ENTRIES)
    studying: Line = Field("", title="Skill in training")  # its id

    people: Line = ""
    looks: Looks = Field(Looks(), title="")
    status: Line = Field("", title="Family status")
    family: Line = Field("", title="Family profession")
    parents: Line = ""
    pins: Pins = {}
    job: Job = Field(Job(), title="")
    past: list[Entry] = Field([], max_length=MOST_ENTRIES, title="Life so far")

    age: Tally = 25
    ageing_from: Tally = Field(0, title="Ageing starts at")  # 0 is never
    died_of_age: bool = Field(False, title="Died of old age")

    wounds: Wounds = Wounds()
    treated_until: Annotated[int | None, MOMENT] = Field(None, title="Next treatment")
    hide: int = Field(0, ge=0, le=HIGHEST_SCORE, title="Natural armour")
    drift: Drift = Field(Drift(), title="Zero-G")
