"""Attacking and reloading. A hit is a task whose difficulty follows the range."""

from collections.abc import Sequence

from rules.clock import counted
from rules.combat.arms import Arm, Reload, arm_among
from rules.dice import plus
from rules.games.underworld.mechanics.equipment import arms, loaded, protection
from rules.games.underworld.mechanics.rolls import MODIFIER, ROUTINE, Task, attempt, take_the_turn
from rules.games.underworld.rows.play import Weapon
from rules.games.underworld.sheet import UnderworldSheet
from rules.inputs import Flag
from rules.moves import Actor, Aim, Forecast, Move, Offer, Outcome, Situation, Use
from rules.procedures import Procedure, Roll, Tell
from rules.refusal import Refusal
from rules.rulebook import Rulebook

COVER = Flag("cover", "The target is behind cover", help="One level harder.")


def _arm(situation: Situation[UnderworldSheet]) -> Arm[Weapon]:
    actor = situation.actor
    return arm_among(arms(situation.book, actor.sheet), situation.subject, f"{actor.name} no longer has that weapon.")


def _rounds_left(arm: Arm[Weapon]) -> str:
    return f"{arm.rounds} of {counted(arm.weapon.magazine, 'round')}"


class Attack(Move[UnderworldSheet]):
    slug = "attack"
    title = "Attack"
    use = Use.ACTION
    fixed_inputs = (COVER, MODIFIER)
    fixed_aim = Aim(distance="Metres away")

    def offers(self, book: Rulebook, sheet: UnderworldSheet) -> Sequence[Offer]:
        return [
            Offer(
                arm.id, arm.name, detail=arm.weapon.damage + ("" if loaded(arm) is None else f", {_rounds_left(arm)}")
            )
            for arm in arms(book, sheet)
        ]

    def forecast(self, situation: Situation[UnderworldSheet]) -> Forecast:
        return _task(situation, _arm(situation)).forecast()

    def play(self, situation: Situation[UnderworldSheet]) -> Procedure[Outcome]:
        arm, target = _arm(situation), situation.targets[0]
        situation.require(
            (target.distance or 0) <= arm.weapon.reach, f"{arm.name}: the range is {arm.weapon.reach} m at most."
        )
        situation.require(loaded(arm) is None or arm.rounds >= arm.weapon.rounds, f"{arm.name}: reload first.")
        take_the_turn(situation)
        if arm.item and loaded(arm):
            spent = min(arm.rounds, arm.weapon.rounds)
            with situation.effect(situation.actor, counted(spent, "round")):
                arm.item.charges = arm.rounds - spent
        result = yield from attempt(situation, _task(situation, arm))
        title = f"attacks {target.name} ({arm.name})"
        if not result.passed:
            return Outcome(title, "Miss", result.tone)
        extra = situation.book.figure("exceptional-damage") if result.exceptional else 0
        yield from _wound(situation, target, arm.weapon, extra)
        return Outcome(title, "Exceptional hit" if result.exceptional else "Hit", result.tone)


def _task(situation: Situation[UnderworldSheet], arm: Arm[Weapon]) -> Task:
    distance = situation.targets[0].distance if situation.targets else None
    task = Task.using(situation, arm.weapon.skill, _difficulty(arm.weapon, distance or 0))
    task = task.helped_by(arm.weapon.characteristic).shifted(situation.values.flag(COVER.name), "cover")
    return task.modified(situation.values.number(MODIFIER.name), "circumstances")


def _difficulty(weapon: Weapon, metres: float) -> str:
    """Beyond the weapon's reach, where the GM allows the shot, its farthest band serves."""
    bands = weapon.bands or {ROUTINE: 0}
    return next((difficulty for difficulty, limit in bands.items() if metres <= limit), list(bands)[-1])


def _wound(
    situation: Situation[UnderworldSheet], target: Actor[UnderworldSheet], weapon: Weapon, extra: int
) -> Procedure[None]:
    working = f"+{extra} for an exceptional hit" if extra else ""
    rolled = yield from Roll("damage", "Damage", plus(weapon.damage, extra), working=working)
    stopped = min(max(0, rolled.total), protection(target.sheet))
    damage = max(0, rolled.total) - stopped
    if stopped:
        yield from Tell(f"Armour stops {stopped if damage else 'all of it'}.", about=target.id)
    with situation.effect(target, f"{damage} damage", held=True) as sheet:
        sheet.damage += damage


class RefillMagazine(Reload[UnderworldSheet]):
    def offers(self, book: Rulebook, sheet: UnderworldSheet) -> Sequence[Offer]:
        return [Offer(arm.id, arm.name, detail=_rounds_left(arm)) for arm in arms(book, sheet) if _has_room(arm)]

    def reload(self, situation: Situation[UnderworldSheet]) -> Outcome:
        arm = _arm(situation)
        if not (arm.item and _has_room(arm)):
            raise Refusal(f"{arm.name}: there is nothing to reload.")
        take_the_turn(situation)
        with situation.effect(situation.actor, "Reloaded"):
            arm.item.charges = arm.weapon.magazine
        return Outcome(f"reloads ({arm.name})")


def _has_room(arm: Arm[Weapon]) -> bool:
    return loaded(arm) is not None and arm.rounds < arm.weapon.magazine
