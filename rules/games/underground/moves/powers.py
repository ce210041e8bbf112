"""The ways in which an enhancement is played, short of an attack."""

from collections.abc import Sequence
from dataclasses import replace

from rules.games.underground.mechanics import conditions, enhancements, hits, stress, units, wounds
from rules.games.underground.mechanics.rolls import (
    OTHER,
    PASS_FAIL,
    Challenge,
    Side,
    entered_modifier,
    outcome,
    resolve,
)
from rules.games.underground.mechanics.scene import Scene
from rules.games.underground.mechanics.skills import inattention
from rules.games.underground.mechanics.turns import AUTOMATIC, CHALLENGE
from rules.games.underground.sheet import Enhancement, Veteran
from rules.games.underground.vocabulary import TURN, Attribute, Damage, Variant
from rules.inputs import Flag, Input, Number, Option, Pick
from rules.moves import Aim, Forecast, Outcome, Situation
from rules.procedures import Procedure, Tell, Tone
from rules.rulebook import Rulebook

TRACKING_BY_SCENT = 4
NOTICING_CHITIN = 0


class Passive:
    """Nothing to roll: it reports its reach, and the GM says what comes of it."""

    action = ""  # what it takes of a Turn

    def __init__(self, enhancement: Enhancement) -> None:
        self.it, self.power, self.rating = enhancement, enhancement.power, enhancement.units
        self.title = f"uses {enhancement.name}"

    def inputs(self, sheet: Veteran) -> Sequence[Input]:
        return ()

    def aim(self, book: Rulebook) -> Aim | None:
        return None

    def forecast(self, situation: Situation[Veteran]) -> Forecast | None:
        return None

    def play(self, scene: Scene) -> Procedure[Outcome]:
        yield from self.describe(scene)
        return Outcome(self.title)

    def strain(self, scene: Scene) -> Procedure[None]:
        if not self.power.continuous:
            yield from stress.gain(scene, scene.actor, self.it.stress, self.it.name)

    def describe(self, scene: Scene) -> Procedure[None]:
        words = (enhancements.effect(scene.book, scene.actor.sheet, self.it), enhancements.twist(self.it), self.it.note)
        if text := " ".join(filter(None, words)):
            yield from Tell(text, about=scene.actor.id)

    def side(self, situation: Situation[Veteran]) -> Side:
        return Side.rated(self.it.name, self.rating, situation.actor)

    def require_reach(self, situation: Situation[Veteran]) -> None:
        for target in situation.targets if self.power.reach is not None else ():
            hits.require_reach(situation, target.name, target.distance, self.rating + (self.power.reach or 0))


class Lasting(Passive):
    action = AUTOMATIC

    def inputs(self, sheet: Veteran) -> Sequence[Input]:
        return [Flag("city", "In a city", default=True)] if self.it.kind == "chameleon" and self.it.limited else []

    def play(self, scene: Scene) -> Procedure[Outcome]:
        condition = "half-camouflaged" if scene.situation.values.entered.get("city") else self.power.condition
        if condition:
            scene.impose(scene.actor, condition, units.seconds(scene.book, self.rating))
        return (yield from super().play(scene))


class Sustained(Passive):
    action = AUTOMATIC

    def inputs(self, sheet: Veteran) -> Sequence[Input]:
        return [Number("turns", "Turns kept up", low=1, high=15, default=1, help="In a fight, use it again each Turn.")]

    def aim(self, book: Rulebook) -> Aim | None:
        return None if self.power.reach is None else Aim(least=0, distance=hits.FEET)

    def play(self, scene: Scene) -> Procedure[Outcome]:
        self.require_reach(scene.situation)
        if self.it.kind == "telepathy" and self.it.limited:
            for person in (scene.actor, *scene.situation.targets):
                scene.impose(person, "distracted", TURN * scene.situation.values.number("turns"))
        return (yield from super().play(scene))

    def strain(self, scene: Scene) -> Procedure[None]:
        for _ in range(scene.situation.values.number("turns")):
            yield from super().strain(scene)


class Surge(Passive):
    action = AUTOMATIC

    def play(self, scene: Scene) -> Procedure[Outcome]:
        scene.situation.require(not conditions.state(scene.actor.sheet, "surging"), "The surge has already begun.")
        yield from self.describe(scene)
        yield from build_surge(scene, self.it, 1)
        return Outcome(self.title)


