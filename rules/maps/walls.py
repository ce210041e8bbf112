"""Straight walls on a board: what they hide, and what they stop."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from math import dist
from typing import Any, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from rules.maps.areas import NUDGE, Area, Spot, enclosed, joined, plain, solid
from rules.maps.sweep import sweep
from rules.refusal import Refusal

Segment: TypeAlias = tuple[Spot, Spot]
Lines: TypeAlias = NDArray[Any]

MOST_SEGMENTS, MOST_DOORS, MOST_LIGHTS = 10_000, 1_000, 500
MOST_MEETINGS = 100_000  # pairs of segments that touch or cross
TANGLED = f"The walls are too tangled: they can meet or cross in {MOST_MEETINGS:,} places."
ON_A_WALL = 0.15  # of a cell. A door as near as this to a wall is set into it.
HAIR = 1e-6  # of a wall's length
CRACK = 0.02  # of a cell. A gap as narrow as this is a slip of the hand, and is sealed.
THICKNESS = 0.2  # of a cell, where walls are drawn
VIEWS_KEPT = 32
FIRST_BATCH, BATCH = 48, 256


def lines_of(segments: Sequence[Segment]) -> Lines:
    return np.asarray(shapely.linestrings(np.reshape(segments, (-1, 2, 2))))


def _segments_in(shape: shapely.Geometry) -> NDArray[np.float64]:
    points, owners = shapely.get_coordinates(shapely.get_parts(shape), return_index=True)
    return np.asarray(np.stack([points[:-1], points[1:]], axis=1)[owners[:-1] == owners[1:]])


class Walls:
    def __init__(self, segments: Sequence[Segment], size: Spot, cell: float) -> None:
        lines = lines_of(segments)
        self._lines = np.concatenate([lines, _seals(lines, cell * CRACK)])
        self._tree = shapely.STRtree(self._lines)
        self._board: Area = shapely.box(0, 0, *size)
        self._cell = cell
        self.seen_from = lru_cache(VIEWS_KEPT)(self._seen_from)
        self.lit_from = lru_cache(MOST_LIGHTS)(self._lit_from)

    def __len__(self) -> int:
        return len(self._lines)

    @cached_property
    def masonry(self) -> Area:
        """The ground that they would take if they were built."""
        return plain(joined(shapely.buffer(self._lines, self._cell * THICKNESS / 2, quad_segs=3)))

    def between(self, start: Spot, end: Spot) -> bool:
        return start != end and self._tree.query(shapely.LineString(np.add([start, end], NUDGE)), "intersects").size > 0

    def _seen_from(self, spot: Spot) -> Area:
        return _seen(self._tree, self._board, spot)

    def _lit_from(self, spot: Spot, radius: float) -> Area:
        near = self._lines[np.sort(self._tree.query(shapely.Point(spot), "dwithin", radius))]
        return _lit(shapely.get_coordinates(near).tobytes(), self._board.bounds, spot, radius)


@lru_cache(4 * MOST_LIGHTS)
def _lit(near: bytes, board: tuple[float, float, float, float], spot: Spot, radius: float) -> Area:
    """Kept by the walls within its reach, so that a door elsewhere does not have it worked out again."""
    lines = shapely.linestrings(np.frombuffer(near).reshape(-1, 2, 2))
    seen = _seen(shapely.STRtree(np.asarray(lines)), shapely.box(*board), spot)
    return solid(seen & shapely.Point(spot).buffer(radius, quad_segs=10))


def _seen(walls: shapely.STRtree, board: Area, spot: Spot) -> Area:
    """The nearest walls are tried first. A farther one counts only if it stands in what those leave open."""
    eye, seen, lines = NUDGE + spot, board, walls.geometries
    untried = np.ones(len(lines), bool)
    waiting, most, facing = np.flatnonzero(untried), FIRST_BATCH, lines_of([])
    while waiting.size:
        batch = waiting[np.argsort(shapely.distance(lines[waiting], shapely.Point(eye)))[:most]]
        untried[batch], most = False, max(BATCH, len(facing) // 2)
        # The union cuts lines where they cross.
        pieces = _segments_in(shapely.union_all([board.boundary, *facing, *lines[batch]]))
        outline, nearest = sweep(pieces - eye)
        seen, facing = enclosed(outline + eye), np.asarray(shapely.linestrings(pieces[np.unique(nearest)]))
        waiting = walls.query(seen, "intersects")
        waiting = waiting[untried[waiting]]
    return plain(seen)


def _seals(lines: Lines, crack: float) -> Lines:
    """Short walls from each end to whatever it nearly touches."""
    ends = np.asarray(shapely.points(np.unique(shapely.get_coordinates(lines), axis=0)))
    end, near = shapely.STRtree(lines).query(ends, "dwithin", crack)
    apart = shapely.distance(ends[end], lines[near]) > 1e-9
    return np.asarray(shapely.shortest_line(ends[end[apart]], lines[near[apart]]))


def require_workable(segments: Sequence[Segment], doors: Sequence[Segment], lights: int, cell: float) -> None:
    counts = (
        (len(segments), MOST_SEGMENTS, "wall segments"),
        (len(doors), MOST_DOORS, "doors and windows"),
        (lights, MOST_LIGHTS, "lights"),
    )
    for count, most, noun in counts:
        if count > most:
            raise Refusal(f"A map can have {most:,} {noun}, and this would have {count:,}.")
    lines, meetings = lines_of([*segments, *doors]), 0
    tree = shapely.STRtree(lines)
    for start in range(0, len(lines), 50):  # A few at a time, so that a tangle is refused early.
        meetings += tree.query(lines[start : start + 50], "dwithin", cell * CRACK).shape[1]
        if meetings > 2 * MOST_MEETINGS + len(lines):
            raise Refusal(TANGLED)


def _share(spot: Spot, segment: Segment) -> float:
    """How far along the segment's line the spot lies: 0 at its start and 1 at its end."""
    (x, y), (end_x, end_y) = segment
    return ((spot[0] - x) * (end_x - x) + (spot[1] - y) * (end_y - y)) / dist(*segment) ** 2


