import pytest

from rules.dice import Scripted
from tests.support.cast import make_campaign, make_character
from tests.support.systems import bank, hacker, make_prop


@pytest.fixture
def campaign(db):
    return make_campaign("twurps", setting="cyberpunk")


@pytest.fixture
def kei(player):
    return make_character(player, "Kei", sheet=hacker())


@pytest.fixture
def system(campaign):
    return make_prop(campaign, bank(), gm_notes="The manager is in on it")


@pytest.fixture
def falls(monkeypatch):
    """Sets how the next dice of moves fall."""

    def script(*faces):
        dice = Scripted(*faces)
        monkeypatch.setattr("play.moves.running.SystemDice", lambda: dice)

    return script
