"""How a sample campaign's pages are related, and its places' maps."""

from collections.abc import Mapping, Sequence
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.core.members import Member
from lore.places import actions as places
from lore.relations.actions.editing import relate
from lore.relations.models import FactKind
from tablekeep.demo.maps import DRAWINGS
from tablekeep.demo.scripts import Written


class Relation(Written):
    source: str  # a page's title
    kind: FactKind = FactKind.NAMED
    words: str = ""
    target: str
    secret: bool = False


class Pin(Written):
    target: str
    at: tuple[float, float]
    secret: bool = False


class PlaceMap(Written):
    place: str
    drawing: str
    pins: list[Pin]


def relate_pages(gm: Member, uids: Mapping[str, str], relations: Sequence[Relation], maps: Sequence[PlaceMap]) -> None:
    for each in relations:
        relate(gm, uids[each.source], each.kind, uids[each.target], each.words, secret=each.secret)
    for place_map in maps:
        DRAWINGS[place_map.drawing]().save(drawn := BytesIO(), "PNG", compress_level=1)
        made = places.add_map(gm, uids[place_map.place], SimpleUploadedFile("map.png", drawn.getvalue()))
        for pin in place_map.pins:
            places.add_pin(gm, made.uid, uids[pin.target], pin.at, secret=pin.secret)
