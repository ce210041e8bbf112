"""Sight, against a plain test of every line with every wall."""

from itertools import pairwise, product
from random import Random

import numpy as np
import pytest
import shapely

from rules.maps.areas import NUDGE, holds
from rules.maps.walls import Walls

SIZE, CELL = (1000, 800), 50
NO_CRACKS = 1e-9  # as a cell's size, so that no gap is sealed


def scattered(random, count):
    """They cross anywhere, and some stick out of the board."""
    starts = [(random.uniform(-50, 1050), random.uniform(-50, 850)) for _ in range(count)]
    reach = 2000 / count**0.6
    return [((x, y), (x + random.uniform(-reach, reach), y + random.uniform(-reach, reach))) for x, y in starts]


def on_the_grid(random, count):
    """They share corners, make T-joints, and lie along and over each other."""
    walls = []
    for _ in range(count):
        x, y, length = random.randrange(21) * CELL, random.randrange(17) * CELL, random.randint(1, 3) * CELL
        right, down = random.choice([(1, 0), (0, 1), (1, 0), (0, 1), (1, 1), (1, -1)])
        walls.append(((x, y), (x + right * length, y + down * length)))
    return walls


def caves(random, count):
    """Closed rings of short pieces."""
    walls = []
    for _ in range(count // 20 + 1):
        centre, angles = (random.uniform(0, 1000), random.uniform(0, 800)), np.linspace(0, 2 * np.pi, 21)[:-1]
        radii = np.array([random.uniform(40, 90) for _ in angles])
        ring = (np.stack([np.cos(angles), np.sin(angles)], 1) * radii[:, None] + centre).round(1).tolist()
        walls += pairwise(map(tuple, [*ring, ring[0]]))
    return walls


def side(start, end, point):
    along, to = end - start, point - start
    return np.sign(along[..., 0] * to[..., 1] - along[..., 1] * to[..., 0])


def plainly_seen(walls, eye, spots):
    starts, ends = np.array(walls, float).transpose(1, 0, 2)[:, None]
    spots = spots[:, None]
    crossed = (side(starts, ends, eye) != side(starts, ends, spots)) & (
        side(eye, spots, starts) != side(eye, spots, ends)
    )
    return ~crossed.any(axis=1)


def eyes_among(random, walls):
    """In the open, in a cell's centre, at the ends of walls and half way along them."""
    ends = [random.choice(random.choice(walls)) for _ in range(2)]
    middles = [tuple(np.mean(random.choice(walls), axis=0)) for _ in range(2)]
    eyes = [(random.randrange(1000), random.randrange(800)), (525, 425), (0, 0), *ends, *middles]
    return [(x, y) for x, y in eyes if 0 <= x < 999 and 0 <= y < 799]


@pytest.mark.parametrize("count", [3, 40, 150, 600])
@pytest.mark.parametrize("lay", [scattered, on_the_grid, caves])
def test_what_is_seen_is_what_no_wall_crosses_the_line_to(lay, count):
    for seed in range(3):
        random, numbers = Random(seed), np.random.default_rng(seed)
        walls = lay(random, count)
        built = Walls(walls, SIZE, NO_CRACKS)
        for eye in eyes_among(random, walls):
            seen = built.seen_from(eye)
            spots = np.concatenate([numbers.uniform((0, 0), SIZE, (150, 2)), numbers.normal(eye, 50, (150, 2))])
            spots = spots[((spots > 0) & (spots < SIZE)).all(axis=1)]
            differing = spots[shapely.contains_xy(seen, *spots.T) != plainly_seen(walls, NUDGE + eye, spots)]
            # An outline is true to a tenth of a pixel. So a chink narrower than that may be left out.
            wrong = [at for at in differing if not is_at_an_edge(walls, eye, at)]
            assert wrong == [], (seed, eye)


def is_at_an_edge(walls, eye, spot):
    around = spot + 0.15 * np.array(list(product((-1, 0, 1), repeat=2)))
    return len(set(plainly_seen(walls, NUDGE + eye, around))) > 1


@pytest.mark.parametrize("lay", [scattered, on_the_grid, caves])
def test_a_wall_is_between_two_spots_if_it_crosses_the_line(lay):
    random = Random(7)
    walls = lay(random, 60)
    built, spots = Walls(walls, SIZE, NO_CRACKS), np.random.default_rng(7).uniform((0, 0), SIZE, (60, 2))
    for eye in eyes_among(random, walls):
        clear = [not built.between(eye, tuple(each)) for each in spots]
        assert clear == plainly_seen(walls, NUDGE + eye, spots + NUDGE).tolist()


CROSS = [((500, 0), (500, 400)), ((500, 400), (500, 800)), ((0, 400), (500, 400)), ((500, 400), (1000, 400))]
QUARTERS = [(250, 200), (750, 200), (250, 600), (750, 600)]


@pytest.mark.parametrize("eye", [(500, 200), (200, 400), (500, 400), (500, 0), (0, 400)])
def test_an_eye_exactly_on_a_wall_or_a_corner_sees_one_side(eye):
    walls = Walls(CROSS, SIZE, CELL)
    seen = walls.seen_from(eye)
    assert seen.area == pytest.approx(500 * 400)
    assert [holds(seen, each) for each in QUARTERS] == [not walls.between(eye, each) for each in QUARTERS]


@pytest.mark.parametrize("eye", [(400, 300), (499, 399), (100, 0), (475, 375)])
def test_nothing_leaks_through_the_joint_that_an_eye_looks_straight_at(eye):
    walls = Walls(CROSS, SIZE, CELL)
    assert walls.seen_from(eye).bounds == pytest.approx((0, 0, 500, 400))
    assert walls.between(eye, (600, 500))


@pytest.mark.parametrize(("gap", "is_sealed"), [(0.9, True), (3, False)])
def test_a_slip_of_the_hand_is_sealed_and_a_slit_is_not(gap, is_sealed):
    walls = Walls([((500, 0), (500, 400 - gap / 2)), ((500, 400 + gap / 2), (500, 800))], SIZE, CELL)
    assert holds(walls.seen_from((100, 400)), (900, 400)) != is_sealed
    assert walls.between((100, 400), (900, 400)) == is_sealed


def test_without_walls_the_whole_board_is_seen():
    assert Walls([], SIZE, CELL).seen_from((10, 10)).area == pytest.approx(1000 * 800)
