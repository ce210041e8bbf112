"""One attack on one target (a shot, a Burst, a blow or a throw), and reloading."""

from collections.abc import Sequence
from fractions import Fraction

from rules.clock import counted
from rules.combat.arms import Arm, Reload
from rules.games.bughunters.mechanics import magazines
from rules.games.bughunters.mechanics.equipment import (
    Threat,
    ammunition_left,
    arm_named,
    arms,
    describe_damage,
    load,
    loads,
    to_be_hit,
)
from rules.games.bughunters.mechanics.firing import Firing, ammunition_input, like_loads
from rules.games.bughunters.mechanics.gravity import COLLAPSE, bear_gravity, foresee
from rules.games.bughunters.mechanics.hits import land_hit
from rules.games.bughunters.mechanics.rolls import Attempt, Grade, circumstances, roll_under
from rules.games.bughunters.mechanics.skills import fire_modes
from rules.games.bughunters.mechanics.wounds import WHOLE_TURN, take_time
from rules.games.bughunters.rows import Weapon
from rules.games.bughunters.sheet import Trooper
from rules.games.bughunters.vocabulary import FireMode
from rules.inputs import Input, Option, Pick
from rules.moves import Actor, Aim, Forecast, Move, Offer, Outcome, Situation, Use
from rules.procedures import Procedure, Tone
from rules.refusal import Refusal
from rules.rulebook import Rulebook

VERDICTS = {
    Grade.SPECIAL_SUCCESS: "Hit, a special success",
    Grade.SUCCESS: "Hit",
    Grade.FAILURE: "Miss",
    Grade.SPECIAL_FAILURE: "Miss, a special failure",
}


def evasion(weapon: Weapon, targets: Sequence[Actor[Trooper]]) -> list[tuple[str, int]]:
    """What the first target's armour does to the chance."""
    return [("for the target's armour", to_be_hit(target.sheet, Threat.of(weapon))) for target in targets[:1]]


def gives_away(weapon: Weapon, targets: Sequence[Actor[Trooper]]) -> str:
    """The first target, if its armour is in the chance."""
    return targets[0].id if any(change for _, change in evasion(weapon, targets)) else ""


def foresee_shot(firing: Firing, attempt: Attempt) -> Forecast:
    return foresee(firing.situation, attempt, about=gives_away(firing.weapon, firing.situation.targets))


class Attack(Move[Trooper]):
    slug = "attack"
    title = "Attack"
    use = Use.ACTION

    def offers(self, book: Rulebook, sheet: Trooper) -> Sequence[Offer]:
        return [
            Offer(arm.id, arm.name, "Attack", ammunition_left(arm) or describe_damage(book, arm.weapon))
            for arm in arms(book, sheet)
            if not arm.weapon.explosive
        ]

    def inputs(self, book: Rulebook, sheet: Trooper, subject: str) -> Sequence[Input]:
        arm = arm_named(book, sheet, subject)
        modes = [_mode_input(book, sheet, arm.weapon)] if arm.weapon.burst else []
        return [*modes, *ammunition_input(book, arm, like_loads(book, arm)), *circumstances(book)]

    def aim(self, book: Rulebook, sheet: Trooper, subject: str) -> Aim:
        arm = arm_named(book, sheet, subject)
        return Aim(distance="Yards away") if any(row.ranged for row in like_loads(book, arm)) else Aim(melee=True)

    def forecast(self, situation: Situation[Trooper]) -> Forecast:
        firing = Firing.of(situation)
        return foresee_shot(firing, _attempt(firing))

    def play(self, situation: Situation[Trooper]) -> Procedure[Outcome]:
        book, firing = situation.book, Firing.of(situation)
        weapon, attempt, burst = firing.weapon, _attempt(firing), _bursts(firing)
        rounds = weapon.burst if burst else 1
        if weapon.explosive:
            raise Refusal(f"The {firing.name} is aimed at a spot, not at one target.")
        firing.require_targets_in_range()
        firing.require_rounds(rounds)
        take_time(situation, Fraction(1, weapon.attacks), "That attack")
        if not (yield from bear_gravity(situation, attempt)):
            return COLLAPSE
        firing.spend(rounds)
        target = situation.targets[0]
        chance = attempt.chance(book, situation.actor.sheet)
        result = yield from roll_under(book, "attack", "To hit", chance, about=gives_away(weapon, [target]))
        if not result.passed:
            return Outcome(_title(firing, target), VERDICTS[result], result.tone)
        injury = yield from land_hit(book, "attack", weapon, target, book.figure("burst-damage") if burst else 1)
        injury.deal(situation, target, held=True)
        if not injury.label(book):
            return Outcome(_title(firing, target), "Hit, but the armour holds", Tone.PLAIN)
        return Outcome(_title(firing, target), VERDICTS[result], result.tone)


