"""The enhancements that do harm."""

from collections.abc import Sequence
from dataclasses import replace

from rules.games.underground.mechanics import hits, wounds
from rules.games.underground.mechanics.hits import Strike, Style
from rules.games.underground.mechanics.rolls import Challenge, Side, difficulty, outcome, resolve
from rules.games.underground.mechanics.scene import Scene
from rules.games.underground.mechanics.skills import Ability, flat
from rules.games.underground.mechanics.turns import ATTACK
from rules.games.underground.mechanics.wounds import Blow
from rules.games.underground.moves import blasts
from rules.games.underground.moves.attacks import brawling
from rules.games.underground.moves.powers import Passive, Rolled
from rules.games.underground.sheet import Enhancement, Veteran
from rules.games.underground.vocabulary import Attribute, Damage, Harm, Wound
from rules.inputs import Flag, Input, Number
from rules.moves import Aim, Forecast, Outcome, Situation
from rules.procedures import Procedure, Tell, Tone
from rules.refusal import Refusal
from rules.rulebook import Rulebook

ACID_SPRAY = 3  # Units


class Attack(Passive):
    def __init__(self, enhancement: Enhancement) -> None:
        super().__init__(enhancement)
        self.action = "" if self.sprays else ATTACK

    @property
    def sprays(self) -> bool:
        return self.it.kind == "acid" and self.it.limited

    @property
    def shorts_devices(self) -> bool:
        return self.power.harm is Harm.ELECTRICITY

    def inputs(self, sheet: Veteran) -> Sequence[Input]:
        device = Flag("at-device", "At a device instead"), Number("device", "The device’s RES", low=-99, high=99)
        return [*hits.circumstances(sheet), *(device if self.shorts_devices else ())]

    def aim(self, book: Rulebook) -> Aim:
        return replace(hits.aim(ranged=self.power.reach is not None), least=0 if self.shorts_devices else 1)

    def strike(self, situation: Situation[Veteran]) -> Strike:
        blow = Blow(self.rating, self.power.damage, self.power.harm)
        if self.power.reach is None:
            return Strike(self.it.name, brawling(situation.book, situation.actor.sheet), blow, Style.MELEE)
        if self.sprays:
            situation.require(situation.actor.sheet.wound >= Wound.MW, "This Acid sprays only from an MW or worse.")
        reach = ACID_SPRAY if self.sprays else self.rating + self.power.reach
        skill = Ability(self.it.name, flat(self.it.name, self.rating))
        return Strike(self.it.name, skill, blow, Style.SHOT, (reach,), aimed=not self.sprays)

    def forecast(self, situation: Situation[Veteran]) -> Forecast | None:
        if self.shorts_devices and situation.values.flag("at-device"):
            return self._hit_device(situation).forecast(situation.book)
        return hits.foresee(situation, self.strike(situation))

    def play(self, scene: Scene) -> Procedure[Outcome]:
        if self.shorts_devices and scene.situation.values.flag("at-device"):
            result = yield from self._short_out(scene)
        elif scene.situation.targets:
            result = yield from hits.deliver(scene, self.strike(scene.situation))
        else:
            raise Refusal("Choose a target, or tick “At a device instead”.", field="target")
        if self.it.kind == "electric-discharge" and self.it.limited:
            yield from _backlash(scene, self.it, self.rating // 2)
        return result

    def _hit_device(self, situation: Situation[Veteran]) -> Challenge:
        against = difficulty(situation.values.number("modifier"))
        return Challenge("hit", self.side(situation), against, results=(hits.MISS, "Hit"))

    def _short_out(self, scene: Scene) -> Procedure[Outcome]:
        title, values, ours = f"{self.title} on a device", scene.situation.values, self.side(scene.situation)
        if not (yield from resolve(scene, self._hit_device(scene.situation))):
            return Outcome(title, hits.MISS, Tone.BAD)
        results = ("It keeps working", "Out until repaired")
        short = Challenge("device", ours, Side.rated("Its RES", values.number("device")), results=results)
        return outcome(title, short, (yield from resolve(scene, short)))


def _backlash(scene: Scene, enhancement: Enhancement, penetration: int) -> Procedure[None]:
    power = enhancement.power
    result = yield from wounds.land(scene, Blow(penetration, power.damage, power.harm), None, scene.actor)
    yield from Tell(f"The backlash on {scene.actor.name}: {result}.")


class Blast(Passive):
    action = ATTACK

    def aim(self, book: Rulebook) -> Aim:
        if self.power.harm is Harm.SOUND:
            return Aim(most=12, label="Everyone without ear protection", distance=hits.FEET)
        return Aim(distance=hits.FEET)

    @property
    def blow(self) -> Blow:
        return Blow(self.rating, self.power.damage, self.power.harm)

    def forecast(self, situation: Situation[Veteran]) -> Forecast | None:
        self.require_reach(situation)
        book, targets = situation.book, situation.targets
        return self.blow.challenge(book, situation.actor, targets[0]).forecast(book) if targets else None

    def play(self, scene: Scene) -> Procedure[Outcome]:
        self.require_reach(scene.situation)
        targets, results = scene.situation.targets, []
        for target in targets:
            results.append((yield from wounds.land(scene, self.blow, scene.actor, target)))
        if self.it.kind == "telepathic-blast" and self.it.limited:
            yield from _backlash(scene, self.it, -(-self.rating // 2))
        return hits.reported(f"{self.title} on {hits.listed(targets)}", targets, results)


class Bomb(Rolled):
    action = ATTACK

    def inputs(self, sheet: Veteran) -> Sequence[Input]:
        return [
            Number("object", "The object’s RES", low=-99, high=99, default=2),
            Number("feet", "Feet to the object", low=1, high=10_000, default=10),
        ]

    def aim(self, book: Rulebook) -> Aim:
        return blasts.near_the_blast(book, book.figure("bomb-blast"), "feet")

    def challenge(self, situation: Situation[Veteran]) -> Challenge:
        hits.require_reach(situation, "The object", situation.values.number("feet"), self.rating)
        resisting = Side.rated("Its RES", situation.values.number("object"))
        return Challenge("bomb", self.side(situation), resisting, results=("Nothing happens", "It bursts"))

    def play(self, scene: Scene) -> Procedure[Outcome]:
        challenge, radius, results = self.challenge(scene.situation), scene.book.figure("bomb-blast"), []
        if grade := (yield from resolve(scene, challenge)):
            yield from self.describe(scene)
            results = yield from blasts.burst(scene, Blow(self.rating, self.power.damage), radius)
        if self.it.limited:
            sides = Side.rated("Backlash", self.rating), Side.of(scene.book, scene.actor, Attribute.RES)
            backlash = Challenge("backlash", *sides, results=(wounds.UNHARMED, wounds.WORDS[Damage.LW]))
            if (yield from resolve(scene, backlash)):
                yield from wounds.suffer(scene, scene.actor, Damage.LW)
        targets = scene.situation.targets
        told = hits.reported(self.title, targets, results) if results else outcome(self.title, challenge, grade)
        return replace(told, burst=blasts.area(scene.book, radius) if grade else None)


class Poison(Rolled):
    action = ATTACK

    def inputs(self, sheet: Veteran) -> Sequence[Input]:
        return [*hits.circumstances(sheet), Flag("touching", "Already touching bare skin")]

    def aim(self, book: Rulebook) -> Aim:
        return Aim(melee=True)

    def challenge(self, situation: Situation[Veteran]) -> Challenge:
        touch = Strike(self.it.name, brawling(situation.book, situation.actor.sheet), Blow(0, ()), Style.BARE_HANDS)
        return hits.plan(situation, touch, situation.targets[0])[0]

    def forecast(self, situation: Situation[Veteran]) -> Forecast | None:
        return None if situation.values.flag("touching") else super().forecast(situation)

    def play(self, scene: Scene) -> Procedure[Outcome]:
        situation, victim = scene.situation, scene.situation.targets[0]
        title = f"{self.title} on {victim.name}"
        if not situation.values.flag("touching") and not (yield from resolve(scene, self.challenge(situation))):
            return Outcome(title, hits.MISS, Tone.BAD)
        body = Side(Ability("RES", wounds.resistance(scene.book, victim.sheet, Harm.POISON), Attribute.RES), victim)
        results = (wounds.WORDS[Damage.KL], "Survives")
        challenge = Challenge(
            "poison", body, self.side(situation), results=results, title=f"{victim.name}’s RES against poison"
        )
        if not (survived := (yield from resolve(scene, challenge))):
            yield from wounds.suffer(scene, victim, Damage.KL)
        return Outcome(title, results[survived], Tone.BAD if survived else Tone.GOOD)
