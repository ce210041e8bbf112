"""Attacking and reloading."""

from collections.abc import Sequence

from rules.combat.arms import Arm, Reload
from rules.games.twurps.data import COVER, PRICES
from rules.games.twurps.mechanics import zero_g
from rules.games.twurps.mechanics.equipment import arm_of, arms, is_loaded, spare_shots, use_up
from rules.games.twurps.mechanics.hits import at_range, in_reach, land_hit, spend_shots, strike_chance
from rules.games.twurps.mechanics.rolls import foresee, roll_under
from rules.games.twurps.mechanics.skills import skill_score
from rules.games.twurps.mechanics.wounds import is_able, take_round
from rules.games.twurps.moves.checks import MODIFIER, adjusted, adjustment_input
from rules.games.twurps.rows.background import Weapon
from rules.games.twurps.sheet import Person
from rules.inputs import Input
from rules.moves import Actor, Aim, Forecast, Move, Offer, Outcome, Situation, Use
from rules.procedures import Procedure, Tell, Tone
from rules.rulebook import Rulebook
from rules.sheets import Derived, Item

DODGE = "dodge"
DISTANCE = "Hexes away"


def shots_left(arm: Arm[Weapon]) -> str:
    if arm.weapon.expendable:
        return f"{arm.rounds + spare_shots(arm):,} left"
    return f"{arm.rounds:,} of {arm.weapon.shots:,} shots" if arm.weapon.shots else ""


def _recoils(book: Rulebook, sheet: Person, arm: Arm[Weapon]) -> bool:
    return arm.weapon.recoil and zero_g.is_weightless(book, sheet)


def _chance(situation: Situation[Person], arm: Arm[Weapon], target: Actor[Person] | None) -> Derived:
    book, weapon = situation.book, arm.weapon
    chance = adjusted(book, COVER, "cover", situation.values, strike_chance(book, situation.actor.sheet, weapon))
    if target and not weapon.range and is_able(book, target.sheet):
        return chance.plus(-skill_score(book, target.sheet, DODGE).value, "Dodge")
    return at_range(book, weapon, target.distance if target else None, chance)


def _gives_away(arm: Arm[Weapon], target: Actor[Person] | None) -> str:
    return target.id if target and not arm.weapon.range else ""


class Attack(Move[Person]):
    slug = "attack"
    title = "Attack"
    use = Use.ACTION

    def offers(self, book: Rulebook, sheet: Person) -> Sequence[Offer]:
        return [Offer(arm.id, arm.name, self.title, shots_left(arm)) for arm in arms(sheet) if is_loaded(arm)]

    def inputs(self, book: Rulebook, sheet: Person, subject: str) -> Sequence[Input]:
        towards = zero_g.heading_input(
            "towards", "Firing towards", "Unless you keep control, recoil sends you the other way."
        )
        return [
            adjustment_input(book, COVER, "cover"),
            MODIFIER,
            *[towards] * _recoils(book, sheet, arm_of(sheet, subject)),
        ]

    def aim(self, book: Rulebook, sheet: Person, subject: str) -> Aim:
        weapon = arm_of(sheet, subject).weapon
        return Aim(most=weapon.targets, distance=DISTANCE if weapon.range else "", melee=not weapon.range)

    def forecast(self, situation: Situation[Person]) -> Forecast:
        arm, target = arm_of(situation.actor.sheet, situation.subject), next(iter(situation.targets), None)
        return foresee(_chance(situation, arm, target), _gives_away(arm, target))

    def play(self, situation: Situation[Person]) -> Procedure[Outcome]:
        book, actor, targets = situation.book, situation.actor, situation.targets
        arm = arm_of(actor.sheet, situation.subject)
        self._ready(situation, arm)
        results = []
        for place, target in enumerate(targets):
            results.append((yield from self._strike(situation, arm, target, f"target.{place}")))
        if _recoils(book, actor.sheet, arm):
            yield from zero_g.recoil(situation, situation.values.text("towards"))
        title = f"attacks {', '.join(target.name for target in targets)} with {arm.name}"
        if len(results) == 1:
            return Outcome(title, *results[0])
        hits = sum(tone in (Tone.GOOD, Tone.TRIUMPH) for _, tone in results)
        return Outcome(title, f"{hits} of {len(results)} hit", Tone.GOOD if hits else Tone.BAD)

    def _ready(self, situation: Situation[Person], arm: Arm[Weapon]) -> None:
        take_round(situation)
        shots = 1 if arm.weapon.expendable else len(situation.targets)
        situation.require(is_loaded(arm), f"{arm.name} is empty.")
        enough = not arm.weapon.shots or arm.weapon.expendable or arm.rounds >= shots
        situation.require(enough, f"{arm.name} has too few shots left for {shots} targets.")
        for target in situation.targets:
            situation.require(in_reach(situation.book, arm.weapon, target.distance), f"{target.name} is out of reach.")
        spend_shots(situation, situation.actor, arm, shots)

    def _strike(
        self, situation: Situation[Person], arm: Arm[Weapon], target: Actor[Person], key: str
    ) -> Procedure[tuple[str, Tone]]:
        several = len(situation.targets) > 1
        title = f"Strike Chance at {target.name}" if several else "Strike Chance"
        chance = _chance(situation, arm, target)
        attempt = yield from roll_under(situation.book, key, title, chance, about=_gives_away(arm, target))
        if not attempt.passed:
            return "Fumble" if attempt.fumbled else "Miss", attempt.tone
        result = yield from land_hit(situation, key, situation.actor, target, arm.weapon, attempt)
        if several:
            yield Tell(f"{target.name}: {result}.")
        return ("Critical: " * attempt.critical) + result, attempt.tone


def _boxes(sheet: Person, arm: Arm[Weapon]) -> list[tuple[Item, int]]:
    """The ammunition that fits, each with how much a full box holds."""
    return [(item, row.uses or 1) for item, row in sheet.carried(PRICES) if row.id == arm.weapon.ammunition]


def _room(arm: Arm[Weapon]) -> int:
    return 0 if arm.weapon.expendable else max(arm.weapon.shots - arm.rounds, 0)


class LoadFromBoxes(Reload[Person]):
    def offers(self, book: Rulebook, sheet: Person) -> Sequence[Offer]:
        spent = filter(_room, arms(sheet))
        return [Offer(arm.id, f"Reload {arm.name}", self.title, shots_left(arm)) for arm in spent]

    def reload(self, situation: Situation[Person]) -> Outcome:
        actor = situation.actor
        arm = arm_of(actor.sheet, situation.subject)
        situation.require(_room(arm), f"{arm.name} needs no reloading.")
        boxes = _boxes(actor.sheet, arm)
        situation.require(boxes or not arm.weapon.ammunition, f"{actor.name} has no ammunition for {arm.name}.")
        take_round(situation)
        with situation.effect(actor, f"{arm.name} reloaded"):
            if arm.item:
                for box, each in boxes:
                    arm.item.charges = arm.rounds + use_up(box, _room(arm), each)
                if not boxes:
                    arm.item.charges = arm.rounds + _room(arm)
        return Outcome(f"reloads {arm.name}", shots_left(arm), figures=True)
