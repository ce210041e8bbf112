"""What can be searched."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from typing import Any, ClassVar, Generic, TypeVar

from django.db.models import Model, QuerySet
from django.db.models.signals import post_delete, post_save

from campaigns.core.campaigns import Campaign, CampaignRow
from campaigns.core.members import Member
from foundation.registry import Registry
from lore.search.models import SearchBacklog

R = TypeVar("R", bound=CampaignRow)


class Group(Enum):
    """The headings of the results, in order."""

    PAGES = "Pages"
    CHARACTERS = "Characters"
    BESTIARY = "Bestiary"
    SCENES = "Scenes"
    ON_MAPS = "On the map"
    FIGHTS = "Fights"
    PROPS = "Props"
    PLACES = "Go to"
    ROLLS = "Roll"
    ACTIONS = "Do"
    CLUES = "Clues"
    PLOTS = "Objectives and progress clocks"
    SESSIONS = "Sessions"
    CALENDAR = "Events"
    TABLES = "Random tables"
    LOG = "Log"
    RULES = "Rules"

    @property
    def slug(self) -> str:
        return self.name.lower()

    @property
    def is_listed(self) -> bool:
        """Whether the search page has it too, and not the palette alone."""
        return self not in (Group.PLACES, Group.ROLLS, Group.ACTIONS)

    def is_for(self, member: Member) -> bool:
        if self is Group.PROPS:
            return bool(member.campaign.game.props)
        return member.is_gm or self not in (Group.SCENES, Group.FIGHTS)


@dataclass(frozen=True)
class Text:
    title: str = ""
    body: str = ""


@dataclass(frozen=True)
class Readable:
    """A row as one member may read it."""

    text: Text
    url: str
    icon: str
    label: str = ""  # says what it is, and is not searched
    when: datetime | None = None


class SearchSource(Generic[R]):
    """One searchable model. The index only proposes rows; `visible_to` and `read` decide what is shown."""

    name: ClassVar[str]
    group: ClassVar[Group]
    model: type[R]
    for_gms: ClassVar[bool] = False  # it is left out of everyone else's searches
    related: ClassVar[tuple[str, ...]] = ()  # fetched with each row, so that `texts` and `read` take no query
    # The indexer finds this model's changes in the log, so a journal's save needs no backlog row.
    journaled: ClassVar[bool] = False
    # Other models whose rows hold part of the text, each with its field that points here.
    parts: ClassVar[Mapping[type[Model], str]] = {}

    def rows(self, member: Member | None = None) -> QuerySet[R]:
        rows = self.visible_to(member) if member else self.model._default_manager.all()
        return rows.select_related(*self.related) if self.related else rows

    def fetch(self, keys: Collection[int], member: Member) -> QuerySet[R]:
        return self.rows(member).filter(pk__in=keys)

    def visible_to(self, member: Member) -> QuerySet[R]:
        raise NotImplementedError

    def texts(self, row: R) -> Mapping[int, Text]:
        """What there is to find, for `EVERYONE` who may see the row, for `GMS`, or for a member's primary key."""
        raise NotImplementedError

    def read(self, row: R, member: Member) -> Readable:
        raise NotImplementedError

    def listen(self) -> None:
        models: list[type[Model]] = [self.model, *self.parts]
        for model in models:
            post_save.connect(self._saved, model)
            post_delete.connect(self._deleted, model)

    def _saved(self, instance: CampaignRow, created: bool, update_fields: object, **_: object) -> None:
        # A journal saves an existing row whole, and logs it. Any other save needs a backlog row.
        if created or update_fields or not self.journaled:
            self._note(instance)

    def _deleted(self, instance: CampaignRow, origin: object, **_: object) -> None:
        if not isinstance(origin, Campaign) and getattr(origin, "model", None) is not Campaign:
            self._note(instance)

    def note_all(self, rows: Iterable[R]) -> None:
        """For rows that were inserted or changed in bulk, which sends no signal."""
        noted = (SearchBacklog(campaign_id=row.campaign_id, source=self.name, row=row.pk) for row in rows)
        SearchBacklog.objects.bulk_create(noted)

    def _note(self, instance: CampaignRow) -> None:
        if row := getattr(instance, self.parts.get(type(instance), "pk")):
            SearchBacklog.objects.create(campaign_id=instance.campaign_id, source=self.name, row=row)


class Sources(Registry[SearchSource[Any]]):
    def add(self, *things: SearchSource[Any]) -> None:
        super().add(*things)
        for source in things:
            source.listen()


SOURCES = Sources("search source")
