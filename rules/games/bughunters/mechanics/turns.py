"""How much fits in a Critical Turn. An attack takes its share of the turn, so weapons can be mixed."""

from fractions import Fraction

from rules.games.bughunters.mechanics.wounds import afflictions, require_conscious
from rules.games.bughunters.rows import Hindrance
from rules.games.bughunters.sheet import Trooper
from rules.moves import Situation
from rules.rulebook import Rulebook

WHOLE_TURN = Fraction(1)


def halted_by(book: Rulebook, sheet: Trooper) -> list[str]:
    return [row.name.lower() for row in afflictions(book, sheet) if row.hinders is Hindrance.HALTED]


def take_time(situation: Situation[Trooper], part: Fraction, deed: str) -> None:
    """Requires that the character can act and has this part of the turn left, and uses it."""
    actor, turn = situation.actor, situation.turn
    require_conscious(situation)
    for cause in halted_by(situation.book, actor.sheet):
        situation.require(False, f"{actor.name} is {cause} and cannot act.")
    if turn is None:
        return
    needs = "the whole Critical Turn" if part == WHOLE_TURN else f"{part} of the Critical Turn"
    left = WHOLE_TURN - sum(map(Fraction, turn.marks))
    has = f"only {left}" if left > 0 else "none of it"
    situation.require(part <= left, f"{deed} takes {needs}, and {actor.name} has {has} left.")
    turn.marks.append(str(part))