def _mode_input(book: Rulebook, sheet: Trooper, weapon: Weapon) -> Pick:
    trade = f"−{book.figure('burst-penalty')} to hit, damage × {book.figure('burst-damage')}"
    barred = "" if FireMode.BURST in fire_modes(book, sheet) else "Needs Weapons, Special Skills (Burst)."
    burst = Option(FireMode.BURST.value, "Burst", f"{trade}, {counted(weapon.burst, 'round')}", barred=barred)
    return Pick("mode", "Mode", [Option("single", "Single shot", "1 round"), burst], default="single")


def _bursts(firing: Firing) -> bool:
    return firing.weapon.burst > 0 and firing.situation.values.entered.get("mode") == FireMode.BURST


def _attempt(firing: Firing) -> Attempt:
    situation = firing.situation
    burst = [("Burst", -situation.book.figure("burst-penalty"))] if _bursts(firing) else []
    return Attempt.entered(firing.weapon.area, situation.values, *burst, *evasion(firing.weapon, situation.targets))


def _title(firing: Firing, target: Actor[Trooper]) -> str:
    if firing.weapon.thrown:
        return f"throws the {firing.arm.name} at {target.name}"
    if not firing.weapon.magazine:
        return f"attacks {target.name} ({firing.arm.name})"
    return f"fires {'a burst from ' if _bursts(firing) else ''}the {firing.name} at {target.name}"


class ChangeMagazine(Reload[Trooper]):
    def offers(self, book: Rulebook, sheet: Trooper) -> Sequence[Offer]:
        return [
            Offer(arm.id, f"Reload {arm.name}", "Reload", self._detail(book, sheet, arm))
            for arm in arms(book, sheet)
            if arm.rounds < arm.weapon.magazine or self._needed_to_change(book, arm)
        ]

    def inputs(self, book: Rulebook, sheet: Trooper, subject: str) -> Sequence[Input]:
        arm = arm_named(book, sheet, subject)
        return ammunition_input(book, arm, loads(book, arm.weapon))

    def reload(self, situation: Situation[Trooper]) -> Outcome:
        firing = Firing.of(situation)
        item, weapon = firing.arm.item, firing.weapon
        if item is None or not weapon.magazine:
            raise Refusal(f"{firing.arm.name} has no magazine.")
        take_time(situation, WHOLE_TURN, "Reloading")
        # A magazine that comes out full goes back in the pouch.
        if magazines.are_counted(situation.book) and firing.arm.rounds < firing.arm.weapon.magazine:
            self._take_a_spare(situation, weapon)
        with situation.effect(situation.actor, f"{counted(weapon.magazine, 'round')} loaded"):
            load(item, weapon, weapon.magazine)
        return Outcome(f"reloads the {firing.name}")

    @staticmethod
    def _detail(book: Rulebook, sheet: Trooper, arm: Arm[Weapon]) -> str:
        if not magazines.are_counted(book):
            return ammunition_left(arm)
        left = sum(item.quantity for item in magazines.spares(sheet, arm.weapon))
        return f"{ammunition_left(arm)}; {counted(left, 'spare magazine')}"

    @staticmethod
    def _take_a_spare(situation: Situation[Trooper], weapon: Weapon) -> None:
        actor, name = situation.actor, magazines.magazine_for(weapon).name
        spares = magazines.spares(actor.sheet, weapon)
        situation.require(spares, f"{actor.name} has no spare “{name}” in their gear.")
        if spares:
            with situation.effect(actor, f"1 {name}, {sum(item.quantity for item in spares) - 1:,} left"):
                spares[0].quantity -= 1

    @staticmethod
    def _needed_to_change(book: Rulebook, arm: Arm[Weapon]) -> bool:
        return arm.weapon.magazine > 0 and len(loads(book, arm.weapon)) > 1 and not arm.weapon.dialled
