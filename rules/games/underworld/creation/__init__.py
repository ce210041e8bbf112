"""The whole lifepath, in the article's order."""

from rules.game import Created, Lost
from rules.games.underworld.creation.careers import serve
from rules.games.underworld.creation.life import CHARACTERISTICS, NAME, YOUTH, Life, LifeEnded
from rules.games.underworld.creation.mustering import buy_a_weapon, muster_out
from rules.games.underworld.creation.youth import enlist, grow_up, roll_characteristics
from rules.games.underworld.sheet import UnderworldSheet
from rules.procedures import Procedure, Stage, Write
from rules.rulebook import Rulebook

GIVEN_NAMES = ("Anouk", "Bastian", "Dessa", "Enzo", "Ilse", "Joaquim", "Kesh", "Marisol", "Odile", "Renn", "Tomasz")
FAMILY_NAMES = ("Achterberg", "Calloway", "Dragomir", "Esquivel", "Haddad", "Ishikawa", "Maro", "Okonkwo", "Voss")
NAMES_SUGGESTED = 6


def create(book: Rulebook) -> Procedure[Created[UnderworldSheet] | Lost]:
    life = Life(book)
    try:
        yield from Stage(CHARACTERISTICS, life.sheet)
        yield from roll_characteristics(life)
        yield from Stage(YOUTH, life.sheet)
        yield from grow_up(life)
        yield from enlist(life)
        yield from serve(life)
        yield from muster_out(life)
        yield from buy_a_weapon(life)
    except LifeEnded as ending:
        return Lost(ending.title, ending.text)
    yield from Stage(NAME, life.sheet)
    name = yield from Write("name", "What name do you go by?", suggestions=_names(life.sheet))
    return Created(name, life.sheet)


def _names(sheet: UnderworldSheet) -> list[str]:
    """A few names that differ from one character to the next, yet come out the same at every replay."""
    start = int(sheet.characteristics.profile, 16)
    return [
        f"{GIVEN_NAMES[each % len(GIVEN_NAMES)]} {FAMILY_NAMES[each % len(FAMILY_NAMES)]}"
        for each in range(start, start + NAMES_SUGGESTED)
    ]
