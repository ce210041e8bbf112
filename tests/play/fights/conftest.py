from types import SimpleNamespace

import pytest

from play.fights.actions import joining
from play.fights.actions.joining import Entrance
from rules.game import Created
from tests.play.fights.fighting import RIFLE, Staged
from tests.rules.games.bughunters.squad import trooper
from tests.support.cast import make_character


@pytest.fixture
def okafor(player):
    return make_character(player, "Okafor", sheet=trooper(RIFLE))


@pytest.fixture
def staged(gm, okafor, lind):
    """Prepared, with Okafor and Lind."""
    return Staged(gm)


@pytest.fixture
def raider(staged, gm):
    """An unarmoured extra with a rifle and Physical 77."""
    return joining.add_extras(gm, staged.uid, Created("Raider", trooper(RIFLE, physical=77)), Entrance())[0]


@pytest.fixture
def duel(staged, okafor, raider, lind):
    """Running, in the order Okafor, Raider, Lind."""
    return staged.start(okafor, raider, lind)


@pytest.fixture
def ambush(staged, gm, okafor, lind):
    """Running, in the order Okafor, a hidden Sniper, Lind."""
    arrival = Entrance(side="Smugglers", hidden=True)
    (sniper,) = joining.add_extras(gm, staged.uid, Created("Sniper", trooper(RIFLE)), arrival)
    return SimpleNamespace(staged=staged.start(okafor, sniper, lind), sniper=sniper)
