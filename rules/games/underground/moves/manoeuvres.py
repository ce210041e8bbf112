"""Moving, evading, and looking for someone who is hiding."""

from collections.abc import Sequence

from rules.games.underground.mechanics import conditions, units
from rules.games.underground.mechanics.rolls import (
    OTHER,
    AimedChallenge,
    Challenge,
    Side,
    entered_modifier,
    outcome,
    resolve,
)
from rules.games.underground.mechanics.scene import Person, Scene
from rules.games.underground.mechanics.skills import ability, attribute, inattention, natural
from rules.games.underground.mechanics.turns import AUTOMATIC, CHALLENGE, EVADE, take_action
from rules.games.underground.sheet import Veteran
from rules.games.underground.vocabulary import TURN, Attribute
from rules.games.underground.vocabulary.quantities import Measure
from rules.inputs import Flag
from rules.moves import Aim, Move, Offer, Outcome, Situation, Use
from rules.procedures import Procedure
from rules.refusal import Refusal
from rules.rulebook import Rulebook

PACES = {"walk": "", "trot": "trotting", "run": "running"}
CAMOUFLAGE = {"camouflaged": 3, "half-camouflaged": 2}


def stride(book: Rulebook, sheet: Veteran, pace: str) -> str:
    """How far a Turn at this pace goes."""
    speed = attribute(book, sheet, Attribute.SPD).value + (book.figure(pace) if PACES[pace] else 0)
    return units.worded(book, Measure.DISTANCE, speed)


def sprint_limit(book: Rulebook, sheet: Veteran) -> int:
    return attribute(book, sheet, Attribute.RES).value + sheet.units_of("reduced-fatigue") + book.figure("sprint")


class Go(Move[Veteran]):
    slug = "move"
    title = "Move"
    use = Use.ACTION

    def offers(self, book: Rulebook, sheet: Veteran) -> Sequence[Offer]:
        return [Offer(pace, pace.capitalize(), detail=stride(book, sheet, pace)) for pace in PACES]

    def play(self, situation: Situation[Veteran]) -> Procedure[Outcome]:
        book, actor, pace = situation.book, situation.actor, situation.subject
        if pace not in PACES:
            raise Refusal("Choose to walk, trot or run.")
        if pace == "run" and situation.turn:
            limit = sprint_limit(book, actor.sheet)
            situation.require(situation.turn.round <= limit, f"{actor.name} is too tired to run after Turn {limit}.")
        take_action(situation, AUTOMATIC, fleeing=True)
        if PACES[pace] and situation.turn:
            Scene(situation).impose(actor, PACES[pace], TURN)
        yield from ()
        return Outcome(f"{pace}s", f"Up to {stride(book, actor.sheet, pace)}", figures=True)


class Evade(Move[Veteran]):
    slug = "evade"
    title = "Evade"
    use = Use.ACTION

    def offers(self, book: Rulebook, sheet: Veteran) -> Sequence[Offer]:
        return [Offer("", self.title, "Move")]

    def play(self, situation: Situation[Veteran]) -> Procedure[Outcome]:
        take_action(situation, EVADE, fleeing=True)
        # It holds until the next Turn's first action, or it would be no use to whoever goes last.
        Scene(situation).impose(situation.actor, "evading", 2 * TURN)
        yield from ()
        return Outcome("evades")


class Spot(AimedChallenge):
    slug = "spot"
    title = "Spot someone"
    use = Use.ACTION
    fixed_inputs = (OTHER, Flag("bright", "Bright light"))
    fixed_aim = Aim(label="Who is hiding")

    def offers(self, book: Rulebook, sheet: Veteran) -> Sequence[Offer]:
        return [Offer("", self.title, "Move")]

    def play(self, situation: Situation[Veteran]) -> Procedure[Outcome]:
        scene, target, challenge = Scene(situation), situation.targets[0], self._challenge(situation)
        take_action(situation, CHALLENGE)
        grade = yield from resolve(scene, challenge)
        if grade and (unseen := conditions.state(target.sheet, "invisible")):
            with scene.change(target, "Spotted") as sheet:
                conditions.impose(scene.book, sheet, "spotted", scene.now, unseen.until and unseen.until - scene.now)
        return outcome(f"looks for {target.name}", challenge, grade)

    def _challenge(self, situation: Situation[Veteran]) -> Challenge:
        book, values, target = situation.book, situation.values, situation.targets[0]
        modifiers = [
            entered_modifier(situation),
            ("bright light", -2 * (values.flag("bright") and conditions.state(target.sheet, "invisible") is not None)),
            ("Size Reduction", target.sheet.units_of("size-reduction")),
            *inattention(book, situation.actor.sheet),
        ]
        sides = Side.of(book, situation.actor, Attribute.INT), self._cover(situation, target)
        return Challenge("spot", *sides, modifiers, results=("Sees nothing", "Spotted"))

    def _cover(self, situation: Situation[Veteran], target: Person) -> Side:
        book, sheet = situation.book, target.sheet
        if conditions.state(sheet, "invisible"):
            return Side.rated("Invisibility", sheet.units_of("invisibility"), target)
        for kind, against in CAMOUFLAGE.items():
            if conditions.state(sheet, kind):
                return Side.rated("Chameleon", against, target)
        return Side(ability(book, sheet, "thief.stealth") or natural(book, sheet, Attribute.DEX), target)
