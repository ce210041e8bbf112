"""The names that both the tables and the sheet use."""

from enum import StrEnum

from rules.text.words import Labelled


class Stat(StrEnum):
    STRENGTH = "strength"
    COORDINATION = "coordination"
    CONSTITUTION = "constitution"
    INTELLECT = "intellect"
    WILLPOWER = "willpower"

    @property
    def label(self) -> str:
        return "CoOrdination" if self is Stat.COORDINATION else self.value.capitalize()


class Location(Labelled):
    HEAD = "head"
    CHEST = "chest"
    BELLY = "belly"
    SHOULDER = "shoulder"
    ARM = "arm"
    LEG = "leg"
