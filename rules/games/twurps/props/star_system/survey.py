"""A star system as it is read: designations, descriptions, and the tests for life."""

from dataclasses import dataclass
from string import ascii_uppercase

from rules.clock import counted
from rules.games.twurps.props.star_system import data
from rules.games.twurps.props.star_system.sheet import Planet, Pressure, Star, StarSystem, StarType, World, WorldType
from rules.props import Named
from rules.rulebook import Rulebook

GREEK = ("Alpha", "Beta", "Gamma")
NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV")


@dataclass(frozen=True)
class SurveyedStar:
    star: Star
    mark: str  # "Alpha", if it has company
    name: str
    type: str


@dataclass(frozen=True)
class SurveyedWorld:
    world: World
    mark: str  # "II", or a moon's "A"
    designation: str  # "II-A"
    name: str  # its own, or "Vega II-A"
    type: str
    facts: tuple[str, ...]
    inner: bool
    native_life: bool
    human_life: bool
    moons: tuple["SurveyedWorld", ...] = ()

    @property
    def life(self) -> str:
        if self.human_life:
            return "Can support humans, and may have native life"
        if not self.native_life:
            return ""
        return "May have native life" + ("" if has_air(self.world) else ", aquatic or microbial")


@dataclass(frozen=True)
class Survey:
    name: str
    neighbourhood: str
    stars: tuple[SurveyedStar, ...]
    planets: tuple[SurveyedWorld, ...]

    @property
    def worlds(self) -> list[SurveyedWorld]:
        return [world for planet in self.planets for world in (planet, *planet.moons)]

    @property
    def living(self) -> list[SurveyedWorld]:
        return [world for world in self.worlds if world.native_life]

    @property
    def habitable(self) -> list[SurveyedWorld]:
        return [world for world in self.worlds if world.human_life]


def has_air(world: World) -> bool:
    return world.pressure is not Pressure.NONE


def may_have_native_life(world: World, *, sunlit: bool) -> bool:
    return world.type.terrestrial and world.oceans > 0 and (sunlit or world.volcanic)


def suits_humans(book: Rulebook, world: World, *, sunlit: bool, stable: bool) -> bool:
    breathable = world.air is not None and book[data.MIXTURES][world.air].breathable
    bearable = has_air(world) and book[data.PRESSURES][world.pressure].bearable
    return world.type.terrestrial and sunlit and stable and world.oceans > 0 and breathable and bearable


def survey(book: Rulebook, prop: Named[StarSystem]) -> Survey:
    system = prop.sheet
    nearest = counted(system.nearest, "light year")
    return Survey(
        prop.name,
        f"{counted(system.neighbours, 'star')} within 10 light years; the nearest is {nearest} away",
        _stars(book, prop),
        tuple(_Orbit(book, prop, place).surveyed() for place in range(len(system.planets))),
    )


def _stars(book: Rulebook, prop: Named[StarSystem]) -> tuple[SurveyedStar, ...]:
    stars = sorted(prop.sheet.stars, key=lambda star: list(StarType).index(star.type))
    marks, types = GREEK if len(stars) > 1 else ("",), book[data.STAR_TYPES]
    return tuple(
        SurveyedStar(star, mark, star.name or f"{prop.name} {mark}".strip(), types[star.type].name)
        for star, mark in zip(stars, marks, strict=False)
    )


@dataclass(frozen=True)
class _Orbit:
    """A planet's place, which its moons share."""

    book: Rulebook
    prop: Named[StarSystem]
    place: int

    @property
    def planet(self) -> Planet:
        return self.prop.sheet.planets[self.place]

    @property
    def inner(self) -> bool:
        return self.prop.sheet.is_inner(self.place)

    def surveyed(self) -> SurveyedWorld:
        planet, numeral = self.planet, NUMERALS[self.place]
        name = planet.name or f"{self.prop.name} {numeral}"
        largest_first = sorted(planet.moons, key=lambda moon: moon.size, reverse=True)
        moons = tuple(
            self._world(moon, letter, f"{numeral}-{letter}", moon.name or f"{name}-{letter}")
            for moon, letter in zip(largest_first, ascii_uppercase, strict=False)
        )
        return self._world(planet, numeral, numeral, name, moons)

    def _world(
        self, world: World, mark: str, designation: str, name: str, moons: tuple[SurveyedWorld, ...] = ()
    ) -> SurveyedWorld:
        types = self.book[data.STAR_TYPES]
        sunlit = self.inner and any(types[star.type].sunlike for star in self.prop.sheet.stars)
        native = may_have_native_life(world, sunlit=sunlit)
        human = suits_humans(self.book, world, sunlit=sunlit, stable=not self.planet.eccentric)
        facts = _facts(self.book, world)
        return SurveyedWorld(world, mark, designation, name, self._type(world), facts, self.inner, native, human, moons)

    def _type(self, world: World) -> str:
        name = self.book[data.WORLD_TYPES][world.type].name
        if world.type is not WorldType.GAS_GIANT:
            return name
        return f"{'Metallic' if self.inner else 'Hydrogen'} {name.lower()}"


def _facts(book: Rulebook, world: World) -> tuple[str, ...]:
    facts = ["under 1,000 km"] if world.type is WorldType.PLANETOID else []
    if world.type.terrestrial:
        facts += [f"{world.diameter:,} km", f"{world.gravity / 10:g} G", _air(book, world), _oceans(book, world)]
        facts += ["volcanic"] * world.volcanic
    if isinstance(world, Planet):
        facts += ["rings"] * world.rings + ["eccentric orbit" if world.eccentric else "stable orbit"]
    return tuple(facts)


def _air(book: Rulebook, world: World) -> str:
    if not has_air(world):
        return "no atmosphere"
    mixture = f" {book[data.MIXTURES][world.air].name}" if world.air else ""
    return f"{book[data.PRESSURES][world.pressure].name}{mixture} atmosphere".lower()


def _oceans(book: Rulebook, world: World) -> str:
    if not world.oceans:
        return "no oceans"
    if not has_air(world):
        return f"{world.oceans}% ice"
    return f"{world.oceans}% {book[data.MIXTURES][world.air].oceans if world.air else 'oceans'}"
