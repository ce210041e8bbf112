"""A scene's walls, lights and fog as geometry, and what can be seen among them. Equal scenes share the work.

Whatever is worked out is kept with the terrain or the walls that it came from, and so is dropped with them.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import groupby, pairwise
from operator import attrgetter
from threading import Lock
from typing import NamedTuple

import shapely
from cachetools import LRUCache, cached
from django.utils.functional import cached_property

from play.state.scene_layouts import Door, DoorState, Patch, SceneLayout, Wall
from rules.geometry import Point
from rules.maps import areas
from rules.maps.areas import NOWHERE, Area
from rules.maps.walls import Walls, path_of

SCENES_KEPT = 64
POINTS_KEPT = 60_000  # of terrains, and again of walls. Each takes about half a kilobyte.
VIEWS_KEPT, VISIONS_KEPT = 32, 4  # for each terrain

_fogs: LRUCache[int, Area] = LRUCache(SCENES_KEPT)  # by the hash of the patches, whose ids are random
_lock = Lock()


class Flame(NamedTuple):
    """A light, fixed or carried."""

    at: Point
    reach: float  # in cells


@dataclass(frozen=True, eq=False)
class Vision:
    """What some eyes see now, clear of the fog."""

    views: Sequence[Area]  # one for each

    @cached_property
    def area(self) -> Area:
        return areas.plain(areas.joined(self.views))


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
        return _terrain(size, layout.grid.size, *parts, tuple(Flame(each.at, each.reach) for each in lit), layout.dark)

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

    def walls_with(self, doors: Iterable[Door]) -> Walls:
        walls = (segment for wall in self.walls for segment in pairwise(wall.points))
        return _walls((*walls, *(door.ends for door in doors)), self.size, self.cell)

    @cached_property
    def opaque(self) -> Walls:
        """What stops sight, shots and blasts."""
        return self.walls_with(each for each in self.doors if each.state not in (DoorState.OPEN, DoorState.WINDOW))

    @cached_property
    def solid(self) -> Walls:
        """What stops a walker."""
        return self.walls_with(each for each in self.doors if each.state is not DoorState.OPEN)

    @cached_property
    def plan(self) -> str:
        """The walls as an SVG path. The doors' ends are in it too, as bare points, for a GM's tools to snap to."""
        return _path_of((*(wall.points for wall in self.walls), *((end,) for door in self.doors for end in door.ends)))

    def vision(self, eyes: tuple[Point, ...], carried: tuple[Flame, ...]) -> Vision:
        return self._visions(eyes, carried if self.dark else ())

    @cached_property
    def _views(self) -> Callable[[Point, tuple[Flame, ...]], Area]:
        return lru_cache(VIEWS_KEPT)(partial(_view, self))

    @cached_property
    def _visions(self) -> Callable[[tuple[Point, ...], tuple[Flame, ...]], Vision]:
        return lru_cache(VISIONS_KEPT)(lambda eyes, carried: Vision([self._views(eye, carried) for eye in eyes]))


def _weight(terrain: Terrain) -> int:
    points = sum(len(each.points) for each in terrain.walls) + sum(len(each.points) + 1 for each in terrain.patches)
    return 200 + points + 2 * len(terrain.doors)


_terrain = cached(LRUCache(POINTS_KEPT, _weight), lock=Lock())(Terrain)
_path_of = lru_cache(8)(path_of)  # A door that opens leaves it as it was.
_walls = cached(LRUCache(POINTS_KEPT, lambda walls: 200 + len(walls)), lock=Lock())(Walls)


def area_of(patch: Patch) -> Area:
    if not patch.points:
        return shapely.box(patch.left, patch.top, patch.right, patch.bottom)
    if patch.radius:
        return shapely.LineString([patch.points[0], *patch.points]).buffer(patch.radius, quad_segs=5)
    return areas.enclosed(patch.points)


def _fog_of(patches: tuple[Patch, ...]) -> Area:
    """A new stroke is laid on the fog that was worked out for those before it."""
    keys = {count: hash(patches[:count]) for count in (len(patches), len(patches) - 1) if count > 0}
    with _lock:
        done, fog = next(((count, _fogs[key]) for count, key in keys.items() if key in _fogs), (0, NOWHERE))
    for covered, run in groupby(patches[done:], attrgetter("covered")):
        strokes = areas.joined(map(area_of, run))
        fog = areas.solid(fog | strokes if covered else fog - strokes)
    if patches:
        with _lock:
            _fogs[keys[len(patches)]] = fog
    return fog


def _view(terrain: Terrain, eye: Point, carried: tuple[Flame, ...]) -> Area:
    view = terrain.opaque.seen_from(eye)
    if terrain.dark:
        # To the far side of the last cell, so that whoever stands there is in the light.
        lights = [(each.at, (each.reach + 0.5) * terrain.cell) for each in (*terrain.flames, *carried)]
        gaps = shapely.distance(view, [shapely.Point(at) for at, _ in lights])
        near = (light for light, gap in zip(lights, gaps, strict=True) if gap < light[1])
        view = areas.solid(view & areas.joined(terrain.opaque.lit_from(*each) for each in near))
    return terrain.clear_of_fog(view)
