from datetime import time
from typing import Self

from django.db import models
from django.db.models import Q
from pydantic import BaseModel, Field

from campaigns.core.campaigns import CampaignRow
from campaigns.core.members import Member
from campaigns.log.journaled import Journaled
from foundation.web.addresses import address_of
from lore.wiki.links import readable
from lore.wiki.models import Page, Readership
from rules.calendars.moons import LONGEST_NAME, Phase
from rules.calendars.repeats import Recurrence, Unit

LONGEST_TITLE = 120
LONGEST_NOTE = 1000
MOST_OCCASIONS, MOST_REPEATING = 5000, 300
FARTHEST_DAY = 10**11


class OccasionDates(BaseModel):
    """What a change of calendar may rewrite, and its Undo restore."""

    day: int = Field(ge=-FARTHEST_DAY, le=FARTHEST_DAY, title="Date")
    last_day: int | None = Field(ge=-FARTHEST_DAY, le=FARTHEST_DAY, title="Last date")
    moon: str = Field(max_length=LONGEST_NAME)


class OccasionQuerySet(models.QuerySet["Occasion"]):
    def visible_to(self, member: Member) -> Self:
        """One that belongs to a page exists only for those who can read that page."""
        known = self if member.is_gm else self.filter(secret=False)
        return known.filter(Q(page=None) | readable(member, "page"), campaign=member.campaign_id)

    def known_to_every_gm(self) -> Self:
        return self.filter(Q(page=None) | Q(page__deleted_at=None) & ~Q(page__audience=Readership.PRIVATE))

    def with_pages(self) -> Self:
        return self.select_related("page").defer("page__text", "page__passages")

    def possibly_between(self, first: int, last: int) -> Self:
        """Between two stored days."""
        once = Q(unit="", day__range=(first, last))
        again = Q(Q(last_day=None) | Q(last_day__gte=first), unit__in=list(Unit), day__lte=last)
        return self.filter(once | again)


class Occasion(CampaignRow, Journaled[OccasionDates]):
    title = models.CharField(max_length=LONGEST_TITLE)
    note = models.TextField(max_length=LONGEST_NOTE, blank=True)
    day = models.BigIntegerField()  # Stored days are less the clock face's `days_moved`.
    minute = models.IntegerField(null=True)  # of that day. Without one, it falls due as the day begins.
    unit = models.CharField(max_length=5, blank=True)  # by which it repeats
    every = models.IntegerField(default=1)
    moon = models.CharField(max_length=LONGEST_NAME, blank=True)
    phase = models.CharField(max_length=15, default=Phase.FULL.value)
    last_day = models.BigIntegerField(null=True)
    secret = models.BooleanField(default=False)
    page = models.ForeignKey(Page, null=True, on_delete=models.CASCADE, related_name="occasions")

    objects = OccasionQuerySet.as_manager()

    edited_by_hand = saved_in_bulk = True

    class Meta(CampaignRow.Meta):
        indexes = [models.Index(fields=["campaign", "unit", "day"], name="occasion_by_day")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return address_of("occasion", self.campaign.slug, self.uid)

    @property
    def hour(self) -> time | None:
        return None if self.minute is None else time(*divmod(self.minute, 60))

    @property
    def is_public(self) -> bool:
        return not self.secret and (self.page is None or self.page.audience == Readership.EVERYONE)

    def recurrence(self, days_moved: int) -> Recurrence:
        last = None if self.last_day is None else self.last_day + days_moved
        unit = Unit(self.unit) if self.unit else None
        return Recurrence(self.day + days_moved, unit, self.every, last, self.moon, Phase(self.phase))

    def document(self) -> OccasionDates:
        return OccasionDates(day=self.day, last_day=self.last_day, moon=self.moon)

    def adopt(self, document: OccasionDates) -> None:
        self.day, self.last_day, self.moon = document.day, document.last_day, document.moon
