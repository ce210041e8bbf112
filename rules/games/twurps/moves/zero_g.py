"""Switching gravity off, pushing away from a wall and catching one."""

from collections.abc import Sequence

from rules.games.twurps.data import uses
from rules.games.twurps.mechanics.wounds import require_steady
from rules.games.twurps.mechanics.zero_g import accelerate, course, heading_input, is_weightless, pace, statuses
from rules.games.twurps.sheet import Drift, Person
from rules.inputs import Flag, Input, Number
from rules.moves import Move, Offer, Outcome, Situation, Use
from rules.procedures import Procedure
from rules.rulebook import Rulebook


class ZeroGMove(Move[Person]):
    def in_use(self, book: Rulebook) -> bool:
        return uses(book, "zero-g")


class SetGravity(ZeroGMove):
    slug = "gravity"
    title = "Zero-G"
    use = Use.GM
    fixed_inputs = (
        Flag("weightless", "Weightless", default=True, help="Untick it to bring gravity back."),
        Number("speed", "Drifting at (hexes a round)", high=99, help="At 0 they start holding on to a wall."),
        heading_input("heading", "Heading"),
    )

    def play(self, situation: Situation[Person]) -> Procedure[Outcome]:
        values = situation.values
        weightless = values.flag("weightless")
        with situation.effect(situation.actor, "Weightless" if weightless else "Gravity returns") as sheet:
            sheet.drift = Drift(weightless=weightless)
            if weightless and values.number("speed"):
                accelerate(sheet.drift, values.text("heading"), values.number("speed"))
        yield from ()
        return Outcome("is weightless" if weightless else "has weight again", "".join(statuses(situation.book, sheet)))


class PushOff(ZeroGMove):
    slug = "push-off"
    title = "Push off"
    use = Use.FREE

    def offers(self, book: Rulebook, sheet: Person) -> Sequence[Offer]:
        drift = sheet.drift
        able = is_weightless(book, sheet) and not drift.adrift and not drift.tumbling
        return [Offer("", self.title, "Zero-G", f"up to {pace(book, sheet)} hexes")] * able

    def inputs(self, book: Rulebook, sheet: Person, subject: str) -> Sequence[Input]:
        most, about = pace(book, sheet), "You keep this speed until you reach a wall. The faster, the less control."
        return [
            heading_input("heading", "Heading"),
            Number("speed", "Hexes a round", low=1, high=most, default=min(2, most), help=about),
        ]

    def play(self, situation: Situation[Person]) -> Procedure[Outcome]:
        actor, values = situation.actor, situation.values
        _require_control(situation)
        situation.require(not actor.sheet.drift.adrift, f"{actor.name} can change course only by touching a wall.")
        with situation.effect(actor, "Adrift") as sheet:
            sheet.drift = Drift(weightless=True)
            accelerate(sheet.drift, values.text("heading"), values.number("speed"))
        yield from ()
        return Outcome("pushes off", f"{course(sheet.drift)} a round")


class CatchWall(ZeroGMove):
    slug = "catch-wall"
    title = "Catch a wall"
    use = Use.FREE

    def offers(self, book: Rulebook, sheet: Person) -> Sequence[Offer]:
        able = is_weightless(book, sheet) and sheet.drift.adrift and not sheet.drift.tumbling
        return [Offer("", self.title, "Zero-G", "when you reach one")] * able

    def play(self, situation: Situation[Person]) -> Procedure[Outcome]:
        _require_control(situation)
        with situation.effect(situation.actor, "At a wall") as sheet:
            sheet.drift = Drift(weightless=True)
        yield from ()
        return Outcome("catches a wall and stops")


def _require_control(situation: Situation[Person]) -> None:
    actor = situation.actor
    require_steady(situation)
    situation.require(is_weightless(situation.book, actor.sheet), f"{actor.name} is not weightless.")
