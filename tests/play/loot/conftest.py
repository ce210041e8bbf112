import pytest

from tests.play.loot.market import WARES
from tests.rules.games.bughunters.squad import trooper
from tests.support.cast import make_character


@pytest.fixture
def okafor(player):
    return make_character(player, "Okafor", sheet=trooper("assault-rifle", "body-armour", money=100))


@pytest.fixture
def show(campaign):
    return campaign.game.currency(campaign.rulebook).show


@pytest.fixture
def price_list(campaign, monkeypatch):
    monkeypatch.setattr(type(campaign.game), "wares", lambda game, book: WARES)
