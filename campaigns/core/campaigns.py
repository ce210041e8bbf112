from collections.abc import Hashable, Mapping
from threading import Lock
from typing import Any, ClassVar, Protocol, Self

from cachetools import LRUCache, cached
from django.db import models
from django.urls import reverse
from django.utils.functional import cached_property

from campaigns.core.stored_tables import tables_of
from foundation.db.lookups import Stored, copy_of
from foundation.db.restorable import Restorable, Undeleted
from foundation.ids import IdField, random_id
from rules.calendars.calendar import Calendar
from rules.calendars.known import CalendarKind, calendar_of
from rules.clock import ClockFace, Moment
from rules.game import Game
from rules.games import game_named
from rules.rulebook import Rulebook
from rules.tables import Table

LONGEST_NAME = 80
LONGEST_WORLD_NAME = 80
CAMPAIGNS_KEPT = 256


class Closable(Protocol):
    def close(self) -> None: ...


def first_stamps() -> dict[str, str]:
    return {Campaign._meta.db_table: random_id()}


class Campaign(Restorable):
    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=LONGEST_NAME)
    blurb = models.TextField(max_length=2000, blank=True)
    cover = models.CharField(max_length=40, blank=True)  # the name of an upload
    game_slug = models.SlugField()
    setting = models.SlugField(blank=True)
    look = models.SlugField(blank=True)  # a setting whose colours and type it borrows
    world_name = models.CharField(max_length=LONGEST_WORLD_NAME, blank=True)  # copied from its tables, for lists
    options = models.JSONField(default=dict, blank=True)
    tables_stamp = models.CharField(max_length=12, blank=True)  # changes whenever its tables do
    allows_real_dice = models.BooleanField(default=False)
    applies_damage = models.BooleanField(default=False)
    clock = models.BigIntegerField(default=0)  # seconds of game time
    clock_start = models.BigIntegerField(default=0)  # the displayed time when `clock` is 0
    clock_dated = models.BooleanField(default=False)  # shows a calendar date, not a count of days
    calendar_kind = models.CharField(max_length=10, default=CalendarKind.GREGORIAN.value)  # if it is dated
    own_calendar = models.JSONField(default=dict, blank=True)  # kept while another is in use
    clock_skipped = models.BigIntegerField(default=0)  # see `ClockFace`
    clock_alarm = models.BigIntegerField(null=True, blank=True)  # nothing falls due before this, or at all if None
    dials = models.JSONField(default=list, blank=True, editable=False)  # for `lore.progress_clocks.dials`
    stage = models.JSONField(default=dict, blank=True)  # for `play.stage.arrangement`
    live_session = models.OneToOneField(
        "campaigns.GameSession", null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    head = models.PositiveBigIntegerField(default=0)  # the sequence of the latest event
    stamps = models.JSONField(default=first_stamps, editable=False)  # by table, for `campaigns.core.cache`
    created_at = models.DateTimeField(auto_now_add=True)
    archived_at = models.DateTimeField(null=True, blank=True)

    as_read: Stored | None = None  # only while its stamps can be trusted: for one request, or under the lock

    objects = Undeleted["Campaign"]()
    with_deleted = models.Manager()

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.slug])

    @property
    def cover_url(self) -> str:
        return reverse("campaign_cover", args=[self.slug, self.cover]) if self.cover else ""

    @property
    def game(self) -> Game[Any]:
        return game_named(self.game_slug)

    @property
    def setting_label(self) -> str:
        if self.game.layout_table:  # Such a game's settings are only starter layouts.
            return ""
        if self.game.template:
            return self.world_name or self.game.template.name_in(self.game.rulebook(self.setting))
        return next((each.label for each in self.game.settings if each.id == self.setting), "")

    @property
    def about(self) -> str:
        """The GM's blurb, or else the setting's description (unless the world was renamed), or else the game's."""
        settings = {each.label: each.detail for each in self.game.settings}
        return self.blurb or settings.get(self.setting_label) or self.game.blurb

    @property
    def appearance(self) -> str:
        return self.look or self.setting

    @property
    def rules_stamp(self) -> str:
        """Changes whenever its rulebook does."""
        book = self.rulebook
        return repr((self.game_slug, book.setting, sorted(book.options.entered.items()), self.tables_stamp))

    @property
    def distance_unit(self) -> str:
        return self.game.combat.distance_unit_in(self.rulebook)

    @property
    def calendar_in_use(self) -> CalendarKind:
        return CalendarKind(self.calendar_kind) if self.clock_dated else CalendarKind.DAYS

    @property
    def calendar(self) -> Calendar:
        return calendar_of(self.calendar_in_use, self.own_calendar)

    @property
    def clock_face(self) -> ClockFace:
        return ClockFace(self.clock_start, self.calendar, self.clock_skipped)

    @property
    def story_time(self) -> int:
        return self.clock + self.clock_skipped

    @property
    def moment(self) -> Moment:
        return self.moment_at(self.clock)

    def moment_at(self, seconds: int) -> Moment:
        """The date and time shown once this much game time has passed."""
        return self.clock_face.moment(seconds)

    @cached_property
    def rulebook(self) -> Rulebook:
        return _rulebook_of(self)

    @cached_property
    def shared(self) -> dict[Hashable, Closable]:
        """What the readers of this instance work out only once."""
        return {}

    def close_shared(self) -> None:
        """It is full of cycles, and would hold many rows in memory until the next full garbage collection."""
        for each in vars(self).pop("shared", {}).values():
            each.close()

    def forget_rulebook(self) -> None:
        """After a change to its setting, options or tables."""
        self.__dict__.pop("rulebook", None)


def rules_in_force(campaign: Campaign) -> Hashable:
    """All that its rulebook is made from. Campaigns without house rules share one."""
    # The stamp is random, not a counter, so a rollback or a restored backup cannot hit a stale cache entry.
    own_tables = campaign.tables_stamp and (campaign.pk, campaign.tables_stamp)
    return campaign.game, campaign.setting, repr(campaign.options), own_tables


@cached(LRUCache(CAMPAIGNS_KEPT), key=rules_in_force, lock=Lock())
def _rulebook_of(campaign: Campaign) -> Rulebook:
    """Cached in each process, so that a roll needs no query for the campaign's own tables."""
    own_tables: Mapping[str, Table[Any]] = {}
    if campaign.tables_stamp:
        stored = campaign.tableversion_set.filter(current=True).values_list("table", "stored")
        own_tables = tables_of(campaign.game_slug, campaign.setting, dict(stored))
    return campaign.game.rulebook(campaign.setting, campaign.options, own_tables)


class CampaignRow(models.Model):
    """Addresses and stored JSON name a row by its `uid`, which survives a move to another site."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, db_index=False)
    uid = IdField(max_length=12, default=random_id)

    memo: dict[Hashable, Any] | None = None  # only a cached row has one
    derived: ClassVar[tuple[str, ...]] = ()  # cached properties that depend only on its columns and the rulebook

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["campaign", "uid"], name="%(app_label)s_%(class)s_uid")]

    def copy_in(self, campaign: Campaign) -> Self:
        """An instance that may be changed, with what has been worked out from this one."""
        row, known = copy_of(self), vars(self)
        row.campaign = campaign
        if self.derived and self.campaign.rulebook is campaign.rulebook:
            vars(row).update({name: known[name] for name in self.derived if name in known})
        return row
