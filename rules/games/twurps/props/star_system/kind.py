from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.clock import counted
from rules.dice import Dice, one_of
from rules.games.twurps.data import uses
from rules.games.twurps.props.star_system import data
from rules.games.twurps.props.star_system.drawing import Chart, chart
from rules.games.twurps.props.star_system.generator import Generator
from rules.games.twurps.props.star_system.sheet import Planet, Star, StarSystem, WorldType
from rules.games.twurps.props.star_system.survey import Survey, SurveyedWorld, has_air, survey
from rules.games.twurps.props.star_system.tools import TOOLS
from rules.inputs import Values
from rules.props import Named, Onlooker, PropKind
from rules.rulebook import Rulebook


@dataclass(frozen=True)
class Layout:
    survey: Survey
    charts: tuple[Chart, Chart]


class StarSystems(PropKind[StarSystem]):
    slug = "star-system"
    title = "Star system"
    plural = "Star systems"
    blurb = "Stars, planets and moons on a chart, with the worlds marked where life could be."
    icon = "orbit"

    sheet_type = StarSystem
    tools = TOOLS

    def in_use(self, book: Rulebook) -> bool:
        return uses(book, "star-systems")

    def blank(self, book: Rulebook) -> StarSystem:
        return StarSystem(stars=[Star(id="star")])

    def generate(self, book: Rulebook, values: Values, dice: Dice) -> Named[StarSystem]:
        system = Generator(book, dice).system()
        return Named(one_of(book[data.NAMES].rows, dice).name, system)

    def faults(self, book: Rulebook, prop: Named[StarSystem]) -> Sequence[str]:
        starless = [] if prop.sheet.stars else ["A system has at least one star."]
        return starless + [fault for world in survey(book, prop).worlds for fault in _faults(world)]

    def seen_by(self, sheet: StarSystem, onlooker: Onlooker) -> StarSystem:
        seen = sheet.model_copy(deep=True)
        for world in seen.worlds:
            world.secret = ""
        for planet in seen.planets:
            planet.kept = False
        return seen

    def brief(self, book: Rulebook, prop: Named[StarSystem]) -> str:
        read = survey(book, prop)
        parts = [counted(len(read.stars), "star"), counted(len(read.planets), "planet")]
        if read.habitable:
            parts.append(f"{counted(len(read.habitable), 'world')} fit for humans")
        elif read.living:
            parts.append(f"life possible on {counted(len(read.living), 'world')}")
        return ", ".join(parts)

    def layout(self, book: Rulebook, prop: Named[StarSystem]) -> Layout:
        read = survey(book, prop)
        return Layout(read, (chart(read, wide=True), chart(read, wide=False)))

    def as_text(self, book: Rulebook, prop: Named[StarSystem]) -> str:
        read = survey(book, prop)
        lines = [f"{read.neighbourhood}.", *(f"{star.name}: {star.type}." for star in read.stars)]
        for planet in read.planets:
            lines.append(_line(planet, "inner system" if planet.inner else "outer system"))
            lines += [f"  {_line(moon)}" for moon in planet.moons]
        return "\n".join(lines if read.planets else [*lines, "No planets."])


def _line(read: SurveyedWorld, *more: str) -> str:
    sentences = (f"{read.name}: {', '.join((read.type, *read.facts, *more))}", read.life, read.world.note.rstrip("."))
    return " ".join(f"{sentence}." for sentence in sentences if sentence)


def _faults(read: SurveyedWorld) -> Iterator[str]:
    world = read.world
    if isinstance(world, Planet) and world.type is WorldType.PLANETOID:
        yield f"{read.name} is a planetoid, which only a moon can be."
    if not isinstance(world, Planet) and world.type in (WorldType.BELT, WorldType.GAS_GIANT):
        yield f"{read.name} is a moon, and so cannot be a belt or a gas giant."
    if world.type.terrestrial and not (world.diameter and world.gravity):
        yield f"{read.name} needs a diameter and a gravity. Write them in, or roll its surface."
    if world.type.terrestrial and has_air(world) and world.air is None:
        yield f"{read.name} has an atmosphere, but nothing says what it is made of."
