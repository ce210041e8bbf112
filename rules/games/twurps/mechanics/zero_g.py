"""Moving without gravity: speed, heading, control and recoil."""

from rules.games.twurps.data import uses
from rules.games.twurps.mechanics.rolls import Attempt, roll_under
from rules.games.twurps.mechanics.skills import hindered, skill_score
from rules.games.twurps.mechanics.wounds import is_able, is_tumbling
from rules.games.twurps.sheet import Drift, Person
from rules.geometry import HEX_PITCH, Course
from rules.inputs import Option, Pick
from rules.moves import Actor, Situation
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
    return max(sheet.stats.coordination // book.figure("pace"), 1)


def control(book: Rulebook, sheet: Person) -> Derived:
    base, hexes, coordination = book.figure("control"), speed(sheet.drift), sheet.stats.coordination
    natural = Derived((base - hexes) * coordination, (f"({base} − speed {hexes}) × CoOrdination {coordination}",))
    return max(natural, skill_score(book, sheet, EVA), key=lambda chance: chance.value)


def roll_control(book: Rulebook, actor: Actor[Person], key: str, title: str) -> Procedure[Attempt]:
    chance = hindered(book, actor.sheet, control(book, actor.sheet))
    return roll_under(book, key, title, chance, who=actor.id)


def set_control(situation: Situation[Person], actor: Actor[Person], *, kept: bool, held: bool = False) -> None:
    with situation.effect(actor, "In control" if kept else "Tumbling", held=held) as sheet:
        sheet.drift.tumbling = not kept


def accelerate(drift: Drift, heading: str, hexes: int) -> None:
    north, south_east = HEADINGS[heading]
    drift.north += north * hexes
    drift.south_east += south_east * hexes
    drift.adrift = True


def recoil(situation: Situation[Person], towards: str) -> Procedure[None]:
    actor = situation.actor
    if (yield from roll_control(situation.book, actor, "recoil", "Control against recoil")).passed:
        return
    with situation.effect(actor, "Recoil") as sheet:
        accelerate(sheet.drift, towards, -situation.book.figure("recoil"))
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
