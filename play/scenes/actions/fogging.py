"""The GM's own fog, and the GM's say in what the party has explored."""

from collections.abc import Sequence
from math import ceil, floor

from campaigns.access.guards import require_gm
from campaigns.core.members import Member
from campaigns.log.journal import Journal
from campaigns.log.topics import Topic
from foundation.ids import random_id
from play.scenes.actions.looking import remember, remember_the_view
from play.scenes.actions.staging import redrawing
from play.state.explorations import Exploration, Explored, Glimpse
from play.state.scene_layouts import MOST_PATCHES, Patch
from play.state.scenes import Scene
from play.state.sight import Sight
from play.state.table import table_in
from play.state.terrain import area_of
from rules.geometry import Point
from rules.maps.areas import solid
from rules.refusal import Refusal

MOST_FOG_POINTS = 30_000


def cover(member: Member, uid: str, *points: Point, covered: bool, radius: int = 0) -> None:
    """With a radius, the points are a brush's stroke. Otherwise two make a rectangle, and more a polygon."""
    require_gm(member)
    with redrawing(member, uid, "the fog") as (_, sight, layout):
        layout.patches = layout.patched(_patch(sight.scene, points, radius, covered=covered))
        if len(layout.patches) > MOST_PATCHES or sum(len(each.points) for each in layout.patches) > MOST_FOG_POINTS:
            limits = f"{MOST_PATCHES:,} pieces, of {MOST_FOG_POINTS:,} points in all"
            raise Refusal(f"The fog can have {limits}. Fog or clear a large rectangle to merge some.")


def chart(member: Member, uid: str, *points: Point, radius: int = 0) -> None:
    """Gives the party an area as if it had been there."""
    require_gm(member)
    with redrawing(member, uid, "showing that area") as (journal, sight, layout):
        if not layout.limits_sight:
            raise Refusal("This scene has no walls, so the party knows all that is not in fog. Use Clear fog.")
        area = area_of(_patch(sight.scene, points, radius, covered=False))
        remember(journal, sight, [solid(area & sight.scene.terrain.board)])
        journal.refresh(Topic.SCENE, public=False)


def forget(member: Member, uid: str) -> None:
    """The party keeps only what it sees now."""
    require_gm(member)
    with (
        redrawing(member, uid, "forgetting the map") as (journal, sight, _),
        journal.editing(sight.table.exploration_of(sight.scene)) as explored,
    ):
        explored.earlier, explored.latest = Glimpse(), []


def follow_exploration(journal: Journal, row: Exploration, before: Explored, after: Explored) -> None:
    """Whatever the party has just forgotten, by an Undo or a GM's word, it still has what is before its eyes."""
    if before.earlier != after.earlier or not {each.id for each in before.latest} <= {each.id for each in after.latest}:
        journal.refresh(Topic.SCENE, public=False)
        journal.follow_up(_look_again)


def _look_again(journal: Journal) -> None:
    if sight := Sight.showing(table_in(journal)):
        remember_the_view(journal, sight)


def _patch(scene: Scene, points: Sequence[Point], radius: int, *, covered: bool) -> Patch:
    xs, ys = zip(*points, strict=True)
    left, top = max(floor(min(xs) - radius), 0), max(floor(min(ys) - radius), 0)
    right, bottom = min(ceil(max(xs) + radius), scene.width), min(ceil(max(ys) + radius), scene.height)
    outline = tuple(points) if radius or len(points) > 2 else ()
    box = {"left": left, "top": top, "right": right, "bottom": bottom}
    patch = Patch(id=random_id(), **box, covered=covered, points=outline, radius=radius)
    if left >= right or top >= bottom or area_of(patch).is_empty:
        raise Refusal("Drag across a part of the map.")
    return patch
