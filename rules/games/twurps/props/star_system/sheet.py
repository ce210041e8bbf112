"""The facts of a star system. Each enum's values are the ids of its table's rows."""

from enum import StrEnum

from pydantic import Field

from rules.sheets import Entry, Line, Versioned

MOST_STARS = 3
MOST_PLANETS = 15
MOST_MOONS = 12
WIDEST = 1_000_000
HEAVIEST = 1000
FARTHEST = 100_000


class StarType(StrEnum):
    """From the largest."""

    GIANT = "giant"
    F = "f"
    G = "g"
    K = "k"
    M = "m"
    RED_DWARF = "red-dwarf"
    WHITE_DWARF = "white-dwarf"
    NEUTRON_STAR = "neutron"
    BLACK_HOLE = "black-hole"

    @property
    def label(self) -> str:
        return f"Main sequence {self.name}" if len(self.name) == 1 else self.name.replace("_", " ").capitalize()


class WorldType(StrEnum):
    """From the smallest."""

    PLANETOID = "planetoid"
    SMALL_WORLD = "small"
    MEDIUM_WORLD = "medium"
    LARGE_WORLD = "large"
    BELT = "belt"
    GAS_GIANT = "gas-giant"

    @property
    def terrestrial(self) -> bool:
        return self in (WorldType.SMALL_WORLD, WorldType.MEDIUM_WORLD, WorldType.LARGE_WORLD)


class Pressure(StrEnum):
    NONE = "none"
    THIN = "thin"
    LOW_LYING = "low-lying"
    STANDARD = "standard"
    HIGH_ALTITUDE = "high-altitude"
    THICK = "thick"


class Mixture(StrEnum):
    CARBON_DIOXIDE = "carbon-dioxide"
    HELIUM_AND_OXYGEN = "helium-oxygen"
    NITROGEN_AND_OXYGEN = "nitrogen-oxygen"
    NITROGEN_AND_METHANE = "nitrogen-methane"
    CHLORINE_AND_AMMONIA = "chlorine-ammonia"
    HYDROGEN_AND_AMMONIA = "hydrogen-ammonia"


class Body(Entry):
    name: str = Field("", max_length=120, title="Its own name")  # without one, it goes by its designation


class Star(Body):
    type: StarType = StarType.G


class World(Body):
    """The figures from the diameter to the air count only while it is terrestrial."""

    type: WorldType = WorldType.PLANETOID
    diameter: int = Field(0, ge=0, le=WIDEST, title="Diameter, km")
    gravity: int = Field(0, ge=0, le=HEAVIEST, title="Gravity, tenths of a G")
    oceans: int = Field(0, ge=0, le=100, title="Oceans, %")
    volcanic: bool = False
    pressure: Pressure = Pressure.NONE
    air: Mixture | None = None
    note: Line = Field("", title="What the players read")
    secret: Line = Field("", title="What only the GM knows")

    @property
    def size(self) -> tuple[int, int]:
        return list(WorldType).index(self.type), self.diameter * self.type.terrestrial


class Planet(World):
    eccentric: bool = Field(False, title="Eccentric orbit")
    rings: bool = False
    kept: bool = Field(False, title="Keep when the system is rolled again")
    moons: list[World] = Field([], max_length=MOST_MOONS, title="")


class StarSystem(Versioned):
    neighbours: int = Field(7, ge=0, le=FARTHEST, title="Stars within 10 light years")
    nearest: int = Field(4, ge=0, le=FARTHEST, title="Light years to the nearest")
    stars: list[Star] = Field([], max_length=MOST_STARS)
    planets: list[Planet] = Field([], max_length=MOST_PLANETS)  # from the centre outward

    def is_inner(self, place: int) -> bool:
        """Of the planet at this place, counted from 0."""
        return 2 * place < len(self.planets)

    @property
    def worlds(self) -> list[World]:
        return [world for planet in self.planets for world in (planet, *planet.moons)]
