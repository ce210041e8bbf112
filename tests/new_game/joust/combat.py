from collections.abc import Sequence

from rules.combat import Combat, Order
from rules.inputs import Input, Number, Option, Values
from rules.moves import Situation
from rules.procedures import Procedure
from rules.rulebook import Rulebook

from .data import RIVALS
from .sheet import Knight


class Passes(Combat[Knight]):
    order = Order.FIXED
    round_name = "Pass"
    round_seconds = 20
    distance_unit = "yards"

    def initiative(self, situation: Situation[Knight]) -> Procedure[tuple[int, ...]]:
        yield from ()
        return (situation.actor.sheet.skill,)

    def opponents(self, book: Rulebook) -> Sequence[Option]:
        return [Option(row.id, row.name) for row in book[RIVALS]]

    def opponent(self, book: Rulebook, opponent_id: str) -> Knight:
        row = book[RIVALS][opponent_id]
        return Knight(skill=row.skill, stamina=row.stamina)

    def sketch_inputs(self, book: Rulebook) -> Sequence[Input]:
        return [Number("skill", "Skill", high=6, default=1)]

    def sketch(self, book: Rulebook, values: Values) -> Knight:
        return Knight(skill=values.number("skill"))
