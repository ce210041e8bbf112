"""After any change to the scene at the table, the party looks around. What it finds is part of that same step."""

from collections.abc import Sequence

import shapely

from campaigns.log.journal import Journal
from campaigns.log.topics import Topic
from characters.core.models import Character, CharacterKind
from foundation.ids import random_id
from foundation.registry import Hook
from play.state.explorations import Glimpse
from play.state.scene_layouts import DoorState, SceneLayout
from play.state.scenes import Scene
from play.state.sight import Sight
from play.state.table import table_in
from play.state.terrain import Flame
from rules.geometry import Point
from rules.maps import areas
from rules.maps.areas import Area
from rules.maps.walls import part_way

# A view is kept this much larger, in pixels, so that those from the two sides of a wall leave no sliver between them.
OVERLAP = 0.3
LOOKED: Hook[[Journal, Sight]] = Hook()


def look(journal: Journal) -> None:
    if sight := Sight.showing(table_in(journal)):
        remember_the_view(journal, sight)
        LOOKED.run(journal, sight)


def remember_the_view(journal: Journal, sight: Sight) -> None:
    if sight.scene.layout.limits_sight:
        remember(journal, sight, sight.vision.views)
    elif sight.scene.layout.patches:
        remember(journal, sight, [])


def look_in_passing(journal: Journal, sight: Sight, way: Sequence[Point], light: float) -> None:
    """From places that a token has walked through."""
    carried = (((*sight.flames, Flame(at, light)) if light else sight.flames) for at in way)
    views = [sight.scene.terrain.vision((at,), flames).views[0] for at, flames in zip(way, carried, strict=True)]
    remember(journal, sight, views)


def remember(journal: Journal, sight: Sight, views: Sequence[Area]) -> None:
    exploration, memory = sight.table.exploration_of(sight.scene), sight.memory
    known = set(shapely.STRtree(views).query(exploration.area, "covers").tolist())
    new = areas.joined(each for place, each in enumerate(views) if place not in known)
    area = areas.plain(new.buffer(OVERLAP, join_style="mitre", mitre_limit=1.5))
    doors = {
        id_: state for id_, state in _doors_in(sight.scene.layout, views).items() if memory.doors.get(id_) != state
    }
    others = (each for each in sight.figures.values() if each.character and each.character.kind == CharacterKind.NPC)
    met = [it.uid for it in others if it.uid not in memory.met and not sight.is_hidden(it) and sight.is_in_view(it)]
    if (text := areas.as_text(area)) or doors or met:
        with journal.editing(exploration) as explored:
            explored.latest.append(Glimpse(id=random_id(), area=text, doors=doors, met=tuple(met)))
    if doors:
        journal.refresh(Topic.SCENE, public=sight.scene.showing)


def _doors_in(layout: SceneLayout, views: Sequence[Area]) -> dict[str, bool]:
    """Whether each is open. It is seen by its middle, since its ends may touch a wall from behind."""
    if not (doors := [each for each in layout.doors if each.state is not DoorState.SECRET]):
        return {}
    middles = shapely.STRtree(shapely.points([part_way(each.ends, 0.5) for each in doors]))
    seen = middles.query(list(views), "dwithin", OVERLAP)[1].tolist() if views else []
    return {doors[place].id: doors[place].state is DoorState.OPEN for place in sorted(seen)}


def follow_scene(journal: Journal, scene: Scene, before: SceneLayout, after: SceneLayout) -> None:
    """Players' forms and links are refreshed only for a change that players can see."""
    sight = Sight(table_in(journal), scene)

    def in_the_open(layout: SceneLayout) -> object:
        markers = [(it.id, it.label) for it in layout.markers if not it.secret and sight.knows(it.at)]
        return layout.grid, markers, None if layout.limits_sight else layout.patches

    journal.refresh(Topic.SCENE, public=scene.showing and in_the_open(before) != in_the_open(after))
    if scene.showing:
        journal.follow_up(look)


def follow_status(journal: Journal, character: Character) -> None:
    journal.follow_up(look)
