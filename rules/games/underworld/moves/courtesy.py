"""Landing on someone else's turf, and the call that is owed within a local day."""

from collections.abc import Sequence

from rules.clock import HOUR, counted
from rules.games.underworld.mechanics.rolls import Task
from rules.games.underworld.mechanics.wounds import is_dead, require_conscious
from rules.games.underworld.sheet import UnderworldSheet
from rules.inputs import Flag, Number, Text
from rules.moves import Move, Offer, Outcome, Situation, Use
from rules.procedures import Procedure, Tell, Tone
from rules.rulebook import Rulebook
from rules.sheets import Condition

LONGEST_WORLD_NAME = 120
OVERDUE = Condition(id="call-overdue", name="Courtesy call overdue")


def owes_a_call(sheet: UnderworldSheet) -> bool:
    return sheet.call_due is not None or sheet.has(OVERDUE.id)


def _falls_due(sheet: UnderworldSheet, by: int) -> bool:
    return sheet.call_due is not None and sheet.call_due <= by


def _is_overdue(sheet: UnderworldSheet, now: int) -> bool:
    """A dead character is never overdue, so the party takes no penalty for them."""
    return (sheet.has(OVERDUE.id) or _falls_due(sheet, now)) and not is_dead(sheet)


def among_locals(situation: Situation[UnderworldSheet], task: Task) -> Task:
    """The whole party is at −1 while any of it is overdue, however many are."""
    for each in (situation.actor, *situation.companions):
        if _is_overdue(each.sheet, situation.now):
            return task.modified(-1, f"{each.name}'s overdue courtesy call")
    return task


def let_the_call_lapse(situation: Situation[UnderworldSheet], seconds: int) -> Procedure[None]:
    if not _falls_due(situation.actor.sheet, situation.now + seconds):
        return
    with situation.effect(situation.actor, OVERDUE.name) as sheet:
        _settle(sheet)
        sheet.conditions.append(OVERDUE.model_copy())
    yield from Tell("No courtesy call has been paid: the party is at −1 on local encounters until it is.", Tone.BAD)


def _settle(sheet: UnderworldSheet) -> None:
    sheet.call_due = None
    sheet.conditions = [condition for condition in sheet.conditions if condition.id != OVERDUE.id]


class Land(Move[UnderworldSheet]):
    slug = "land"
    title = "Land on a world"
    use = Use.FREE
    fixed_inputs = (
        Text("world", "World"),
        Number("hours", "Hours in the local day", low=1, high=10_000, default=24),
        Flag("home", "This is our own turf", help="No courtesy call is owed there."),
    )

    def play(self, situation: Situation[UnderworldSheet]) -> Procedure[Outcome]:
        values = situation.values
        world, hours = values.text("world").strip()[:LONGEST_WORLD_NAME], values.number("hours")
        with situation.effect(situation.actor, "Landed") as sheet:
            _settle(sheet)
            sheet.world = world
            if not values.flag("home"):
                sheet.call_due = situation.now + hours * HOUR
        if not values.flag("home"):
            yield from Tell(f"The local underworld expects a courtesy call within {counted(hours, 'hour')}.")
        return Outcome(f"lands on {world or 'a new world'}")


class LandTheParty(Land):
    slug = "land-party"
    title = "Land the party"
    use = Use.GM
    between_fights = True


class CourtesyCall(Move[UnderworldSheet]):
    slug = "courtesy-call"
    title = "Pay a courtesy call"
    use = Use.FREE
    heeds_party = True

    def offers(self, book: Rulebook, sheet: UnderworldSheet) -> Sequence[Offer]:
        detail = "Overdue" if sheet.has(OVERDUE.id) else sheet.world
        return [Offer("", self.title, detail=detail)] if owes_a_call(sheet) else []

    def play(self, situation: Situation[UnderworldSheet]) -> Procedure[Outcome]:
        actor = situation.actor
        require_conscious(situation)
        situation.require(owes_a_call(actor.sheet), f"{actor.name} owes no courtesy call.")
        late = _is_overdue(actor.sheet, situation.now)
        with situation.effect(actor, "Courtesy call paid") as sheet:
            _settle(sheet)
        if waited_for := [each.name for each in situation.companions if _is_overdue(each.sheet, situation.now)]:
            yield from Tell(f"The −1 on local encounters stays. Still overdue: {', '.join(waited_for)}.", Tone.BAD)
        elif late:
            yield from Tell("The −1 on local encounters is lifted.", Tone.GOOD)
        where = f" on {actor.sheet.world}" if actor.sheet.world else ""
        return Outcome(f"pays a courtesy call{where}", "Late" if late else "In good time", Tone.GOOD)
