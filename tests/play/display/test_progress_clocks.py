from lore.progress_clocks import actions
from lore.progress_clocks.actions import Design
from tests.play.clock.timekeeping import wait
from tests.support.table import words


def test_a_display_has_the_shown_progress_clocks_and_no_others(screen, gm):
    before = screen.page
    actions.create(gm, Design("The plot", every=1))
    assert screen.page == before
    actions.create(gm, Design("The flood", 6, shown=True, every=1))
    wait(gm, days=2)
    assert "The flood 2 of 6" in words(screen.page)
    assert "The plot" not in screen.page
