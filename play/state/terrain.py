"""A scene's walls, lights and fog as geometry, and what can be seen among them. Equal scenes share the work."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise
from operator import attrgetter
from threading import Lock
from typing import NamedTuple

import shapely
from cachetools import LRUCache
from django.utils.functional import cached_property

from play.state.scene_layouts import Door, DoorState, Patch, SceneLayout, Wall
from rules.geometry import Point
from rules.maps import areas
from rules.maps.areas import NOWHERE, Area
from rules.maps.walls import Segment, Walls

SCENES_KEPT = 64
_fogs: LRUCache[tuple[Patch, ...], Area] = LRUCache(SCENES_KEPT)
_lock = Lock()


class Flame(NamedTuple):
    """A light, fixed or carried."""

    at: Point
    reach: float  # in cells


@dataclass(frozen=True, eq=False)
class Terrain:
    size: tuple[int, int]
    cell: float
    walls: tuple[Wall, ...]
    doors: tuple[Door, ...]
    patches: tuple[Patch, ...]
    flames: tuple[Flame, ...]
    dark: bool

    @staticmethod
    def of(layout: SceneLayout, size: tuple[int, int]) -> "Terrain":
        parts = tuple(layout.walls), tuple(layout.doors), tuple(layout.patches)
        lit = (each for each in layout.lights if each.reach and 0 <= each.at.x < size[0] and 0 <= each.at.y < size[1])
        flames = tuple(Flame(each.at, each.reach) for each in lit)
        return _terrain(size, layout.grid.size, *parts, flames, layout.dark)

    @cached_property
    def board(self) -> Area:
        return shapely.box(0, 0, *self.size)

    @cached_property
    def fog(self) -> Area:
        return _fog_of(self.patches)

    def clear_of_fog(self, area: Area) -> Area:
        return areas.plain(area - self.fog) if self.patches else area

    @cached_property
    def unfogged(self) -> Area:
        return self.clear_of_fog(self.board)

    def segments(self, *doors: DoorState) -> tuple[Segment, ...]:
        """Those of the walls, and of the doors in these states."""
        walls = (segment for wall in self.walls for segment in pairwise(wall.points))
        return *walls, *(door.ends for door in self.doors if door.state in doors)

    @cached_property
    def opaque(self) -> Walls:
        """What stops sight, shots and blasts."""
        return _walls(self.segments(DoorState.CLOSED, DoorState.LOCKED, DoorState.SECRET), self.size, self.cell)

    @cached_property
    def solid(self) -> Walls:
        """What stops a walker."""
        return _walls(self.segments(*set(DoorState) - {DoorState.OPEN}), self.size, self.cell)


_terrain = lru_cache(SCENES_KEPT)(Terrain)
_walls = lru_cache(SCENES_KEPT)(Walls)
_seen_from = lru_cache(2_000)(Walls.seen_from)


def area_of(patch: Patch) -> Area:
    if patch.radius and patch.points:
        return shapely.LineString([patch.points[0], *patch.points]).buffer(patch.radius, quad_segs=5)
    return (
        areas.enclosed(patch.points) if patch.points else shapely.box(patch.left, patch.top, patch.right, patch.bottom)
    )


def _fog_of(patches: tuple[Patch, ...]) -> Area:
    """A new stroke is laid on the fog that was worked out for those before it."""
    with _lock:
        done = next((count for count in (len(patches), len(patches) - 1) if patches[:count] in _fogs), 0)
        fog = _fogs[patches[:done]] if done else NOWHERE
    for covered, run in groupby(patches[done:], attrgetter("covered")):
        strokes = areas.joined(map(area_of, run))
        fog = areas.solid(fog | strokes if covered else fog - strokes)
    if patches:
        with _lock:
            _fogs[patches] = fog
    return fog


@dataclass(frozen=True, eq=False)
class Vision:
    """What some eyes see now, clear of the fog."""

    views: Sequence[Area]  # one for each

    @cached_property
    def area(self) -> Area:
        return areas.plain(areas.joined(self.views))


@lru_cache(SCENES_KEPT * 2)
def vision_of(terrain: Terrain, eyes: tuple[Point, ...], carried: tuple[Flame, ...]) -> Vision:
    return Vision([_view(terrain, eye, carried if terrain.dark else ()) for eye in eyes])


@lru_cache(1_000)
def _view(terrain: Terrain, eye: Point, carried: tuple[Flame, ...]) -> Area:
    view = _seen_from(terrain.opaque, eye)
    if terrain.dark:
        flames = [*terrain.flames, *carried]
        gaps = shapely.distance(view, [shapely.Point(each.at) for each in flames])
        near = (each for each, gap in zip(flames, gaps, strict=True) if gap < _radius(each, terrain.cell))
        view = areas.solid(view & areas.joined(_lit(terrain.opaque, each, terrain.cell) for each in near))
    return terrain.clear_of_fog(view)


def _radius(flame: Flame, cell: float) -> float:
    """To the far side of the last cell, so that whoever stands there is in the light."""
    return (flame.reach + 0.5) * cell


@lru_cache(2_000)
def _lit(walls: Walls, flame: Flame, cell: float) -> Area:
    return areas.solid(_seen_from(walls, flame.at) & shapely.Point(flame.at).buffer(_radius(flame, cell), quad_segs=10))
