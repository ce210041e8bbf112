"""Where each thing stands on a system's chart. It is drawn across a wide page and down a narrow one."""

from dataclasses import dataclass

from rules.dice import Die, SeededDice
from rules.games.twurps.props.star_system.sheet import Planet, StarType, World, WorldType
from rules.games.twurps.props.star_system.survey import Survey, SurveyedStar, SurveyedWorld, has_air
from rules.text.words import shortened

STAR_RADII = dict(zip(StarType, (46, 34, 30, 26, 22, 16, 9, 6, 14), strict=True))
PLANET_RADII = dict(zip(WorldType, (5, 9, 13, 17, 14, 25), strict=True))
MOON_RADII = dict(zip(WorldType, (3, 5, 7, 9, 9, 10), strict=True))
STARS_END = 150  # how far along the chart the stars' own room reaches
BACKDROP_STARS = 90
LONGEST_LABEL = 12


@dataclass(frozen=True)
class Frame:
    """Measures run along the line of planets, or across it."""

    wide: bool
    length: int
    breadth: int
    axis: int  # across, to the line of planets
    moon_step: int

    def point(self, along: float, across: float) -> tuple[int, int]:
        return (round(along), round(across)) if self.wide else (round(across), round(along))


@dataclass(frozen=True)
class DrawnStar:
    surveyed: SurveyedStar
    x: int
    y: int
    radius: int

    @property
    def glow(self) -> int:
        return self.radius * 2 + 8


@dataclass(frozen=True)
class DrawnWorld:
    surveyed: SurveyedWorld
    x: int
    y: int
    radius: int
    # From the world's centre.
    label_at: tuple[int, int]
    life_at: tuple[int, int]

    @property
    def look(self) -> str:
        if self.surveyed.world.type is WorldType.GAS_GIANT:
            return "metallic" if self.surveyed.inner else "hydrogen"
        return _look(self.surveyed.world)

    @property
    def haze(self) -> int:
        world = self.surveyed.world
        return self.radius + 2 if world.type.terrestrial and has_air(world) else 0

    @property
    def ring(self) -> tuple[int, int] | None:
        world = self.surveyed.world
        return (self.radius * 3 // 2 + 3, self.radius // 3 + 2) if isinstance(world, Planet) and world.rings else None

    @property
    def caption(self) -> str:
        return shortened(self.surveyed.world.name, LONGEST_LABEL)


@dataclass(frozen=True)
class DrawnOrbit:
    path: str
    planet: DrawnWorld
    moons: tuple[DrawnWorld, ...]


@dataclass(frozen=True)
class Zone:
    label: str
    at: tuple[int, int]


@dataclass(frozen=True)
class Chart:
    shape: str  # "wide" or "tall"
    size: tuple[int, int]
    backdrop: str
    stars: tuple[DrawnStar, ...]
    orbits: tuple[DrawnOrbit, ...]
    inner_zone: str
    zones: tuple[Zone, ...]


def chart(survey: Survey, *, wide: bool) -> Chart:
    frame, count = _frame(survey, wide=wide), len(survey.planets)
    step = min((frame.length - STARS_END - 20) / max(count, 1), 190)
    inner_end = STARS_END + step * sum(planet.inner for planet in survey.planets)
    corners = [frame.point(0, frame.breadth), frame.point(0, 0)]
    zones = [("Inner system", STARS_END), ("Outer system", inner_end)][:count]
    return Chart(
        shape="wide" if wide else "tall",
        size=frame.point(frame.length, frame.breadth),
        backdrop=_backdrop(frame, survey.name),
        stars=_stars(frame, survey),
        orbits=tuple(_orbit(frame, each, STARS_END + step * (n + 0.5)) for n, each in enumerate(survey.planets)),
        inner_zone=_arc(frame, inner_end) + "".join(f"L{x} {y}" for x, y in corners) + "Z" if count else "",
        zones=tuple(Zone(label, frame.point(along + 10, 22 if wide else 8)) for label, along in zones),
    )


def _frame(survey: Survey, *, wide: bool) -> Frame:
    moons = max((len(planet.moons) for planet in survey.planets), default=0)
    if wide:
        return Frame(True, max(960, STARS_END + 76 * len(survey.planets)), max(250, 185 + 27 * moons), 125, 27)
    return Frame(False, STARS_END + 20 + 78 * len(survey.planets), 360, 112, min(32, 196 // max(moons, 1)))


def _stars(frame: Frame, survey: Survey) -> tuple[DrawnStar, ...]:
    places = ((66, 0), (104, 78), (62, -82))
    return tuple(
        DrawnStar(star, *frame.point(along, frame.axis + across), STAR_RADII[star.star.type] * (3 if n else 4) // 4)
        for n, (star, (along, across)) in enumerate(zip(survey.stars, places, strict=False))
    )


def _orbit(frame: Frame, planet: SurveyedWorld, along: float) -> DrawnOrbit:
    radius = PLANET_RADII[planet.world.type]
    corner = round(radius * 0.7) + 6
    label = (0, -44) if frame.wide else (-72, 5)
    drawn = DrawnWorld(planet, *frame.point(along, frame.axis), radius, label, (corner, -corner))
    moons = tuple(
        DrawnWorld(
            moon,
            *frame.point(along, frame.axis + 54 + frame.moon_step * place),
            MOON_RADII[moon.world.type],
            (19, 4) if frame.wide else (0, 24),
            (-21, 0) if frame.wide else (0, -20),
        )
        for place, moon in enumerate(planet.moons)
    )
    return DrawnOrbit(_arc(frame, along), drawn, moons)


def _arc(frame: Frame, along: float) -> str:
    """Part of a circle through the line of planets, flatter the further out it is."""
    radius = round(along * 2 + frame.breadth * 2)

    def end(across: int) -> str:
        bend = radius - (radius**2 - (across - frame.axis) ** 2) ** 0.5
        return "{} {}".format(*frame.point(along - bend, across))

    return f"M{end(0)}A{radius} {radius} 0 0 {int(frame.wide)} {end(frame.breadth)}"


def _backdrop(frame: Frame, seed: str) -> str:
    dice = SeededDice(seed)
    points = (frame.point(dice.throw(Die(frame.length)), dice.throw(Die(frame.breadth))) for _ in range(BACKDROP_STARS))
    return "".join(f"M{x} {y}h0" for x, y in points)


def _look(world: World) -> str:
    if not world.type.terrestrial:
        return world.type
    if not world.oceans:
        return "desert" if has_air(world) else "rock"
    return (world.air or "rock") if has_air(world) else "ice"
