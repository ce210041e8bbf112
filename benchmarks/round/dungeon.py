"""A large map, drawn afresh: 6,144 pixels square, with 144 rooms, 1,000 wall segments and their doors."""

import json
from base64 import b64encode
from collections import deque
from functools import cached_property
from itertools import pairwise, product
from random import Random

import pyvips

CELLS, PIXELS = 64, 96
ROOMS, ROOM, RIM = 12, 5, 2  # along a side; cells along a room; cells around them all
SEGMENTS = 1_000

Cell = tuple[int, int]
Ends = tuple[tuple[float, float], tuple[float, float]]


class Dungeon:
    def __init__(self, seed: int = 1) -> None:
        chance, self.walls, self.doors = Random(seed), list[Ends](), list[Ends]()
        self._ways: dict[frozenset[Cell], Ends | None] = {}  # between rooms, each with its door if it has one
        for line, room, upright in product(range(ROOMS + 1), range(ROOMS), (True, False)):
            at, start, gap = RIM + line * ROOM, RIM + room * ROOM, RIM + room * ROOM + chance.randint(1, ROOM - 2)
            first, near, far, last = (
                (at, each) if upright else (each, at) for each in (start, gap, gap + 1, start + ROOM)
            )
            self.walls += [(first, near), (far, last)]
            door = (near, far) if line in (0, ROOMS) or chance.random() < 0.6 else None
            self.doors += [door] if door else []
            if 0 < line < ROOMS:
                self._ways[frozenset([near, (at - 1, gap) if upright else (gap, at - 1)])] = door
        while len(self.walls) < SEGMENTS:  # pillars, set askew where four cells meet
            x, y = (RIM + chance.randrange(ROOMS) * ROOM + chance.randint(1, ROOM - 1) for _ in "xy")
            corners = [(x + 0.3, y + 0.1), (x - 0.1, y + 0.3), (x - 0.3, y - 0.1), (x + 0.1, y - 0.3)]
            self.walls += [each for each in pairwise([*corners, corners[0]]) if each not in self.walls]

    @cached_property
    def picture(self) -> bytes:
        """Mottled and grainy, so that it packs about as a painted map does."""
        side = CELLS * PIXELS
        bands = [pyvips.Image.gaussnoise(side // 64, side // 64, sigma=25, mean=120, seed=band) for band in range(3)]
        grain = pyvips.Image.gaussnoise(side // 4, side // 4, sigma=11, mean=0, seed=4).resize(4)
        return bytes((bands[0].bandjoin(bands[1:]).resize(64) + grain).cast("uchar").jpegsave_buffer(Q=88))

    def as_universal_vtt(self) -> bytes:
        def points(ends: Ends) -> list[dict[str, float]]:
            return [{"x": x, "y": y} for x, y in ends]

        file = {
            "resolution": {"map_size": {"x": CELLS, "y": CELLS}, "pixels_per_grid": PIXELS},
            "line_of_sight": [*map(points, self.walls)],
            "portals": [{"bounds": points(each), "closed": True} for each in self.doors],
            "image": b64encode(self.picture).decode(),
        }
        return json.dumps(file).encode()

    def middle_of(self, column: int, row: int) -> Cell:
        return RIM + column * ROOM + ROOM // 2, RIM + row * ROOM + ROOM // 2

    def tour(self, first_row: int) -> list[Cell]:
        """Cell by cell through each room of that row and those below, to and fro."""
        rooms = [(c, row) for row in range(first_row, ROOMS) for c in range(ROOMS)[:: -1 if row % 2 else 1]]
        middles = [self.middle_of(*each) for each in rooms]
        return [middles[0], *(cell for start, end in pairwise(middles) for cell in self._way(start, end))]

    def door_between(self, one: Cell, other: Cell) -> Ends | None:
        return self._ways.get(frozenset([one, other]))

    def _way(self, start: Cell, end: Cell) -> list[Cell]:
        ways, waiting = {start: list[Cell]()}, deque([start])
        while end not in ways:
            x, y = here = waiting.popleft()
            for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                same_room = all((a - RIM) // ROOM == (b - RIM) // ROOM for a, b in zip(here, cell, strict=True))
                if cell not in ways and (same_room or frozenset([here, cell]) in self._ways):
                    ways[cell] = [*ways[here], cell]
                    waiting.append(cell)
        return ways[end]
