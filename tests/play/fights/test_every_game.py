import pytest

from rules.games import SLUGS
from tests.play.fights.every_game import assert_everyone_gets_a_turn_and_it_undoes


@pytest.mark.parametrize("slug", SLUGS)
def test_everyone_gets_one_turn_in_each_of_two_rounds_and_it_all_undoes(db, slug):
    assert_everyone_gets_a_turn_and_it_undoes(slug)
