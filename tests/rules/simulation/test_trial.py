from itertools import count

import pytest

from rules.dice import SeededDice
from rules.games.bughunters.data import CLASSES, FIGURES
from rules.procedures import Record, Roll, autopilot, replay
from rules.refusal import Refusal
from rules.simulation.trial import try_out
from tests.rules.grids.gm import BOOK, checked, edited, pasted


def test_figures_that_leave_no_way_to_share_the_points_are_refused_with_the_reason():
    table = checked(BOOK, FIGURES, edited(BOOK, FIGURES, "trait-most", value="30"))
    with pytest.raises(Refusal, match=r"No character could be made.*150 points"):
        try_out(BOOK.with_table(table))


def test_a_table_that_would_overflow_a_sheet_is_refused():
    with pytest.raises(Refusal, match=r"No character could be made.*overflow"):
        try_out(BOOK.with_table(pasted(CLASSES, "1d6-9,Class,Occupations\n0 or less,All,Clerk")))


def test_rolling_again_without_end_is_cut_short():
    def forever():
        for attempt in count():
            yield Roll(f"duty.{attempt}", "Duty", "1d6")

    with pytest.raises(Refusal, match="“Duty” comes round again without end"):
        replay(forever(), Record(), autopilot(SeededDice(1)))
