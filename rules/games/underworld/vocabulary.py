"""The few names that the rules themselves depend on. Everything else is a row of some table."""

from enum import StrEnum
from functools import cached_property


class Word(StrEnum):
    @cached_property
    def label(self) -> str:
        return self.value.capitalize()

    @cached_property
    def column(self) -> str:
        """The field that holds this one's figure, on a sheet or in a table."""
        return self.value.replace("-", "_")


class Characteristic(Word):
    """In the order of the profile."""

    STRENGTH = "strength"
    DEXTERITY = "dexterity"
    ENDURANCE = "endurance"
    INTELLIGENCE = "intelligence"
    EDUCATION = "education"
    SOCIAL_STANDING = "social-standing"

    @cached_property
    def label(self) -> str:
        return self.value.replace("-", " ").title()

    @cached_property
    def short(self) -> str:
        return self.label[:3]


CHARACTERISTIC_IDS = {each.value: each for each in Characteristic}


class Organisation(Word):
    SYNDICATE = "syndicate"
    GANG = "gang"
    INDEPENDENT = "independent"


class Area(Word):
    ON_PLANET = "on-planet"
    OFF_PLANET = "off-planet"
    PRISON = "prison"


class Fate(Word):
    """What a Discharge comes to."""

    LOST = "lost"
    MUSTER_OUT = "muster-out"
    CIVILIAN_TERM = "civilian-term"


class DutyProcedure(Word):
    USUAL = "usual"
    INFORMER = "informer"
    ROGUE = "rogue"
    PIRATE = "pirate"


class Modified(Word):
    """The lifepath's throws that a modifier can apply to."""

    COLLEGE_ADMISSION = "college-admission"
    COLLEGE_SUCCESS = "college-success"
    COLLEGE_EDUCATION = "college-education"
    HONOURS = "honours"
    ENLISTMENT = "enlistment"
    SURVIVAL = "survival"
    PROMOTION = "promotion"
    CONNECTION = "connection"
    SKILL = "skill"
    ROGUE_SURVIVAL = "rogue-survival"
    ROGUE_SKILL = "rogue-skill"
    PIRATE_SURVIVAL = "pirate-survival"
    PIRATE_SKILL = "pirate-skill"
    BENEFIT = "benefit"
    CASH = "cash"
