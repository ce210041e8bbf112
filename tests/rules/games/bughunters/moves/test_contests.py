from fractions import Fraction

import pytest

from tests.rules.games.bughunters.squad import (
    SMALL_ARMS,
    foe,
    forecast,
    play,
    trooper,
)


@pytest.mark.parametrize(
    ("theirs", "highest"),
    [(29, 50), (30, 45), (34, 45), (35, 40), (45, 40), (46, 35), (50, 35), (51, 30), (60, 30), (61, 20)],
)
def test_the_gap_in_steep_changes_the_roll(theirs, highest):
    verdicts = [
        play("contest", trooper(), area="street-wise", steep=theirs, dice=[face, 99]).outcome.verdict
        for face in (highest, highest + 1)
    ]
    assert verdicts == ["Wins: success against failure", "A draw for the GM to settle: failure against failure"]


def test_an_opponent_rolls_for_itself_and_its_steep_is_kept_apart():
    played = play("contest", trooper(), area="street-wise", against=SMALL_ARMS, targets=[foe()], dice=[20, 16])
    assert played.outcome.verdict == "Loses: success against special success"
    assert ([roll.who for roll in played.rolls], [line.about for line in played.tells]) == (
        ["", "foe"],
        [("me", "foe")],
    )


def test_the_forecast_is_the_chance_of_a_better_class_of_result():
    # Each side has 4 special successes, 36 successes, 59 failures and 1 special failure.
    assert forecast("contest", trooper(), area="street-wise", steep=40).chance == Fraction(
        4 * 96 + 36 * 60 + 59, 10_000
    )
