"""What anyone at the table puts on a scene: pings, markers and drawings."""

from collections.abc import Sequence

import shapely
from django.core.exceptions import PermissionDenied

from campaigns.access.guards import require_gm, require_player
from campaigns.core.members import Member
from campaigns.log.journal import writing
from campaigns.log.models import Audience
from foundation.ids import random_id
from play.scenes.actions.staging import redrawing
from play.scenes.events import Pinged
from play.scenes.queries import with_id
from play.scenes.shapes import MEASURED, geometry_of
from play.state.scene_layouts import MOST_SHAPES, Colour, Marker, Shape, ShapeKind
from play.state.scenes import Scene
from play.state.sight import Sight
from play.state.table import table_in
from rules.geometry import Point
from rules.refusal import Refusal

MOST_MARKERS = 100  # for each person, as is the limit on drawings, so that neither counts secrets
MOST_DRAWN_POINTS = 30_000


def ping(member: Member, uid: str, at: Point) -> None:
    require_player(member)
    with writing(member) as journal:
        scene = Sight.find(table_in(journal), member, uid).scene
        require_on(scene, at)
        audience = Audience.TABLE if scene.showing else Audience.SECRET
        journal.record(Pinged(scene=uid, at=at, label=member.name), audience)


def add_marker(
    member: Member, uid: str, label: str, at: Point, *, secret: bool = False, scene: str = "", key: str = ""
) -> None:
    (require_gm if secret or scene else require_player)(member)
    with redrawing(member, uid, "the marker", key) as (_, sight, layout):
        require_on(sight.scene, at)
        if not (member.is_gm or sight.knows(at)):
            raise Refusal("That part of the map is in fog.")
        if sum(each.author == member.uid for each in layout.markers) >= MOST_MARKERS:
            raise Refusal(f"You can put {MOST_MARKERS} markers on a scene. Remove some first.")
        layout.markers.append(Marker(id=random_id(), label=label, at=at, secret=secret, author=member.uid, scene=scene))


def change_marker(
    member: Member, uid: str, marker_id: str, label: str, *, secret: bool = False, scene: str = ""
) -> None:
    (require_gm if secret or scene else require_player)(member)
    with redrawing(member, uid, "the marker") as (_, sight, layout):
        marker = find_marker(member, sight, marker_id)
        changes = {"label": label, "secret": secret, "scene": scene if member.is_gm else marker.scene}
        layout.markers[layout.markers.index(marker)] = marker.model_copy(update=changes)


def remove_marker(member: Member, uid: str, marker_id: str) -> None:
    require_player(member)
    with redrawing(member, uid, "removing the marker") as (_, sight, layout):
        layout.markers.remove(find_marker(member, sight, marker_id))


def find_marker(member: Member, sight: Sight, marker_id: str) -> Marker:
    """One that the member may change."""
    marker = with_id(sight.markers_for(member), marker_id)
    if not member.is_gm and marker.author != member.uid:
        raise PermissionDenied("That is someone else’s marker.")
    return marker


def add_shape(
    member: Member,
    uid: str,
    kind: ShapeKind,
    points: Sequence[Point],
    *,
    text: str = "",
    colour: Colour = "yellow",
    secret: bool = False,
    key: str = "",
) -> None:
    (require_gm if secret else require_player)(member)
    with redrawing(member, uid, "the drawing", key) as (_, sight, layout):
        require_on(sight.scene, points[0])
        if kind in MEASURED and points[0] == points[-1]:
            raise Refusal("Drag from where it starts to as far as it reaches.")
        if kind is ShapeKind.TEXT and not text:
            raise Refusal("Write something first.", field="text")
        own = [each for each in layout.shapes if each.author == member.uid]
        if len(own) >= MOST_SHAPES or sum(len(each.points) for each in own) + len(points) > MOST_DRAWN_POINTS:
            limits = f"{MOST_SHAPES:,} drawings on a scene, of {MOST_DRAWN_POINTS:,} points in all"
            raise Refusal(f"You can have {limits}. Erase some first.")
        looks = {"text": text if kind is ShapeKind.TEXT else "", "colour": colour, "secret": secret}
        layout.shapes.append(
            Shape(id=random_id(), kind=kind, points=tuple(points), author=member.uid, by_gm=member.is_gm, **looks)
        )


def erase_shapes(member: Member, uid: str, corner: Point, opposite: Point) -> None:
    """Those that touch the rectangle. A player erases only their own."""
    require_player(member)
    with redrawing(member, uid, "erasing") as (_, _, layout):
        box = shapely.MultiPoint([corner, opposite]).envelope
        own = (each for each in layout.shapes if member.is_gm or (each.author == member.uid and not each.by_gm))
        if not (erased := {each.id for each in own if box.intersects(geometry_of(each, layout.grid.size))}):
            raise Refusal("There is no drawing there." if member.is_gm else "You have drawn nothing there.")
        layout.shapes = [each for each in layout.shapes if each.id not in erased]


def require_on(scene: Scene, at: Point) -> None:
    if not scene.holds(at):
        raise Refusal("That is off the map.")
