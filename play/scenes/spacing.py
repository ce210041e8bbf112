"""Where a group of tokens goes: around one spot, and only where they could walk to from there."""

from collections import deque
from collections.abc import Mapping
from itertools import product
from math import cos, dist, pi, sin

from play.state.scenes import Scene
from rules.geometry import Point, Tiling, overhang

MOST_CELLS = 250
ROOMY = 4  # cells from the spot. Within that they keep a cell apart, which leaves room for labels.


class FreeCells:
    def __init__(self, scene: Scene, start: Point) -> None:
        self._scene, self._cell = scene, scene.layout.grid.size
        self._places = {1.0: _reached_from(scene, start)}

    def best(self, taken: Mapping[Point, float], span: float = 1) -> Point:
        """`taken` has the size of each token. They pile up at the spot once a small room is full."""
        places, cell = self._places_for(span), self._cell

        def is_clear(place: Point, gap: float) -> bool:
            apart = ((max(abs(place.x - x), abs(place.y - y)) / cell, size) for (x, y), size in taken.items())
            return all(cells > overhang(span) + overhang(size) + gap for cells, size in apart)

        roomy = (each for each in places if dist(each, places[0]) <= ROOMY * cell and is_clear(each, 1.4))
        return next(roomy, None) or next((each for each in places if is_clear(each, 0.6)), places[0])

    def _places_for(self, span: float) -> list[Point]:
        """A large token goes where no wall cuts it, if there is such a place."""
        if span not in self._places:
            scene, reach = self._scene, round((span / 2 - 0.25) * self._cell)
            places = list(dict.fromkeys(scene.land(each, span) for each in self._places[1]))
            corners = list(product((-reach, reach), repeat=2))
            clear = [at for at in places if not any(scene.bars(at, Point(at.x + x, at.y + y)) for x, y in corners)]
            self._places[span] = clear or places
        return self._places[span]


def _reached_from(scene: Scene, start: Point) -> list[Point]:
    """The nearest first. None is across the fog's edge."""
    grid, first = scene.layout.grid, scene.land(start)
    turn = {Tiling.HEX_COLUMNS: 0.5, Tiling.HEX_ROWS: 0}.get(grid.tiling)
    angles = [side * pi / 2 for side in range(4)] if turn is None else [(side + turn) * pi / 3 for side in range(6)]
    steps = [(cos(angle) * grid.size, sin(angle) * grid.size) for angle in angles]
    found, waiting, fogged = {first: None}, deque([first]), scene.covers(first)
    while waiting and len(found) < MOST_CELLS:
        here = waiting.popleft()
        for cell in (grid.snap(Point(round(here.x + right), round(here.y + down))) for right, down in steps):
            if cell not in found and scene.holds(cell) and scene.covers(cell) == fogged and not scene.bars(here, cell):
                found[cell] = None
                waiting.append(cell)
    return list(found)
