"""What people have drawn on a scene, as geometry, and as much of it as one reader gets."""

from functools import cached_property, lru_cache
from itertools import compress
from math import dist
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from play.state.scene_layouts import MOST_SHAPES, DoorState, Shape, ShapeKind
from play.state.sight import Figure, Sight
from rules.geometry import Distance, Point, overhang, rounded
from rules.maps import areas
from rules.maps.areas import Area
from rules.maps.walls import Walls

MEASURED = (ShapeKind.CIRCLE, ShapeKind.CONE, ShapeKind.LINE)
SLIVER = 1.5  # pixels


class SeenShape(NamedTuple):
    id: str
    kind: str
    colour: str
    secret: bool
    path: str
    at: Point | None = None  # of its words
    text: str = ""
    length: Distance = 0
    inside: tuple[str, ...] = ()


@lru_cache(4 * MOST_SHAPES)
def geometry_of(shape: Shape, cell: float) -> BaseGeometry:
    (x, y), (end_x, end_y) = shape.points[0], shape.points[-1]
    match shape.kind:
        case ShapeKind.TEXT:
            return shapely.Point(x, y)
        case ShapeKind.CIRCLE:
            return shapely.Point(x, y).buffer(dist((x, y), (end_x, end_y)), quad_segs=24)
        case ShapeKind.CONE:  # as wide at its end as it is long
            right, down = (y - end_y) / 2, (end_x - x) / 2
            return areas.enclosed([(x, y), (end_x + right, end_y + down), (end_x - right, end_y - down)])
        case ShapeKind.LINE:
            return shapely.LineString([(x, y), (end_x, end_y)]).buffer(cell / 2, cap_style="flat")
    return shapely.LineString([(x, y), *shape.points])


@lru_cache(4 * MOST_SHAPES)
def _path(shape: Shape, cell: float) -> str:
    return areas.svg_path(geometry_of(shape, cell))


def shapes_on(sight: Sight, *, for_gms: bool) -> list[SeenShape]:
    if not (shapes := tuple(each for each in sight.scene.layout.shapes if for_gms or not each.secret)):
        return []
    known, reader = None if for_gms else sight.known, _Reader(sight, for_gms=for_gms)
    paths = _paths(shapes, sight.scene.layout.grid.size, known)
    return [reader.worded(shape, path) for shape, path in zip(shapes, paths, strict=True) if path is not None]


@lru_cache(16)  # Most changes to a scene leave both the shapes and the known ground alone.
def _paths(shapes: tuple[Shape, ...], cell: float, known: Area | None) -> list[str | None]:
    """A GM's shape is cut to the known ground. It has None if it is on none."""
    if known is None:
        return [_path(each, cell) for each in shapes]
    tree = shapely.STRtree([geometry_of(each, cell) for each in shapes])
    touched, covered = (set(tree.query(known, test).tolist()) for test in ("intersects", "covers"))

    def path(place: int, shape: Shape) -> str | None:
        if place in covered or not shape.by_gm:
            return _path(shape, cell)
        return _known_part(geometry_of(shape, cell), known) if place in touched else None

    return [path(place, shape) for place, shape in enumerate(shapes)]


def _known_part(geometry: BaseGeometry, known: Area) -> str | None:
    """What is known reaches a hair past each wall, so a shape that ends at the far side of one leaves a sliver."""
    parts = shapely.get_parts(shapely.get_parts(geometry & known))
    if isinstance(geometry, shapely.LineString):
        kept = [
            each for each in shapely.get_parts(shapely.line_merge(shapely.union_all(parts))) if each.length > SLIVER
        ]
    else:
        kept = [each for each in parts if each.area > each.length * SLIVER / 4]
    return areas.svg_path(shapely.GeometryCollection(kept)) if kept else None


class _Reader:
    def __init__(self, sight: Sight, *, for_gms: bool) -> None:
        self._for_gms, self._sight, self._grid = for_gms, sight, sight.scene.layout.grid

    def worded(self, shape: Shape, path: str) -> SeenShape:
        """With its text or its measure, if the reader may have that."""
        bare = SeenShape(shape.id, shape.kind, shape.colour, shape.secret, path)
        if shape.kind is ShapeKind.PEN:
            return bare
        start = Point(*map(round, shape.points[0]))
        start_is_known = self._for_gms or self._sight.knows(start)
        if shape.by_gm and not start_is_known:
            return bare
        if shape.kind is ShapeKind.TEXT:
            return bare._replace(at=start, text=shape.text)
        # From unknown ground, who is sheltered would tell players where its walls are.
        under = self._under(shape)
        inside = (each for each in under if not (start_is_known and self._sight.shelters(each, start, self._walls)))
        cells = dist(shape.points[0], shape.points[-1]) / self._grid.size
        length = rounded(cells * self._grid.scale, self._grid.decimals)
        return bare._replace(at=start, length=length, inside=tuple(each.name for each in inside))

    def _under(self, shape: Shape) -> list[Figure]:
        """Those with the centre of any of their cells in it."""
        if not self._figures:
            return []
        gaps = shapely.distance(geometry_of(shape, self._grid.size), self._centres)
        return list(compress(self._figures, gaps <= self._reaches))

    @cached_property
    def _walls(self) -> Walls | None:
        """For players, a door that opens out of sight changes nothing."""
        if self._for_gms or not self._sight.scene.layout.doors:
            return None
        return self._sight.walls_known(gaps=(DoorState.OPEN, DoorState.WINDOW))

    @cached_property
    def _figures(self) -> list[Figure]:
        placed = (each for each in self._sight.figures.values() if each.at)
        return [each for each in placed if self._for_gms or self._sight.would_show(each)]

    @cached_property
    def _centres(self) -> list[shapely.Point]:
        return [shapely.Point(each.at) for each in self._figures if each.at]

    @cached_property
    def _reaches(self) -> list[float]:
        return [overhang(each.size) * self._grid.size + SLIVER for each in self._figures]
