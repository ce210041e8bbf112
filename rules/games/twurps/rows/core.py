"""The columns of the core's tables, which every background shares unless it has its own."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from rules.games.twurps.vocabulary import Stat
from rules.sheets import Line, Name
from rules.tables import DiceText, NamedRow, RangedRow, RowOf

SkillId = Annotated[str, RowOf("skills", "local-skills")]
SkillIds = Annotated[tuple[str, ...], RowOf("skills", "local-skills")]
Small = Annotated[int, Field(ge=0, le=999)]
Percentage = Annotated[int, Field(ge=0, le=100)]
Modifier = Annotated[int, Field(ge=-999, le=999)]


class Result(RangedRow):
    name: Name = Field(title="Result")


class SkillKind(StrEnum):
    BODY = "body"
    LEARNING = "learning"
    TRADE = "trade"
    SOCIAL = "social"
    WEAPON = "weapon"
    TRANSPORT = "transport"
    UNCANNY = "uncanny"

    @property
    def label(self) -> str:
        return {"body": "Body and wits", "trade": "Trades", "weapon": "Weapons"}.get(self, self.capitalize())


class SkillRow(NamedRow):
    kind: SkillKind
    stat: Stat = Field(title="Starts at")
    needs_training: bool = Field(False, title="No chance untrained")
    about: Line = Field("", title="Covers")


class Profession(NamedRow):
    promoted_on: Stat
    skills: SkillIds = Field(min_length=1)
    ranks: tuple[Name, ...] = Field(min_length=1, max_length=100, title="Ranks, from 0")


class Family(RangedRow):
    profession: Annotated[str, RowOf("professions")] = Field(min_length=1)


class Lesson(Result):
    """Something that befalls a child, and the skill that it leaves."""

    skill: SkillId = ""
    gain: Small = 0


class Promotion(RangedRow):
    chance: Modifier = Field(title="Chance, before the stat")


class Ageing(Result):
    strength: Small = Field(0, title="Strength lost")
    coordination: Small = Field(0, title="CoOrdination lost")
    constitution: Small = Field(0, title="Constitution lost")
    intellect: Small = Field(0, title="Intellect lost")
    fatal: bool = False


class Adjustment(NamedRow):
    modifier: Modifier


class RangeBand(Adjustment):
    reach: int = Field(ge=1, le=999, title="Up to this many times the range")


class HitLocation(Result):
    damage: Modifier = Field(0, title="Added to damage")
    vital: bool = Field(False, title="Can kill")


class Severity(StrEnum):
    HURT = "hurt"
    DOWN = "down"
    DYING = "dying"
    DEAD = "dead"


class WoundLevel(Result):
    penalty: Small = Field(0, title="Off every chance")
    leaves: Severity = Severity.HURT


class Care(NamedRow):
    days: int = Field(ge=1, le=999, title="Days to heal a point in every location")
    stabilises: bool = Field(False, title="Stops the dying")


class Remedy(NamedRow):
    skill: SkillId = Field(min_length=1)
    heals: DiceText = Field(min_length=1)


class Mishap(Result):
    shoots_self: bool = Field(False, title="A bullet in the leg")
