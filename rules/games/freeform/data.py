from pathlib import Path

from pydantic import Field as Column

from rules.combat import Order
from rules.inputs import Number, Option, Pick, Text
from rules.layouts.fields import LARGEST, Field
from rules.tables import NamedRow, TableFile

FOLDER = Path(__file__).with_name("tables")


class OpponentRow(NamedRow):
    """It fits any layout, since it names no field."""

    numbers: int = Column(ge=0, le=100, title="Numbers, % of the way from least to most")
    tracks: int = Column(ge=1, le=1000, title="Tracks, % of their maximum")


class ConditionRow(NamedRow):
    takes_out: bool = Column(False, title="Out of action")


LAYOUT = TableFile(FOLDER / "layout.toml", Field, open_ended=True)
OPPONENTS = TableFile(FOLDER / "opponents.toml", OpponentRow, open_ended=True)
CONDITIONS = TableFile(FOLDER / "conditions.toml", ConditionRow, open_ended=True)

STARTERS = (
    Option("adventure", "Twenty-sided adventure", "Rolled abilities, hit points, and a d20 against a target."),
    Option("story", "Two-dice story", "A few approaches on 2d6, with harm and stress."),
    Option("percentile", "Percentile", "Skills out of a hundred, to roll under."),
    Option("dice-pool", "Dice pool", "Handfuls of d6, counting fives and sixes."),
    Option("bare", "Almost empty", "One track and one roll, to build on."),
)

OPTIONS = (
    Pick(
        "order",
        "Turn order",
        [
            Option(Order.FIXED, "Roll initiative once"),
            Option(Order.FRESH, "Roll initiative every round"),
            Option(Order.SIDES, "Sides take turns"),
        ],
        default=Order.FIXED,
        help="For fights prepared from now on.",
    ),
    Text("coin", "Money is counted in", default="coins", help="A word, such as credits, or a sign, such as $."),
    Number("purse", "Starting money", high=LARGEST),
)
