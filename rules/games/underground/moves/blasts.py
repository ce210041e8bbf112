"""Grenades, and anything else that bursts."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import hypot

from rules.games.underground.data import GRENADES
from rules.games.underground.mechanics import hits, units, wounds
from rules.games.underground.mechanics.equipment import held
from rules.games.underground.mechanics.rolls import OTHER, Challenge, Side, entered_modifier, resolve
from rules.games.underground.mechanics.scene import Scene
from rules.games.underground.mechanics.skills import adjusted, natural
from rules.games.underground.mechanics.turns import ATTACK, take_action
from rules.games.underground.mechanics.wounds import Blow
from rules.games.underground.moves.attacks import require_strength
from rules.games.underground.rows import Grenade
from rules.games.underground.sheet import Veteran
from rules.games.underground.vocabulary import Attribute
from rules.games.underground.vocabulary.quantities import METRE, Measure
from rules.geometry import Burst
from rules.inputs import Input, Number, Option, Pick
from rules.moves import Aim, Forecast, Move, Offer, Outcome, Situation, Use
from rules.procedures import GM, Procedure, Roll
from rules.rulebook import Rulebook


def near_the_blast(book: Rulebook, radius: int, range_input: str = "") -> Aim:
    feet = int(units.real(book, Measure.DISTANCE, radius).amount)
    return Aim(0, 12, "Near the blast", "Feet from it", includes_actor=True, radius=feet, range_input=range_input)


def area(book: Rulebook, radius: int, scatter: Fraction = Fraction()) -> Burst:
    return Burst(float(units.real(book, Measure.DISTANCE, radius).amount), float(scatter), sideways=True)


def burst(scene: Scene, blow: Blow, radius: int, scatter: Fraction = Fraction()) -> Procedure[list[str]]:
    """A miss lands to one side of everyone, since the text gives no direction."""
    results = []
    for target in scene.situation.targets:
        victim = scene.actor if target.id == scene.actor.id else target
        distance = max(units.feet_in_units(scene.book, Fraction(hypot(target.distance or 0, scatter))), 0)
        if distance > radius:
            results.append("Outside the blast")
            continue
        source = None if victim is scene.actor else scene.actor
        results.append(
            (yield from wounds.land(scene, replace(blow, penetration=blow.penetration - distance), source, victim))
        )
    return results


def _modes(row: Grenade) -> list[tuple[int, int]]:
    return list(zip(row.penetrations, row.blasts, strict=False))


class Throw(Move[Veteran]):
    slug = "grenade"
    title = "Throw"
    use = Use.ACTION

    def offers(self, book: Rulebook, sheet: Veteran) -> Sequence[Offer]:
        return [Offer(item.id, item.name, "Attack", f"{item.quantity} left") for item, _ in sheet.carried(GRENADES)]

    def inputs(self, book: Rulebook, sheet: Veteran, subject: str) -> Sequence[Input]:
        modes = [
            Option(str(place), f"Penetration {penetration}, blast {units.worded(book, Measure.DISTANCE, radius)}")
            for place, (penetration, radius) in enumerate(_modes(held(sheet, GRENADES, subject)[1]))
        ]
        return [Number("feet", "Feet thrown", low=1, high=10_000, default=30), Pick("mode", "Mode", modes), OTHER]

    def aim(self, book: Rulebook, sheet: Veteran, subject: str) -> Aim:
        # The mode is chosen in the same form, so the widest stands for them all.
        return near_the_blast(book, max(held(sheet, GRENADES, subject)[1].blasts, default=0), "feet")

    def forecast(self, situation: Situation[Veteran]) -> Forecast:
        return self._challenge(situation).forecast(situation.book)

    def play(self, situation: Situation[Veteran]) -> Procedure[Outcome]:
        scene, challenge = Scene(situation), self._challenge(situation)
        item, row = held(scene.actor.sheet, GRENADES, situation.subject)
        take_action(situation, ATTACK)
        with scene.change(scene.actor, f"1 {item.name}"):
            item.quantity -= 1
        scatter = Fraction()
        if not (grade := (yield from resolve(scene, challenge))):
            scatter = METRE * (yield from Roll("scatter", "Metres of scatter", "1d10", who=GM)).total
        penetration, radius = _modes(row)[situation.values.number("mode")]
        results = yield from burst(scene, Blow(penetration, row.damage), radius, scatter)
        title = f"throws a {item.name}"
        told = hits.reported(title, situation.targets, results) if results else Outcome(title, challenge.results[grade])
        return replace(told, burst=area(scene.book, radius, scatter))

    def _challenge(self, situation: Situation[Veteran]) -> Challenge:
        book, actor = situation.book, situation.actor
        item, row = held(actor.sheet, GRENADES, situation.subject)
        distance = units.feet_in_units(book, situation.values.number("feet"))
        require_strength(situation, item, row.strength)
        furthest = units.worded(book, Measure.DISTANCE, row.reach)
        situation.require(distance <= row.reach, f"A {item.name} can be thrown {furthest} at most.")
        dexterity = natural(book, actor.sheet, Attribute.DEX)
        arm = replace(dexterity, rating=adjusted(dexterity.rating, [("Accuracy", row.accuracy)]))
        modifiers = [entered_modifier(situation)]
        return Challenge(
            "throw", Side(arm, actor), Side.rated("Distance", distance), modifiers, results=("Scatters", "On target")
        )
