from pathlib import Path
from typing import Annotated

from pydantic import Field

from rules.games.underground.props.locale.sheet import Level, Scale
from rules.tables import DiceText, NamedRow, RowOf, TableFile

ParameterId = Annotated[str, RowOf("parameters"), Field(min_length=1)]


class ParameterRow(NamedRow):
    may_loop = True

    raises: ParameterId = Field(title="Raising it also raises")
    lowers: ParameterId = Field(title="And lowers")


class ScaleRow(NamedRow):
    cost: int = Field(ge=1, le=10_000, title="Reward Points")


class Manner(NamedRow):
    times: int = Field(ge=1, le=100, title="Times the cost")
    side_effects: bool = False
    permanent: bool = False


class Start(NamedRow):
    scale: Scale
    levels: tuple[Level, ...] = Field(min_length=7, max_length=7)
    varies: DiceText = Field("", title="Each varies by")


FOLDER = Path(__file__).parent / "tables"

PARAMETERS = TableFile(FOLDER / "parameters.toml", ParameterRow)
SCALES = TableFile(FOLDER / "locale-scales.toml", ScaleRow)
MANNERS = TableFile(FOLDER / "locale-manners.toml", Manner)
STARTS = TableFile(FOLDER / "locale-starts.toml", Start, open_ended=True)

LOCALE_TABLES = (PARAMETERS, SCALES, MANNERS, STARTS)
