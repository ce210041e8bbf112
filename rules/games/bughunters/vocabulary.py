"""The names that both the tables and the sheet use."""

from enum import StrEnum


class Trait(StrEnum):
    MENTAL = "mental"
    PHYSICAL = "physical"
    SPIRITUAL = "spiritual"

    @property
    def label(self) -> str:
        return self.value.capitalize()


class FireMode(StrEnum):
    BURST = "burst"
    AUTOFIRE = "autofire"

    @property
    def label(self) -> str:
        return self.value.capitalize()
