import pytest

from tests.rules.games.bughunters.squad import trooper
from tests.support.cast import make_character
from tests.support.table import Seated


@pytest.fixture
def greta(gm):
    return Seated(gm)


@pytest.fixture
def pavel(player):
    return Seated(player)


@pytest.fixture
def odile(other_player):
    return Seated(other_player)


@pytest.fixture
def okafor(player):
    """Pavel's Grunt: Small Arms 62, Physical 65."""
    return make_character(player, "Okafor", sheet=trooper())


@pytest.fixture
def lind(other_player):
    return make_character(other_player, "Lind", sheet=trooper(physical=50, mental=60))
