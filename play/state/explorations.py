"""What the party has seen of a scene. The latest glimpses are kept apart, so that undoing a move forgets its own."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import shapely
from django.db import models
from django.utils.functional import cached_property
from pydantic import BaseModel, Field

from campaigns.core.campaigns import CampaignRow
from campaigns.log.journaled import Journaled
from play.state.scene_layouts import Id
from play.state.scenes import Scene
from play.state.terrain import SCENES_KEPT
from rules.maps import areas
from rules.maps.areas import Area, AreaText

GLIMPSES_KEPT = 20  # at least, and up to twice as many


class Glimpse(BaseModel, frozen=True):
    id: Id = "earlier"
    area: AreaText = ""
    doors: dict[str, bool] = {}  # by id, whether each was open
    met: tuple[str, ...] = ()  # characters' uids


class Memory(NamedTuple):
    """Several glimpses together."""

    doors: dict[str, bool]
    met: frozenset[str]

    @classmethod
    def of(cls, glimpses: Sequence[Glimpse]) -> "Memory":
        doors = {id_: is_open for each in glimpses for id_, is_open in each.doors.items()}
        return cls(doors, frozenset(uid for each in glimpses for uid in each.met))


class Explored(BaseModel):
    earlier: Glimpse = Field(default=Glimpse(), title="What the party has explored")
    latest: list[Glimpse] = []

    @property
    def glimpses(self) -> list[Glimpse]:
        return [self.earlier, *self.latest]


@lru_cache(SCENES_KEPT)
def _unpacked(stored: str) -> Area:
    return shapely.from_wkb(b64decode(stored)) if stored else areas.NOWHERE


def _merged(glimpses: Sequence[Glimpse], *others: Area) -> Area:
    return areas.plain(areas.joined([*others, *(areas.from_text(each.area) for each in glimpses)]))


class Exploration(CampaignRow, Journaled[Explored]):
    scene = models.OneToOneField(Scene, on_delete=models.CASCADE, related_name="+")
    stored_glimpses = models.JSONField(default=dict)
    # All their areas together, which would be slow to work out at each reading. It is WKB in Base64.
    stored_area = models.TextField(blank=True)

    derived = ("reading",)
    saved_in_bulk = True

    @cached_property
    def reading(self) -> Explored:
        return self.document()

    @property
    def area(self) -> Area:
        return _unpacked(self.stored_area)

    def document(self) -> Explored:
        return Explored.model_validate(self.stored_glimpses)

    def adopt(self, document: Explored) -> None:
        before, after = self.reading.glimpses, document.glimpses
        if after[: len(before)] != before:
            self.keep_area(after)
        elif any(each.area for each in after[len(before) :]):
            self.keep_area(after[len(before) :], self.area)
        if len(document.latest) > 2 * GLIMPSES_KEPT:
            old, memory = after[:-GLIMPSES_KEPT], Memory.of(after[:-GLIMPSES_KEPT])
            earlier = Glimpse(area=areas.as_text(_merged(old)), doors=memory.doors, met=tuple(sorted(memory.met)))
            document = Explored(earlier=earlier, latest=after[-GLIMPSES_KEPT:])
        self.reading, self.stored_glimpses = document, document.model_dump(mode="json")

    def keep_area(self, glimpses: Sequence[Glimpse], *others: Area) -> None:
        self.stored_area = b64encode(_merged(glimpses, *others).wkb).decode()
