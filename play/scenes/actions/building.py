"""Walls, doors, windows and lights."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import compress, pairwise
from math import dist

import shapely
from django.http import Http404

from campaigns.access.guards import require_gm, require_player
from campaigns.core.members import Member
from foundation.ids import random_id
from play.scenes.actions.marking import require_on
from play.scenes.actions.placing import enter_the_fight
from play.scenes.actions.staging import redrawing
from play.scenes.layers import doors_known
from play.scenes.queries import with_id
from play.state.scene_layouts import Door, DoorState, Light, SceneLayout, Wall
from play.state.sight import Figure, Sight
from rules.geometry import Point, overhang
from rules.maps.areas import Spot
from rules.maps.walls import ON_A_WALL, Segment, around, chained, clear_of, laid_on, lines_of, part_way
from rules.refusal import Refusal
from rules.sheets.edits import diff

SAME_CORNER = 0.6  # pixels
ARMS_LENGTH = 1.15  # cells, from a token's centre
MOST_AT_ONCE = 500

Chain = tuple[Spot, ...]


@contextmanager
def _building(member: Member, uid: str, label: str, new: Sequence[Spot] = ()) -> Iterator[SceneLayout]:
    """What is `new` may stick out past the board's edge, but must not lie wholly beyond it."""
    require_gm(member)
    with redrawing(member, uid, label) as (_, sight, layout):
        if new and shapely.LineString([new[0], *new]).distance(sight.scene.terrain.board) > layout.grid.size:
            raise Refusal("That is off the map.")
        yield layout
        layout.require_workable()
        if len(diff(sight.scene.layout, layout)) > MOST_AT_ONCE:
            raise Refusal(f"That would change more than {MOST_AT_ONCE} walls at once. Take a smaller part.")


def add_walls(member: Member, uid: str, points: Sequence[Spot]) -> None:
    """They leave out any door that is there already, so that two rooms can share one."""
    with _building(member, uid, "the wall", points) as layout:
        if not (walls := [each for each in pairwise(points) if each[0] != each[1]]):
            raise Refusal("A wall needs two different ends.")
        walls = clear_of([door.ends for door in layout.doors], walls, ON_A_WALL * layout.grid.size)
        layout.walls += [Wall(id=random_id(), points=chain) for chain in chained(walls)]


def add_door(member: Member, uid: str, ends: Segment, state: DoorState) -> None:
    """It takes the place of any wall or other door that it lies along."""
    with _building(member, uid, "the door", ends) as layout:
        if dist(*ends) < 2 * (tolerance := ON_A_WALL * layout.grid.size):
            raise Refusal("Drag from one side of the opening to the other.")
        ends = next(filter(None, (laid_on(ends, wall, tolerance) for wall in layout.segments)), ends)
        _rework(layout, lambda chain: chained(it for wall in pairwise(chain) for it in around(wall, [ends], tolerance)))
        kept = [each for each in layout.doors if not laid_on(ends, each.ends, tolerance)]
        layout.doors = [*kept, Door(id=random_id(), ends=ends, state=state)]


def move_corner(member: Member, uid: str, start: Spot, end: Spot) -> None:
    """With every wall and door that meets there, or the light that is there."""

    def moved(spot: Spot) -> Spot:
        return end if dist(spot, start) < SAME_CORNER else spot

    def moved_door(door: Door) -> Door:
        return door.model_copy(update={"ends": tuple(map(moved, door.ends))})

    with _building(member, uid, "moving the wall", [end]) as layout:
        if not any(dist(each, start) < SAME_CORNER for each in _handles(layout)):
            raise Refusal("There is no corner or light there. Someone may have just moved it.")
        _rework(layout, lambda chain: chained(pairwise(map(moved, chain))))
        layout.doors = [each for each in map(moved_door, layout.doors) if each.ends[0] != each.ends[1]]
        layout.lights = [each.model_copy(update={"at": Point(*map(round, moved(each.at)))}) for each in layout.lights]


