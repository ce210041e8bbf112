from collections.abc import Iterable
from typing import TypeVar

from django.http import Http404

from campaigns.core.members import Member
from play.state.scene_layouts import Door, Light, Marker
from play.state.sight import Sight
from play.state.table import table_to_read

Fixture = TypeVar("Fixture", Door, Light, Marker)


def find_sight(member: Member, uid: str) -> Sight:
    return Sight.find(table_to_read(member), member, uid)


def with_id(fixtures: Iterable[Fixture], id_: str) -> Fixture:
    if (found := next((each for each in fixtures if each.id == id_), None)) is None:
        raise Http404
    return found
