"""The names that both the tables and the sheet use."""

from rules.text.words import Labelled


class Trait(Labelled):
    MENTAL = "mental"
    PHYSICAL = "physical"
    SPIRITUAL = "spiritual"


class FireMode(Labelled):
    BURST = "burst"
    AUTOFIRE = "autofire"