def _handles(layout: SceneLayout) -> Iterator[Spot]:
    yield from (corner for wall in layout.walls for corner in wall.points)
    yield from (end for door in layout.doors for end in door.ends)
    yield from (light.at for light in layout.lights)


def erase(member: Member, uid: str, corner: Point, opposite: Point) -> None:
    """The walls, doors and lights that touch the rectangle."""
    box = shapely.MultiPoint([corner, opposite]).envelope
    with _building(member, uid, "erasing") as layout:
        before, segments = layout.model_copy(), [*layout.segments, *(door.ends for door in layout.doors)]
        erased = set(compress(segments, shapely.intersects(box, lines_of(segments))))
        _rework(layout, lambda chain: chained([each for each in pairwise(chain) if each not in erased]))
        layout.doors = [each for each in layout.doors if each.ends not in erased]
        layout.lights = [each for each in layout.lights if not box.intersects(shapely.Point(each.at))]
        if layout == before:
            raise Refusal("There is no wall, door or light there.")


def _rework(layout: SceneLayout, remake: Callable[[Chain], Iterable[Chain]]) -> None:
    """A wall that comes out the same keeps its entry."""
    walls = []
    for wall in layout.walls:
        chains = list(remake(wall.points))
        walls += [wall] if chains == [wall.points] else [Wall(id=random_id(), points=each) for each in chains]
    layout.walls = walls


def set_door(member: Member, uid: str, door_id: str, state: DoorState | None) -> None:
    """Without a state, it is removed. A player can only open and close one."""
    (require_player if state in (DoorState.OPEN, DoorState.CLOSED) else require_gm)(member)
    with redrawing(member, uid, "the door") as (journal, sight, layout):
        door = with_id(layout.doors, door_id) if member.is_gm else door_within_reach(member, sight, door_id)
        place = layout.doors.index(door)
        layout.doors[place : place + 1] = [door.model_copy(update={"state": state})] if state else []
        if sight.scene.showing:
            enter_the_fight(journal, sight)


def door_within_reach(member: Member, sight: Sight, door_id: str) -> Door:
    """One that a player may open or close. Only someone beside it learns that it is locked."""
    if door_id not in {each.id for each in doors_known(sight)}:
        raise Http404
    if (door := with_id(sight.scene.layout.doors, door_id)).state is DoorState.WINDOW:
        raise Refusal("That is a window.")
    if not any(_is_beside(sight, each, door) for each in sight.figures.values() if each.answers_to(member)):
        raise Refusal("Move your token beside the door first.")
    if door.state is DoorState.LOCKED:
        raise Refusal("It is locked.")
    return door


def _is_beside(sight: Sight, figure: Figure, door: Door) -> bool:
    if figure.at is None:
        return False
    reach = (ARMS_LENGTH + overhang(figure.size)) * sight.scene.layout.grid.size
    # Just short of it, and away from its ends, which touch the walls.
    handles = (part_way((figure.at, part_way(door.ends, share)), 0.97) for share in (0.1, 0.5, 0.9))
    near = lines_of([door.ends])[0].distance(shapely.Point(figure.at)) <= reach
    return near and any(not sight.scene.terrain.solid.between(figure.at, each) for each in handles)


def add_light(member: Member, uid: str, at: Point, reach: float, key: str = "") -> None:
    require_gm(member)
    with redrawing(member, uid, "the light", key) as (_, sight, layout):
        require_on(sight.scene, at)
        layout.lights.append(Light(id=random_id(), at=at, reach=reach))
        layout.require_workable()


def set_light(member: Member, uid: str, light_id: str, reach: float | None) -> None:
    """Without a reach, it is removed."""
    require_gm(member)
    with redrawing(member, uid, "the light") as (_, _, layout):
        place = layout.lights.index(light := with_id(layout.lights, light_id))
        layout.lights[place : place + 1] = [] if reach is None else [light.model_copy(update={"reach": reach})]


def set_dark(member: Member, uid: str, *, dark: bool) -> None:
    require_gm(member)
    with redrawing(member, uid, "the dark" if dark else "the daylight") as (_, _, layout):
        layout.dark = dark
