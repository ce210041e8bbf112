from typing import Literal

import pytest
from pydantic import Field

from characters.sheet.shapes import Holds, shapes_along
from rules.sheets import Entry, Money, Part, Prose, Sheet


class Loan(Entry):
    owed: Money | None = None


class Ship(Part):
    tons: int = Field(100, gt=0, lt=5001, title="Displacement")
    drive: Literal["jump", "none"] = "jump"
    log: Prose = ""
    loans: list[Loan] = []
    crew: list[str] = []


class Captain(Sheet):
    ship: Ship | None = None


@pytest.mark.parametrize(
    ("path", "holds"),
    [
        ("ship", Holds.PART),
        ("ship.drive", Holds.CHOICE),
        ("ship.log", Holds.PROSE),
        ("ship.loans", Holds.ENTRIES),
        ("ship.loans.bank.owed", Holds.MONEY),
        ("ship.crew", Holds.OTHER),
    ],
)
def test_any_games_model_says_what_a_path_holds(path, holds):
    assert shapes_along(Captain, path)[-1].holds is holds


def test_the_title_and_bounds_come_from_the_model():
    tons = shapes_along(Captain, "ship.tons")[-1]
    assert (tons.title, tons.least, tons.most) == ("Displacement", 1, 5000)