def part_way(segment: Segment, share: float) -> Spot:
    (x, y), (end_x, end_y) = segment
    return round(x + (end_x - x) * share, 3), round(y + (end_y - y) * share, 3)


def laid_on(door: Segment, wall: Segment, tolerance: float) -> Segment | None:
    """The door moved onto the wall's line, in the wall's direction, if it lies along some of the wall."""
    if wall[0] == wall[1]:
        return None
    (low, first), (high, last) = sorted((_share(end, wall), end) for end in door)
    ends = part_way(wall, low), part_way(wall, high)
    shared = (min(high, 1) - max(low, 0)) * dist(*wall)
    return ends if shared > tolerance and max(dist(ends[0], first), dist(ends[1], last)) <= tolerance else None


def around(wall: Segment, doors: Iterable[Segment], tolerance: float) -> Iterator[Segment]:
    """What is left of a wall when the doors along it take its place. It is joined to one that lies a little aside."""
    along, start = partial(_share, segment=wall), wall[0]
    gaps = [(ends, door) for door in doors if (ends := laid_on(door, wall, tolerance))]

    def jamb(end: Spot, door: Segment) -> list[Segment]:
        hinge = min(door, key=partial(dist, end))
        return [(end, hinge)] if -HAIR <= along(end) <= 1 + HAIR and dist(end, hinge) > tolerance / 10 else []

    for (first, last), door in sorted(gaps, key=lambda gap: along(gap[0][0])):
        if along(first) > along(start) + HAIR:
            yield start, first
        yield from jamb(first, door)
        yield from (each[::-1] for each in jamb(last, door))
        start = max(start, last, key=along)
    if not gaps or along(start) < 1 - HAIR:
        yield start, wall[1]


def clear_of(doors: Sequence[Segment], walls: Sequence[Segment], tolerance: float) -> list[Segment]:
    """As `around`, for many."""
    pairs = shapely.STRtree(lines_of(doors)).query(lines_of(walls), "dwithin", tolerance)
    if pairs.shape[1] > MOST_MEETINGS:
        raise Refusal(TANGLED)
    near = defaultdict[int, list[Segment]](list)
    for wall, door in pairs.T.tolist():
        near[wall].append(doors[door])
    return [part for place, wall in enumerate(walls) for part in around(wall, near[place], tolerance)]


def chained(segments: Iterable[Segment]) -> list[tuple[Spot, ...]]:
    """Joins each to the one before, if it starts where that ends. One without length is left out."""
    chains: list[list[Spot]] = []
    for start, end in (each for each in segments if each[0] != each[1]):
        if chains and chains[-1][-1] == start:
            chains[-1].append(end)
        else:
            chains.append([start, end])
    return [tuple(each) for each in chains]


def path_of(chains: Iterable[Sequence[Spot]]) -> str:
    """For SVG, with every corner as it is."""
    return "".join("M" + " ".join(f"{x:g} {y:g}" for x, y in chain) for chain in chains)
