"""Where a group of tokens goes: around one spot, and only where they could walk to from there."""

from collections import deque
from collections.abc import Collection
from math import cos, dist, pi, sin

from play.state.scenes import Scene
from rules.geometry import Point, Tiling

MOST_CELLS = 250
ROOMY = 4  # cells from the spot. Within that they keep a cell apart, which leaves room for labels.


class FreeCells:
    def __init__(self, scene: Scene, start: Point) -> None:
        self._size, self._cells = scene.layout.grid.size, _reached_from(scene, start)

    def best(self, taken: Collection[Point]) -> Point:
        """They pile up at the spot once a small room is full."""
        first, size = self._cells[0], self._size

        def is_clear(cell: Point, cells: float) -> bool:
            return all(dist(cell, at) > cells * size for at in taken)

        roomy = (each for each in self._cells if dist(each, first) <= ROOMY * size and is_clear(each, 1.5))
        return next(roomy, None) or next((each for each in self._cells if is_clear(each, 0.6)), first)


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
