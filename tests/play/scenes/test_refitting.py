from random import Random

from play.scenes.actions import fogging, moving, staging
from rules.geometry import Grid, Point, Tiling
from tests.play.scenes.mapping import CELL, pieces
from tests.support.table import head_of


def refit(hall, **grid):
    staging.configure(hall.gm, hall.uid, "The hive", Grid(**{"size": CELL, **grid}))


def test_no_grid_takes_a_token_out_of_the_cover_or_into_it(greta, pavel, hall, skirmish, campaign):
    hall.cover(16, 2, 17, 3)
    hall.put(skirmish.raider, 15, 2)
    chance, since = Random(8), head_of(campaign)
    for _ in range(25):
        shift = {"left": chance.uniform(-50, 50), "top": chance.uniform(-50, 50)}
        refit(hall, tiling=chance.choice(list(Tiling)), size=chance.uniform(30, 300), **shift)
        assert {"Raider", "Thug"} & set(pieces(pavel)) == {"Raider"}
    assert skirmish.thug.uid not in pavel.streamed(since)
    assert hall.scene.covers(pieces(greta)["Thug"].at)


def test_a_token_that_was_covered_after_one_refit_stays_so_at_the_next(greta, pavel, hall, skirmish):
    refit(hall, size=200)
    x, y = pieces(greta)["Thug"].at
    fogging.cover(hall.gm, hall.uid, Point(x - 10, y - 10), Point(x + 10, y + 10), covered=True)
    refit(hall)
    assert "Thug" not in pieces(pavel)
    hall.cover(0, 0, 30, 20, covered=False)
    assert pieces(pavel)["Thug"].at == (925, 125)


def test_undoing_a_move_after_a_refit_puts_the_token_back_under_the_cover(greta, pavel, hall, skirmish):
    hall.cover(16, 2, 17, 3)
    hall.put(skirmish.thug, 10, 10)
    refit(hall, size=200)
    skirmish.staged.undo()
    assert (pieces(greta)["Thug"].at, "Thug" in pieces(pavel)) == ((825, 125), False)


def test_a_foe_dropped_under_the_edge_of_the_cover_is_not_snapped_out(gm, pavel, hall, skirmish):
    fogging.cover(gm, hall.uid, Point(840, 0), Point(1500, 1000), covered=True)
    moving.move(gm, hall.uid, skirmish.thug.uid, Point(845, 300))
    assert "Thug" not in pieces(pavel)
