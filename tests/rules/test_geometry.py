from collections import Counter
from math import dist

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.geometry import HEX_PITCH, Course, Grid, Point, Tiling

HEXES = (Tiling.HEX_COLUMNS, Tiling.HEX_ROWS)
points = st.builds(Point, st.integers(0, 2000), st.integers(0, 2000))
grids = st.builds(Grid, tiling=st.sampled_from(Tiling), size=st.floats(20, 200), left=st.floats(-99, 99))


@pytest.mark.parametrize(
    ("end", "yards"), [((49, 49), 0), ((50, 0), 2), ((75, 75), 3), ((175, 225), 10), ((199, 200), 10), ((525, 25), 20)]
)
def test_squares_are_measured_from_centre_to_centre(end, yards):
    assert Grid(size=50, scale=2).distance(Point(3, 40), Point(*end)) == yards


@pytest.mark.parametrize(
    ("end", "hexes"),
    [((50, 150), 1), ((137, 100), 1), ((223, 50), 2), ((137, 200), 2), ((396, 50), 4), ((310, 500), 6)],
)
def test_hexes_are_counted_whichever_way_they_lie(end, hexes):
    assert Grid(tiling=Tiling.HEX_COLUMNS, size=100).distance(Point(50, 50), Point(*end)) == hexes
    assert Grid(tiling=Tiling.HEX_ROWS, size=100, scale=5).distance(Point(50, 50), Point(*end[::-1])) == 5 * hexes


@pytest.mark.parametrize("tiling", HEXES)
def test_each_ring_of_hexes_has_six_more_than_the_last(tiling):
    grid = Grid(tiling=tiling, size=40)
    centres = {grid.snap(Point(x, y)) for x in range(0, 400, 9) for y in range(0, 400, 9)}
    rings = Counter(grid.distance(Point(200, 200), each) for each in centres)
    assert [rings[number] for number in range(4)] == [1, 6, 12, 18]


@pytest.mark.parametrize(
    ("scale", "cells", "shown"),
    [(1.5, (3, 0), "4.5"), (0.1, (4, 0), "0.4"), (1.5, (2, 0), "3"), (1.5, (1, 1), "2.1"), (0.25, (3, 0), "0.75")],
)
def test_a_distance_is_as_fine_as_the_scale(scale, cells, shown):
    grid = Grid(size=50, scale=scale)
    assert str(grid.distance(Point(0, 0), Point(cells[0] * 50, cells[1] * 50))) == shown
    assert grid.beside == grid.distance(Point(0, 0), Point(50, 50))


def test_without_a_grid_nothing_snaps():
    grid = Grid(tiling=Tiling.NONE, size=10, scale=3)
    assert grid.snap(Point(13, 7)) == (13, 7)
    assert grid.distance(Point(13, 7), Point(43, 47)) == 15


def test_an_offset_moves_the_cells():
    assert Grid(size=50, left=10, top=-5).snap(Point(59, 46)) == (35, 70)


def test_a_course_is_followed_in_the_games_units():
    assert Grid(size=50, scale=2).follow(Point(25, 225), Course(east=4, south=-6)) == (125, 75)
    assert Grid(tiling=Tiling.HEX_COLUMNS, size=100).follow(Point(50, 50), Course(2 * HEX_PITCH, 1)) == (223, 150)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(grids, points, points)
def test_snapping_goes_to_the_nearest_centre_and_changes_no_distance(grid, start, end):
    assert dist(start, grid.snap(start)) <= dist(start, grid.snap(end)) + 2
    assert grid.distance(start, end) == grid.distance(grid.snap(end), grid.snap(start))
