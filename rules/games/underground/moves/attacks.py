"""Attacks with weapons and with bare hands."""

from collections.abc import Sequence
from dataclasses import replace

from rules.clock import counted
from rules.combat.arms import Reload
from rules.games.underground.data import UNARMED, WEAPONS
from rules.games.underground.mechanics import hits
from rules.games.underground.mechanics.equipment import held
from rules.games.underground.mechanics.hits import Strike, Style
from rules.games.underground.mechanics.scene import Scene
from rules.games.underground.mechanics.skills import (
    Ability,
    ability,
    adjusted,
    attribute,
    natural,
    trained,
    unskilled,
    wielded_with,
)
from rules.games.underground.mechanics.turns import ATTACK, AUTOMATIC, require_able, take_action
from rules.games.underground.mechanics.wounds import Blow
from rules.games.underground.rows import Weapon
from rules.games.underground.sheet import Veteran
from rules.games.underground.vocabulary import TURN, Attribute, plain
from rules.inputs import Flag, Input, Option, Pick
from rules.moves import Aim, Forecast, Move, Offer, Outcome, Situation, Use
from rules.procedures import Procedure
from rules.rulebook import Rulebook
from rules.sheets import Item

BARE_HANDS = "bare.hands"  # no item's id has a dot
TECHNIQUE = 3
RELOADING_TAKES = 2 * TURN


def brawling(book: Rulebook, sheet: Veteran) -> Ability:
    skills = filter(None, (trained(book, sheet, "martial-arts"), natural(book, sheet, Attribute.DEX)))
    return max(skills, key=lambda each: each.rating.value)


def punch(book: Rulebook, sheet: Veteran) -> Blow:
    strength, art = attribute(book, sheet, Attribute.STR).value, trained(book, sheet, "martial-arts")
    rating = max(strength, art.rating.value) if art else strength
    technique = TECHNIQUE if art and art.rating.value >= strength - TECHNIQUE else 0
    return Blow(max(rating, strength + technique), book[UNARMED].at(rating).damage)


def handling(book: Rulebook, sheet: Veteran, weapon: Weapon, *, ranged: bool) -> Ability:
    """The weapon's skill with its Accuracy, of which the unskilled get only the bad."""
    skill = ability(book, sheet, wielded_with(weapon)) or unskilled(book, sheet, weapon.name, Attribute.DEX)
    accuracy = weapon.accuracy if skill.trained else min(weapon.accuracy, 0)
    return replace(skill, rating=adjusted(skill.rating, [("Accuracy", accuracy * ranged)]))


def require_strength(situation: Situation[Veteran], item: Item, least: int) -> None:
    strength = attribute(situation.book, situation.actor.sheet, Attribute.STR).value
    situation.require(strength >= least, f"The {item.name} needs STR {plain(least)}.")


def _rounds(item: Item, weapon: Weapon) -> str:
    return f"{item.charges or 0} of {weapon.ammo} rounds" if weapon.ammo else ""


class Attack(Move[Veteran]):
    slug = "attack"
    title = "Attack"
    use = Use.ACTION

    def offers(self, book: Rulebook, sheet: Veteran) -> Sequence[Offer]:
        ready = [(item, row) for item, row in sheet.carried(WEAPONS) if item.charges or not row.ammo]
        ready.sort(key=lambda pair: -handling(book, sheet, pair[1], ranged=not pair[1].melee).rating.value)
        return [
            *(Offer(item.id, item.name, detail=_rounds(item, row)) for item, row in ready),
            Offer(BARE_HANDS, "Unarmed"),
        ]

    def inputs(self, book: Rulebook, sheet: Veteran, subject: str) -> Sequence[Input]:
        if subject == BARE_HANDS:
            return [*hits.circumstances(sheet), Flag("kick", "Kick")]
        _, weapon = held(sheet, WEAPONS, subject)
        rates = [Option(str(rate), str(rate)) for rate in weapon.rates]
        return [
            *([Pick("shots", "Shots at each target", rates)] if rates[1:] else []),
            *hits.circumstances(sheet, banded=bool(weapon.ranges)),
            *([Flag("thrown", "Thrown")] if weapon.melee and weapon.ranges else []),
        ]

    def aim(self, book: Rulebook, sheet: Veteran, subject: str) -> Aim:
        return hits.aim(ranged=subject != BARE_HANDS and bool(held(sheet, WEAPONS, subject)[1].ranges))

    def forecast(self, situation: Situation[Veteran]) -> Forecast | None:
        require_able(situation)
        return hits.foresee(situation, self._strike(situation))

    def play(self, situation: Situation[Veteran]) -> Procedure[Outcome]:
        scene, strike = Scene(situation), self._strike(situation)
        take_action(situation, ATTACK)
        if strike.is_gun:
            item, _ = held(scene.actor.sheet, WEAPONS, situation.subject)
            fired = min(strike.shots * len(situation.targets), item.charges or 0)
            with scene.change(scene.actor, f"{counted(fired, 'round')} fired") as sheet:
                item.charges = (item.charges or 0) - fired
                sheet.timers.fired = scene.now
        return (yield from hits.deliver(scene, strike))

    def _strike(self, situation: Situation[Veteran]) -> Strike:
        book, sheet, entered = situation.book, situation.actor.sheet, situation.values.entered
        if situation.subject == BARE_HANDS:
            name = "a kick" if entered["kick"] else "bare hands"
            return Strike(name, brawling(book, sheet), punch(book, sheet), Style.BARE_HANDS)
        item, weapon = held(sheet, WEAPONS, situation.subject)
        ranged, shots = not weapon.melee or bool(entered.get("thrown")), int(entered.get("shots", weapon.rates[0]))
        require_strength(situation, item, weapon.strength)
        if weapon.ammo:
            needed = shots * max(len(situation.targets), 1)
            situation.require(
                needed <= (item.charges or 0), f"That takes {needed}, and it has {_rounds(item, weapon)}."
            )
        return Strike(
            f"the {item.name}",
            handling(book, sheet, weapon, ranged=ranged),
            Blow(weapon.penetration, weapon.damage),
            Style.SHOT if ranged else Style.MELEE,
            ranges=weapon.ranges if ranged else (),
            shots=shots,
            is_gun=bool(weapon.ammo),
            recoils=bool(weapon.ammo) and situation.turn is not None and sheet.timers.fired == situation.now - TURN,
            hand_held=True,
        )


class SlowReload(Reload[Veteran]):
    def offers(self, book: Rulebook, sheet: Veteran) -> Sequence[Offer]:
        spent = [(item, row) for item, row in sheet.carried(WEAPONS) if (item.charges or 0) < row.ammo]
        return [Offer(item.id, f"Reload {item.name}", detail=_rounds(item, row)) for item, row in spent]

    def reload(self, situation: Situation[Veteran]) -> Outcome:
        item, weapon = held(situation.actor.sheet, WEAPONS, situation.subject)
        take_action(situation, AUTOMATIC)
        with situation.effect(situation.actor, f"{weapon.ammo} rounds loaded"):
            item.charges = weapon.ammo
        if situation.turn:
            Scene(situation).impose(situation.actor, "reloading", RELOADING_TAKES)
        return Outcome(f"reloads the {item.name}")
