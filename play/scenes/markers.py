"""The links in markers' labels and things' names."""

from collections.abc import Collection, Sequence
from itertools import count
from typing import NamedTuple

from campaigns.core.members import Member
from lore.wiki.link_holders import LinkHolder
from lore.wiki.plain_links import Link, links_of, pieces_of, words_of
from play.state.scene_layouts import Marker
from play.state.scenes import Scene
from play.state.sight import Sight
from play.state.table import table_to_read
from rules.geometry import Point


class Pin(NamedTuple):
    """A marker without its links' targets, which not all who see it may know."""

    id: str
    at: Point
    secret: bool
    label: str
    holder: str  # if it has links
    pieces: tuple[tuple[str, int | None], ...]  # its words, and the number of the link that they are
    leads_on: bool = False  # to another scene
    unknown: bool = False  # to the party, for GMs

    @classmethod
    def of(cls, marker: Marker, scene_uid: str) -> "Pin":
        holder = holder_of(scene_uid, marker.id) if "[[" in marker.label else ""
        label, pieces = (words_of(marker.label), linked(marker.label)) if holder else (marker.label, ())
        return cls(marker.id, marker.at, marker.secret, label, holder, pieces)


def holder_of(scene_uid: str, id_: str) -> str:
    return f"{MARKERS.name}.{scene_uid}-{id_}"


def linked(label: str) -> tuple[tuple[str, int | None], ...]:
    numbers = count()
    return tuple((it.words, next(numbers)) if isinstance(it, Link) else (it, None) for it in pieces_of(label))


def labels_for(member: Member, sight: Sight) -> dict[str, str]:
    things = {each.uid: each.token.name for each in sight.seen_by(member) if each.token and not each.character}
    return things | {each.id: each.label for each in sight.markers_for(member)}


def _read(member: Member, ids: Collection[str]) -> dict[str, Sequence[str]]:
    table = table_to_read(member)
    return {
        f"{scene.uid}-{id_}": [link.written for link in links_of(label)]
        for scene in table.rows.where(Scene, uid=tuple({each.partition("-")[0] for each in ids}))
        if member.is_gm or scene.showing
        for id_, label in labels_for(member, Sight.of(table, scene)).items()
    }


MARKERS = LinkHolder("marker", _read)
