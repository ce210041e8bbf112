import pytest

from rules.games.twurps.game import GAME
from rules.games.twurps.sheet import Drift
from tests.rules.games.twurps.posse import ORBIT, WEST, person


@pytest.mark.parametrize(("coordination", "hexes"), [(2, 1), (11, 3), (12, 4)])
def test_a_round_allows_a_third_of_coordination_in_hexes_and_at_least_one(coordination, hexes):
    assert GAME.combat.paces(WEST, person(WEST, stats={"coordination": coordination})) == {"pace": hexes}


def test_the_weightless_have_no_pace():
    assert GAME.combat.paces(ORBIT, person(ORBIT, drift=Drift(weightless=True))) == {}