def build_surge(scene: Scene, surge: Enhancement, level: int) -> Procedure[None]:
    """Each Turn of a fight renews it, so it lapses once the fight is over."""
    rises = level <= surge.units
    with scene.change(scene.actor, f"{surge.name}: {'STR' if level % 2 else 'SPD'} +1" if rises else "") as sheet:
        sheet.surge = min(level, surge.units)
        conditions.lift(sheet, "surging")
        conditions.impose(scene.book, sheet, "surging", scene.now, 2 * TURN)
    if surge.limited and level == surge.units:
        yield from wounds.suffer(scene, scene.actor, Damage.LW)


class Rolled(Passive):
    """One Challenge decides it."""

    def challenge(self, situation: Situation[Veteran]) -> Challenge:
        raise NotImplementedError

    def forecast(self, situation: Situation[Veteran]) -> Forecast | None:
        aim = self.aim(situation.book)
        return (
            None if aim and len(situation.targets) < aim.least else self.challenge(situation).forecast(situation.book)
        )


class Discreet(Rolled):
    """Chitin/Blubber with its Bonus, which an onlooker must be sharp to notice."""

    def aim(self, book: Rulebook) -> Aim:
        return Aim(label="Onlooker")

    def challenge(self, situation: Situation[Veteran]) -> Challenge:
        book, onlooker = situation.book, situation.targets[0]
        sides = Side.of(book, onlooker, Attribute.INT), Side.rated(self.it.name, NOTICING_CHITIN, situation.actor)
        title, results = f"{onlooker.name}’s INT", ("Goes unnoticed", "Noticed")
        return Challenge("notice", *sides, inattention(book, onlooker.sheet), results=results, title=title)

    def forecast(self, situation: Situation[Veteran]) -> Forecast | None:
        forecast = super().forecast(situation)
        return forecast and replace(
            forecast, working=f"to be noticed: {forecast.working}", about=situation.targets[0].id
        )

    def play(self, scene: Scene) -> Procedure[Outcome]:
        challenge = self.challenge(scene.situation)
        noticed = yield from resolve(scene, challenge)
        title = f"hides {self.it.name} from {scene.situation.targets[0].name}"
        return Outcome(title, challenge.results[noticed], Tone.BAD if noticed else Tone.GOOD)


class Sense(Rolled):
    def tasks(self) -> list[tuple[str, int]]:
        tracks = self.it.kind == "analytic-smell" and self.it.variant is Variant.BONUS
        return [
            *zip(self.power.tasks, self.power.difficulties, strict=True),
            *[("Tracking", TRACKING_BY_SCENT)] * tracks,
        ]

    def inputs(self, sheet: Veteran) -> Sequence[Input]:
        tasks = [Option(str(place), f"{task} ({against})") for place, (task, against) in enumerate(self.tasks())]
        return [Pick("task", "Task", tasks), OTHER]

    def challenge(self, situation: Situation[Veteran]) -> Challenge:
        task, against = self.tasks()[situation.values.number("task")]
        modifiers = [entered_modifier(situation)]
        return Challenge("sense", self.side(situation), Side.rated(task, against), modifiers)

    def play(self, scene: Scene) -> Procedure[Outcome]:
        challenge = self.challenge(scene.situation)
        grade = yield from resolve(scene, challenge)
        yield from self.describe(scene)
        return outcome(self.title, challenge, grade)


class Contest(Rolled):
    action = CHALLENGE

    def inputs(self, sheet: Veteran) -> Sequence[Input]:
        return [OTHER]

    def aim(self, book: Rulebook) -> Aim:
        return Aim(distance=hits.FEET)

    def challenge(self, situation: Situation[Veteran]) -> Challenge:
        self.require_reach(situation)
        findings = self.power.findings[:1] if self.it.kind == "empathy" and self.it.limited else self.power.findings
        sides = self.side(situation), Side.of(situation.book, situation.targets[0], self.power.against)
        modifiers = [entered_modifier(situation)]
        return Challenge("power", *sides, modifiers, results=("Resisted", *findings) if findings else PASS_FAIL)

    def play(self, scene: Scene) -> Procedure[Outcome]:
        challenge, target = self.challenge(scene.situation), scene.situation.targets[0]
        if grade := (yield from resolve(scene, challenge)):
            yield from self.describe(scene)
            seconds = units.seconds(scene.book, self.rating)
            if self.power.condition:
                scene.impose(target, self.power.condition, seconds)
            if self.it.kind == "control":
                scene.impose(scene.actor, "controlling", seconds)
            if self.it.kind == "sense-block" and self.it.limited:
                scene.impose(scene.actor, "blocking", seconds)
        return outcome(f"{self.title} on {target.name}", challenge, grade)
