from types import SimpleNamespace

import pytest

from tests.support.cast import make_character


@pytest.fixture
def cast(campaign, gm, player, other_player, spectator, outsider):
    people = {"gm": gm, "owner": player, "other_player": other_player, "spectator": spectator, "outsider": outsider}
    return SimpleNamespace(campaign=campaign, character=make_character(player), **people)
