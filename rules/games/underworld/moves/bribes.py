"""A bribe, which goes better through the right connection."""

from collections.abc import Sequence

from rules.games.underworld.data import CREDITS
from rules.games.underworld.mechanics.rolls import MODIFIER, Task, attempt, difficulty_input, take_the_turn
from rules.games.underworld.mechanics.skills import BRIBERY, skill_row
from rules.games.underworld.moves.courtesy import among_locals
from rules.games.underworld.sheet import UnderworldSheet
from rules.inputs import Input, Number, Option, Pick
from rules.moves import Forecast, Move, Outcome, Situation, Use
from rules.procedures import Procedure
from rules.rulebook import Rulebook
from rules.sheets import find


class Bribe(Move[UnderworldSheet]):
    slug = "bribe"
    title = "Offer a bribe"
    use = Use.ACTION
    heeds_party = True

    def inputs(self, book: Rulebook, sheet: UnderworldSheet, subject: str) -> Sequence[Input]:
        known = [Option(each.id, each.name, each.location or each.met) for each in sheet.connections]
        fits = "+1 if you and the GM agree that this one can help."
        return [
            Number("credits", "Credits offered", help="Paid only if the bribe is taken.", high=10**12),
            Pick("connection", "Connection", [Option("none", "None"), *known], help=fits),
            difficulty_input(book),
            MODIFIER,
        ]

    def forecast(self, situation: Situation[UnderworldSheet]) -> Forecast:
        return _task(situation).forecast()

    def play(self, situation: Situation[UnderworldSheet]) -> Procedure[Outcome]:
        actor, amount = situation.actor, situation.values.number("credits")
        situation.require(
            amount <= max(0, actor.sheet.money), f"{actor.name} has only {CREDITS.show(actor.sheet.money)}."
        )
        take_the_turn(situation)
        result = yield from attempt(situation, _task(situation))
        if result.passed:
            with situation.effect(actor, CREDITS.show(amount)) as sheet:
                sheet.money -= amount
        title = f"offers a bribe of {CREDITS.show(amount)}" if amount else "offers a bribe"
        return Outcome(title, "Taken" if result.passed else "Refused", result.tone)


def _task(situation: Situation[UnderworldSheet]) -> Task:
    sheet, values = situation.actor.sheet, situation.values
    skill = find(sheet.skills, BRIBERY) or skill_row(situation.book, BRIBERY)
    task = Task.using(situation, BRIBERY, values.text("difficulty")).helped_by(skill.characteristic)
    if connection := find(sheet.connections, values.text("connection")):
        task = task.modified(1, f"a connection ({connection.name})")
    return among_locals(situation, task.modified(values.number(MODIFIER.name), "circumstances"))
