"""The survival throw, and what follows when it fails."""

from rules.games.underworld.creation.life import Life, LifeEnded
from rules.games.underworld.creation.throws import Stakes, bonuses, consult, throw
from rules.games.underworld.data import DISCHARGE
from rules.games.underworld.mechanics.options import SECOND_CHANCE
from rules.games.underworld.vocabulary import Area, Fate, Modified
from rules.procedures import Procedure, Tone

FATES = {Fate.LOST: "The character is lost", Fate.MUSTER_OUT: "Muster out", Fate.CIVILIAN_TERM: "An honest term first"}


def survive(life: Life, target: int, throw_id: str = Modified.SURVIVAL, dice: str = "2d6") -> Procedure[bool]:
    """Whether the year runs its course. An arrest ends the year; a Discharge ends the career."""
    found = bonuses(life, throw_id)
    if life.survival_penalty:
        found.append((-life.survival_penalty, "refusing to inform"))
        life.survival_penalty = 0
    if (yield from throw(life, "survival", "Survival", target, found, dice=dice, stakes=Stakes.VITAL)):
        return True
    if life.book.options.flag(SECOND_CHANCE.name) and (
        yield from throw(
            life, "second-survival", "Second survival throw", target, found, dice=dice, stakes=Stakes.VITAL
        )
    ):
        life.area, life.imprisoned_through = Area.PRISON, life.sheet.terms + 1
        yield from life.note("It went wrong: sentenced to Prison for the rest of this term and the next.", Tone.BAD)
    else:
        yield from discharge(life)
    return False


def discharge(life: Life) -> Procedure[None]:
    row = yield from consult(
        life,
        "discharge",
        "Discharge",
        DISCHARGE,
        lambda row: FATES[row.fate],
        dreaded=lambda row: row.fate is Fate.LOST,
    )
    if row.fate is Fate.LOST:
        year = life.sheet.career[-1]
        raise LifeEnded(f"Lost at {life.sheet.age}", f"A year of {year.name} in term {year.term} was this one's last.")
    life.discharge = row.fate
    yield from life.note("It went badly wrong, and the career is over.", Tone.DISASTER)
