"""The one roll of the game: d%, at or under a chance."""

from dataclasses import dataclass
from fractions import Fraction

from rules.moves import Forecast
from rules.procedures import Procedure, Roll, Tone
from rules.rulebook import Rulebook
from rules.sheets import Derived

FUMBLE = 100


@dataclass(frozen=True)
class Attempt:
    chance: int
    rolled: int
    critical: bool

    @property
    def fumbled(self) -> bool:
        return self.rolled == FUMBLE

    @property
    def passed(self) -> bool:
        return self.rolled <= self.chance and not self.fumbled

    @property
    def margin(self) -> int:
        return self.chance - self.rolled

    @property
    def label(self) -> str:
        if self.passed:
            return "Critical" if self.critical else "Success"
        return "Fumble" if self.fumbled else "Failure"

    @property
    def tone(self) -> Tone:
        if self.passed:
            return Tone.TRIUMPH if self.critical else Tone.GOOD
        return Tone.DISASTER if self.fumbled else Tone.BAD

    def beats(self, other: "Attempt") -> bool:
        """In an opposed roll the larger margin wins, and a failure wins nothing."""
        return self.passed and (not other.passed or self.margin > other.margin)


def likelihood(chance: int) -> Fraction:
    return Fraction(max(0, min(chance, FUMBLE - 1)), FUMBLE)


def likelihood_of_beating(chance: int, rival: int) -> Fraction:
    """The chance of winning an opposed roll. The rival must pass by at least the same margin to stop it."""
    passing = range(1, min(chance, FUMBLE - 1) + 1)
    return sum((1 - likelihood(rival - (chance - rolled)) for rolled in passing), Fraction(0)) / FUMBLE


def foresee(chance: Derived, about: str = "") -> Forecast:
    return Forecast(likelihood(chance.value), f"{max(chance.value, 0)}%", chance.breakdown, about)


def roll_under(
    book: Rulebook, key: str, title: str, chance: Derived, *, who: str = "", about: str = ""
) -> Procedure[Attempt]:
    says_nothing_new = chance.breakdown == f"{title} {chance.value}"
    rolled = yield from Roll(
        key,
        title,
        "d100",
        target=f"{max(chance.value, 0)} or less",
        working="" if says_nothing_new else chance.breakdown,
        chance=likelihood(chance.value),
        who=who,
        about=about,
    )
    return Attempt(chance.value, rolled.total, rolled.total <= chance.value // book.figure("critical"))
