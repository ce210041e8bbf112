"""What people have drawn on a scene, as geometry, and as much of it as one reader gets."""

from functools import lru_cache
from math import dist
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from campaigns.core.members import Member
from play.state.scene_layouts import MOST_SHAPES, Shape, ShapeKind
from play.state.sight import Figure, Sight
from rules.geometry import Distance, Point, rounded
from rules.maps import areas

MEASURED = (ShapeKind.CIRCLE, ShapeKind.CONE, ShapeKind.LINE)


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


def shapes_for(member: Member, sight: Sight) -> list[SeenShape]:
    shapes = [each for each in sight.scene.layout.shapes if member.is_gm or not each.secret]
    if not shapes:
        return []
    cell, known = sight.scene.layout.grid.size, None if member.is_gm else sight.known
    touched = covered = set(range(len(shapes)))
    if known is not None:
        tree = shapely.STRtree([geometry_of(each, cell) for each in shapes])
        touched, covered = (set(tree.query(known, test).tolist()) for test in ("intersects", "covers"))
    figures, found = [each for each in sight.figures.values() if member.is_gm or sight.is_open(each)], []
    for place, shape in enumerate(shapes):
        if known is None or place in covered or not shape.by_gm:
            found.append(_worded(shape, _path(shape, cell), sight, figures))
        elif place in touched and (path := areas.svg_path(geometry_of(shape, cell) & known)):
            starts_in_view = sight.knows(_start_of(shape))
            found.append(_worded(shape, path, sight, figures) if starts_in_view else _bare(shape, path))
    return found


def _start_of(shape: Shape) -> Point:
    return Point(*map(round, shape.points[0]))


def _bare(shape: Shape, path: str) -> SeenShape:
    return SeenShape(shape.id, shape.kind, shape.colour, shape.secret, path)


def _worded(shape: Shape, path: str, sight: Sight, figures: list[Figure]) -> SeenShape:
    bare, start, grid = _bare(shape, path), _start_of(shape), sight.scene.layout.grid
    if shape.kind is ShapeKind.TEXT:
        return bare._replace(at=start, text=shape.text)
    if shape.kind not in MEASURED:
        return bare
    placed = [(each, each.at) for each in figures if each.at]
    gaps = shapely.distance(geometry_of(shape, grid.size), [shapely.Point(at) for _, at in placed])
    near = (
        pair for pair, gap in zip(placed, gaps, strict=True) if gap <= max(pair[0].size - 1, 0) / 2 * grid.size + 1.5
    )
    # From unknown ground, who is sheltered would tell players where its walls are.
    inside = tuple(each.name for each, at in near if not (sight.knows(start) and sight.scene.walls_off(start, at)))
    length = rounded(dist(shape.points[0], shape.points[-1]) / grid.size * grid.scale, grid.decimals)
    return bare._replace(at=start, length=length, inside=inside)
