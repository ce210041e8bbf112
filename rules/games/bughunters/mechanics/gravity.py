"""High-G: a Maneuvering check comes before any other, and failing it hurts and dazes."""

from collections.abc import Callable
from fractions import Fraction

from rules.dice import whole_percent
from rules.games.bughunters.data import CONDITIONS
from rules.games.bughunters.mechanics.rolls import Attempt, Gravity, odds, roll_under
from rules.games.bughunters.mechanics.skills import HIGH_G
from rules.games.bughunters.mechanics.wounds import HIGH_G_STRAIN, inflict, is_out
from rules.games.bughunters.sheet import Trooper
from rules.moves import Forecast, Outcome, Situation
from rules.procedures import Procedure, Roll, Tone
from rules.rulebook import Rulebook

COLLAPSE = Outcome("strains against the gravity", "Collapses", Tone.DISASTER)


def _comes_first(attempt: Attempt) -> bool:
    return attempt.gravity is Gravity.HIGH and attempt.subject != HIGH_G


def bear_gravity(situation: Situation[Trooper], attempt: Attempt) -> Procedure[bool]:
    """Whether the character is still able to make the attempt."""
    book, sheet = situation.book, situation.actor.sheet
    if not _comes_first(attempt):
        return True
    result = yield from roll_under(book, "high-g", "Maneuvering, High-G", Attempt(HIGH_G).chance(book, sheet))
    if result.passed:
        return True
    yield from suffer_strain(situation)
    return situation.overruled or not is_out(book, sheet)


def suffer_strain(situation: Situation[Trooper]) -> Procedure[None]:
    damage = yield from Roll("high-g.damage", "High-G strain", f"1d{situation.book.figure('high-g-die')}")
    with situation.effect(situation.actor, f"{damage.total} damage, dazed by High-G") as sheet:
        _strain(situation.book, sheet, damage.total, situation.now)


def _strain(book: Rulebook, sheet: Trooper, damage: int, now: int) -> None:
    sheet.physical.damage += damage
    sheet.rested = 0
    inflict(sheet, book[CONDITIONS][HIGH_G_STRAIN], now)


def weighed(situation: Situation[Trooper], attempt: Attempt, succeeds: Callable[[Trooper], Fraction]) -> Fraction:
    """The chance of something, over every way that the High-G check can leave the character."""
    book, sheet = situation.book, situation.actor.sheet
    if not _comes_first(attempt):
        return succeeds(sheet)
    copes = odds(book, Attempt(HIGH_G).chance(book, sheet).value)
    sides = book.figure("high-g-die")
    total = copes * succeeds(sheet)
    for damage in range(1, sides + 1):
        strained = sheet.model_copy(deep=True)
        _strain(book, strained, damage, situation.now)
        if not is_out(book, strained):
            total += (1 - copes) * succeeds(strained) / sides
    return total


def foresee(situation: Situation[Trooper], attempt: Attempt, about: str = "") -> Forecast:
    book, sheet = situation.book, situation.actor.sheet
    chance = weighed(situation, attempt, lambda left: odds(book, attempt.chance(book, left).value))
    working = attempt.chance(book, sheet).breakdown
    if _comes_first(attempt):
        working += f", after Maneuvering, High-G at {Attempt(HIGH_G).chance(book, sheet).value}"
    return Forecast(chance, whole_percent(chance), working, about)
