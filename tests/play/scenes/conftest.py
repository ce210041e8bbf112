from types import SimpleNamespace

import pytest

from play.fights.actions import joining
from play.fights.actions.joining import Entrance
from rules.game import Created
from tests.play.fights.fighting import RIFLE, Staged
from tests.play.scenes.mapping import Crypt, Mapped
from tests.rules.games.bughunters.squad import trooper
from tests.support.cast import make_character


@pytest.fixture
def okafor(player):
    return make_character(player, "Okafor", sheet=trooper(RIFLE, "frag-grenade"))


@pytest.fixture
def hall(gm, okafor, lind):
    """Showing, at 2 yards a square, with Okafor at (2, 2) and Lind at (2, 4)."""
    return Mapped(gm).put(okafor, 2, 2).put(lind, 2, 4)


@pytest.fixture
def crypt(gm, okafor, lind):
    """Okafor is beside the porch's door at (6, 3), and Lind in its far corner at (1, 6)."""
    return Crypt(gm).put(okafor, 6, 3).put(lind, 1, 6)


@pytest.fixture
def skirmish(gm, hall, okafor, lind):
    """Okafor acts, against a Raider at (14, 2), a Thug at (16, 2) and a hidden Sniper at (14, 5)."""
    staged, foes = Staged(gm), []
    for name, hidden in (("Raider", False), ("Thug", False), ("Sniper", True)):
        foes += joining.add_extras(gm, staged.uid, Created(name, trooper(RIFLE)), Entrance(hidden=hidden))
    staged.start(okafor, *foes, lind)
    raider, thug, sniper = foes
    hall.put(raider, 14, 2).put(thug, 16, 2).put(sniper, 14, 5)
    return SimpleNamespace(staged=staged, raider=raider, thug=thug, sniper=sniper)
