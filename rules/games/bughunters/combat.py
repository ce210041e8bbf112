"""Critical Turns, for the shared tracker."""

from collections.abc import Sequence

from rules.combat import Combat, Order
from rules.games.bughunters import opponents
from rules.games.bughunters.armour import initiative_penalty
from rules.games.bughunters.data import OPPONENTS
from rules.games.bughunters.hits import keep_burning
from rules.games.bughunters.sheet import Trooper
from rules.games.bughunters.turns import halted_by
from rules.inputs import Input, Option, Values
from rules.moves import Situation
from rules.procedures import Procedure, Roll
from rules.rulebook import Rulebook


class CriticalTurns(Combat[Trooper]):
    order = Order.FRESH
    round_name = "Critical Turn"
    round_seconds = 3
    distance_unit = "yards"

    def initiative(self, situation: Situation[Trooper]) -> Procedure[tuple[int, ...]]:
        sheet = situation.actor.sheet
        penalty = initiative_penalty(sheet)
        rolled = yield from Roll("initiative", "Initiative", f"1d10{penalty:+}" if penalty else "1d10")
        return rolled.total, sheet.physical.score

    def round_begins(self, situation: Situation[Trooper]) -> Procedure[None]:
        return keep_burning(situation)

    def is_halted(self, book: Rulebook, sheet: Trooper) -> bool:
        return bool(halted_by(book, sheet))

    def opponents(self, book: Rulebook) -> Sequence[Option]:
        return [opponents.listed(row) for row in book[OPPONENTS]]

    def opponent(self, book: Rulebook, opponent_id: str) -> Trooper:
        return opponents.muster(book, book[OPPONENTS][opponent_id])

    def sketch_inputs(self, book: Rulebook) -> Sequence[Input]:
        return opponents.sketch_inputs(book)

    def sketch(self, book: Rulebook, values: Values) -> Trooper:
        return opponents.sketch(book, values)
