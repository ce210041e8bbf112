from pathlib import Path
from typing import Annotated

from pydantic import Field

from rules.games.twurps.props.computer_system.sheet import ComponentType
from rules.games.twurps.rows.core import Percentage
from rules.tables import DiceText, FigureRow, NamedRow, Price, RowOf, TableFile


class Size(NamedRow):
    subsystems: DiceText = Field(min_length=1)
    fitted: Percentage = Field(title="Each usual component, %")
    power: Percentage = Field(title="Its own power, %")


class Security(NamedRow):
    iced: Percentage = Field(title="Iced, %")
    black: Percentage = Field(title="Of that, Black ICE, %")
    skill: DiceText = Field(min_length=1, title="ICE’s skill")


class Fitting(NamedRow):
    type: ComponentType
    host: Annotated[str, RowOf("system-components")] = Field("", title="Linked to")
    contents: str = Field("", max_length=300)


class ProgramRow(NamedRow):
    price: Price


FOLDER = Path(__file__).parent / "tables"

SIZES = TableFile(FOLDER / "system-sizes.toml", Size, open_ended=True)
SECURITY = TableFile(FOLDER / "system-security.toml", Security, open_ended=True, secret=True)
FITTINGS = TableFile(FOLDER / "system-components.toml", Fitting, open_ended=True, secret=True)
OWNERS = TableFile(FOLDER / "system-owners.toml", NamedRow, open_ended=True)
PROGRAMS = TableFile(FOLDER / "programs.toml", ProgramRow, open_ended=True)
FIGURES = TableFile(FOLDER / "hacking-figures.toml", FigureRow.between(-100, 100))

HACKING_TABLES = (PROGRAMS, FIGURES, SIZES, SECURITY, FITTINGS, OWNERS)
