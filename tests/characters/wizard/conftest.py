import pytest

from rules.dice import Scripted
from rules.games import games
from tests.characters.wizard.lifepath import Lifepath, Visitor


class Loaded:
    """Shows the faces that a test has lined up, and after those the highest."""

    def __init__(self):
        self.script = Scripted()

    def will_show(self, *faces):
        self.script = Scripted(*faces)

    def throw(self, die):
        return self.script.throw(die) if self.script.unused else die.sides


@pytest.fixture
def lifepath(monkeypatch):
    monkeypatch.setitem(games(), "bughunters", Lifepath())
    return games()["bughunters"]


@pytest.fixture
def dice(monkeypatch):
    loaded = Loaded()
    monkeypatch.setattr("characters.wizard.views.SystemDice", lambda: loaded)
    return loaded


@pytest.fixture
def visitor(lifepath, dice, player):
    return Visitor(player)
