from pathlib import Path
from typing import Annotated

from pydantic import Field

from rules.games.twurps.rows.core import Percentage
from rules.sheets import Line
from rules.tables import DiceText, NamedRow, RangedRow, TableFile

Thrown = Annotated[DiceText, Field(min_length=1)]


class SystemRoll(NamedRow):
    dice: Thrown


class StarCount(RangedRow):
    stars: int = Field(ge=1, le=3)
    eccentric: Percentage = Field(title="Eccentric orbits, %")


class StarRow(RangedRow, NamedRow):
    sunlike: bool = Field(False, title="Warms life")


class WorldRow(RangedRow, NamedRow):
    moons: DiceText = ""
    moon_type: DiceText = Field("", title="Each moon rolls")
    about: Line = Field("", title="Means")


class Terrestrial(NamedRow):
    diameter: Thrown = Field(title="Diameter, km")
    gravity: Thrown = Field(title="Gravity, tenths of a G")
    oceans: Thrown = Field(title="Oceans, %")
    volcanic: Percentage = Field(title="Volcanic, %")
    pressure: int = Field(title="Pressure modifier")


class PressureRow(RangedRow, NamedRow):
    bearable: bool = Field(False, title="Suits humans")
    about: Line = Field("", title="Means")


class MixtureRow(RangedRow, NamedRow):
    oceans: str = Field(max_length=120)
    breathable: bool = False


FOLDER = Path(__file__).parent / "tables"

ROLLS = TableFile(FOLDER / "star-system-rolls.toml", SystemRoll)
STAR_COUNTS = TableFile(FOLDER / "star-counts.toml", StarCount)
STAR_TYPES = TableFile(FOLDER / "star-types.toml", StarRow)
WORLD_TYPES = TableFile(FOLDER / "world-types.toml", WorldRow)
TERRESTRIALS = TableFile(FOLDER / "terrestrial-worlds.toml", Terrestrial)
PRESSURES = TableFile(FOLDER / "air-pressures.toml", PressureRow)
MIXTURES = TableFile(FOLDER / "air-mixtures.toml", MixtureRow)
NAMES = TableFile(FOLDER / "star-names.toml", NamedRow, open_ended=True)

STAR_TABLES = (ROLLS, STAR_COUNTS, STAR_TYPES, WORLD_TYPES, TERRESTRIALS, PRESSURES, MIXTURES, NAMES)
