"""The game's fixed vocabulary, shared by its tables and its sheet."""

from enum import IntEnum, StrEnum

from rules.text.words import Labelled

TURN = 4  # seconds


class Attribute(StrEnum):
    STR = "str"
    DEX = "dex"
    SPD = "spd"
    RES = "res"
    INT = "int"
    WILL = "will"
    AURA = "aura"

    @property
    def label(self) -> str:
        return self.name


class Grade(IntEnum):
    """Only an F is false. A Pass/Fail Challenge that is passed counts as a D."""

    F = 0
    D = 1
    C = 2
    B = 3
    A = 4

    @property
    def id(self) -> str:
        return self.name.lower()


class Damage(StrEnum):
    ST = "ST"
    KO = "KO"
    LW = "LW"
    MW = "MW"
    HW = "HW"
    IN = "IN"
    KL = "KL"

    @property
    def label(self) -> str:
        return self.value


class Wound(IntEnum):
    """A place on the wound track, and also the steps by which such a wound moves it."""

    OK = 0
    LW = 1
    MW = 2
    HW = 3
    IN = 4
    KL = 5


class Harm(Labelled):
    IMPACT = "impact"
    HEAT = "heat"
    COLD = "cold"
    ELECTRICITY = "electricity"
    SOUND = "sound"
    RADIATION = "radiation"
    POISON = "poison"
    GAS = "gas"
    MIND = "mind"


class Variant(Labelled):
    PLAIN = "plain"
    BONUS = "bonus"
    LIMITATION = "limitation"


class Works(Labelled):
    """How an enhancement is played."""

    PASSIVE = "passive"
    SENSE = "sense"  # against a Difficulty
    CONTEST = "contest"  # against a target's attribute
    ATTACK = "attack"  # hit, then Penetration
    BLAST = "blast"  # Penetration alone
    BOMB = "bomb"
    POISON = "poison"
    LASTING = "lasting"  # a condition on its user
    SUSTAINED = "sustained"  # Stress for every Turn
    SURGE = "surge"


class Therapy(Labelled):
    SHORTENS = "shortens"
    ENDS = "ends"


def plain(number: int) -> str:
    return str(number).replace("-", "−")
