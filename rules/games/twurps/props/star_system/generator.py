"""Rolls a star system, or any part of one, in the order of the book."""

from dataclasses import dataclass

from rules.dice import Dice, roll
from rules.games.twurps.props.star_system import data
from rules.games.twurps.props.star_system.sheet import (
    FARTHEST,
    HEAVIEST,
    MOST_MOONS,
    MOST_PLANETS,
    WIDEST,
    Mixture,
    Planet,
    Pressure,
    Star,
    StarSystem,
    StarType,
    World,
    WorldType,
)
from rules.rulebook import Rulebook
from rules.sheets import free_id
from rules.tables import R, TableFile

RING = "ring"


@dataclass(frozen=True)
class Generator:
    book: Rulebook
    dice: Dice

    def system(self) -> StarSystem:
        system = StarSystem()
        self.roll_neighbourhood(system)
        for _ in range(self._row(data.STAR_COUNTS).stars):
            system.stars.append(Star(id=free_id(system.stars, "star"), type=self.star_type()))
        for _ in range(self._total(self.book[data.ROLLS]["planets"].dice, MOST_PLANETS)):
            system.planets.append(self.planet(system))
        return system

    def roll_neighbourhood(self, system: StarSystem) -> None:
        system.neighbours = self._total(self.book[data.ROLLS]["neighbours"].dice, FARTHEST)
        system.nearest = self._total(self.book[data.ROLLS]["nearest"].dice, FARTHEST)

    def star_type(self) -> StarType:
        return StarType(self._row(data.STAR_TYPES).id)

    def planet(self, system: StarSystem, world_type: WorldType | None = None) -> Planet:
        planet = Planet(id=free_id(system.planets, "planet"), type=world_type or _solid(self._row(data.WORLD_TYPES).id))
        planet.eccentric = self._chance(self._eccentricity(len(system.stars)))
        self.roll_surface(planet)
        self.roll_moons(planet)
        return planet

    def roll_surface(self, world: World) -> None:
        if not world.type.terrestrial:
            return
        size = self.book[data.TERRESTRIALS][world.type]
        world.diameter = self._total(size.diameter, WIDEST)
        world.gravity = self._total(size.gravity, HEAVIEST)
        world.oceans = self._total(size.oceans, 100)
        world.volcanic = self._chance(size.volcanic)
        world.pressure = Pressure(self._row(data.PRESSURES, size.pressure).id)
        world.air = None if world.pressure is Pressure.NONE else Mixture(self._row(data.MIXTURES).id)

    def roll_moons(self, planet: Planet) -> None:
        planet.moons, planet.rings = [], False
        for _ in range(self._total(self.book[data.WORLD_TYPES][planet.type].moons or "0", MOST_MOONS)):
            if (rolled := self._moon_type(planet)) == RING:
                planet.rings = True
            else:
                planet.moons.append(self.moon(planet, WorldType(rolled)))

    def moon(self, planet: Planet, world_type: WorldType | None = None) -> World:
        moon = World(id=free_id(planet.moons, f"{planet.id}-moon"), type=world_type or _solid(self._moon_type(planet)))
        self.roll_surface(moon)
        return moon

    def _moon_type(self, planet: Planet) -> str:
        """A belt rolls no moons, but the GM may name small worlds within it."""
        table = self.book[data.WORLD_TYPES]
        dice = table[planet.type].moon_type
        return table.at(roll(dice, self.dice).total).id if dice else WorldType.SMALL_WORLD

    def _eccentricity(self, stars: int) -> int:
        return min(self.book[data.STAR_COUNTS], key=lambda row: abs(row.stars - stars)).eccentric

    def _row(self, file: TableFile[R], modifier: int = 0) -> R:
        return self.book[file].at(roll(self.book.dice_of(file), self.dice).total + modifier)

    def _total(self, dice: str, most: int) -> int:
        return max(0, min(roll(dice, self.dice).total, most))

    def _chance(self, percentage: int) -> bool:
        return roll("1d100", self.dice).total <= percentage


def _solid(rolled: str) -> WorldType:
    """The rolled type, with a ring replaced by a planetoid, for when a planet or moon is needed."""
    return WorldType.PLANETOID if rolled == RING else WorldType(rolled)
