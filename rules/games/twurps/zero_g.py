"""Moving without gravity: speed, heading, control and recoil."""

from collections.abc import Sequence

from rules.games.twurps.abilities import hindered, skill_score
from rules.games.twurps.data import figure, uses
from rules.games.twurps.percentile import Attempt, roll_under
from rules.games.twurps.sheet import Drift, Person
from rules.games.twurps.wounds import is_able, is_tumbling, require_steady
from rules.geometry import HEX_PITCH, Course
from rules.inputs import Flag, Input, Number, Option, Pick
from rules.moves import Actor, Move, Offer, Outcome, Situation, Use
from rules.procedures import Procedure, Tell, Tone
from rules.rulebook import Rulebook
from rules.sheets import Derived

EVA = "eva"
# A hex's six sides, clockwise, as steps along the two axes that a sheet keeps.
HEADINGS = {
    "north": (1, 0),
    "north-east": (1, 1),
    "south-east": (0, 1),
    "south": (-1, 0),
    "south-west": (-1, -1),
    "north-west": (0, -1),
}


def is_weightless(book: Rulebook, sheet: Person) -> bool:
    return sheet.drift.weightless and uses(book, "zero-g")


def heading_input(name: str, label: str, about: str = "") -> Pick:
    return Pick(name, label, [Option(each, each.capitalize()) for each in HEADINGS], default="north", help=about)


def speed(drift: Drift) -> int:
    return max(abs(drift.north), abs(drift.south_east), abs(drift.north - drift.south_east))


def legs(drift: Drift) -> dict[str, int]:
    """A round's movement as hexes along one heading, or along two neighbouring ones."""
    names = list(HEADINGS)
    for first, second in zip(names, [*names[1:], names[0]], strict=True):
        (a, b), (c, d) = HEADINGS[first], HEADINGS[second]
        along = {first: drift.north * d - drift.south_east * c, second: drift.south_east * a - drift.north * b}
        if min(along.values()) >= 0:
            return {heading: hexes for heading, hexes in along.items() if hexes}
    raise AssertionError("Six headings cover the grid.")


def course(drift: Drift) -> str:
    """In words: "3 hexes north and 1 north-east"."""
    parts = [
        f"{hexes} {heading}" if place else f"{hexes} hex{'es' * (hexes > 1)} {heading}"
        for place, (heading, hexes) in enumerate(sorted(legs(drift).items(), key=lambda leg: -leg[1]))
    ]
    return " and ".join(parts)


def on_the_map(drift: Drift) -> Course | None:
    return Course(drift.south_east * HEX_PITCH, drift.south_east / 2 - drift.north) if speed(drift) else None


def statuses(book: Rulebook, sheet: Person) -> list[str]:
    if not is_weightless(book, sheet):
        return []
    drift = sheet.drift
    still = "Floating, no wall in reach" if drift.adrift else "Weightless, at a wall"
    return [f"Drifting {course(drift)}" if speed(drift) else still, *["Tumbling"] * drift.tumbling]


def pace(book: Rulebook, sheet: Person) -> int:
    return max(sheet.stats.coordination // figure(book, "pace"), 1)


def control(book: Rulebook, sheet: Person) -> Derived:
    base, hexes, coordination = figure(book, "control"), speed(sheet.drift), sheet.stats.coordination
    natural = Derived((base - hexes) * coordination, (f"({base} − speed {hexes}) × CoOrdination {coordination}",))
    return max(natural, skill_score(book, sheet, EVA), key=lambda chance: chance.value)


def roll_control(book: Rulebook, actor: Actor[Person], key: str, title: str) -> Procedure[Attempt]:
    chance = hindered(book, actor.sheet, control(book, actor.sheet))
    return roll_under(book, key, title, chance, who=actor.id)


def set_control(situation: Situation[Person], actor: Actor[Person], *, kept: bool, held: bool = False) -> None:
    with situation.effect(actor, "In control" if kept else "Tumbling", held=held) as sheet:
        sheet.drift.tumbling = not kept


def _accelerate(drift: Drift, heading: str, hexes: int) -> None:
    north, south_east = HEADINGS[heading]
    drift.north += north * hexes
    drift.south_east += south_east * hexes
    drift.adrift = True


def recoil(situation: Situation[Person], towards: str) -> Procedure[None]:
    actor = situation.actor
    if (yield from roll_control(situation.book, actor, "recoil", "Control against recoil")).passed:
        return
    with situation.effect(actor, "Recoil") as sheet:
        _accelerate(sheet.drift, towards, -figure(situation.book, "recoil"))
    moving = f"now drifts {course(sheet.drift)} a round" if speed(sheet.drift) else "is brought to a stop"
    yield Tell(f"Pushed by the recoil, {actor.name} {moving}.", Tone.BAD)


def keep_drifting(situation: Situation[Person]) -> Procedure[None]:
    book, actor = situation.book, situation.actor
    if not is_weightless(book, actor.sheet):
        return
    if speed(actor.sheet.drift):
        yield Tell(f"{actor.name} drifts {course(actor.sheet.drift)}.")
    if is_tumbling(actor.sheet) and is_able(book, actor.sheet):
        regained = (yield from roll_control(book, actor, "control", "Regain control")).passed
        set_control(situation, actor, kept=regained)
        fate = "regains control" if regained else "is still tumbling, and loses the round"
        yield Tell(f"{actor.name} {fate}.", Tone.GOOD if regained else Tone.BAD)


class ZeroGMove(Move[Person]):
    def in_use(self, book: Rulebook) -> bool:
        return uses(book, "zero-g")


class SetGravity(ZeroGMove):
    slug = "gravity"
    title = "Zero-G"
    use = Use.GM

    def inputs(self, book: Rulebook, sheet: Person, subject: str) -> Sequence[Input]:
        return [
            Flag("weightless", "Weightless", default=True, help="Untick it to bring gravity back."),
            Number("speed", "Drifting at (hexes a round)", high=99, help="At 0 they start holding on to a wall."),
            heading_input("heading", "Heading"),
        ]

    def play(self, situation: Situation[Person]) -> Procedure[Outcome]:
        values = situation.values
        weightless = values.flag("weightless")
        with situation.effect(situation.actor, "Weightless" if weightless else "Gravity returns") as sheet:
            sheet.drift = Drift(weightless=weightless)
            if weightless and values.number("speed"):
                _accelerate(sheet.drift, values.text("heading"), values.number("speed"))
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
            _accelerate(sheet.drift, values.text("heading"), values.number("speed"))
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
