from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.core.campaigns import CampaignRow
from campaigns.core.members import Member
from lore.progress_clocks.dials import Dial
from lore.wiki.models import Page

LONGEST_NAME = 80
FEWEST_SEGMENTS, MOST_SEGMENTS = 2, 24
SLOWEST = 10_000  # units for a segment


class Unit(models.TextChoices):
    ROUND = "round"
    MINUTE = "minute"
    HOUR = "hour"
    DAY = "day"


class ProgressClockQuerySet(models.QuerySet["ProgressClock"]):
    def visible_to(self, member: Member) -> Self:
        clocks = self.filter(campaign=member.campaign_id)
        return clocks if member.is_gm else clocks.filter(shown=True, put_away=False)


class ProgressClock(CampaignRow):
    """A circle of segments that fills as a threat draws near. The fields that it shares with `Dial` mean the same."""

    name = models.CharField(max_length=LONGEST_NAME)
    page = models.ForeignKey(Page, null=True, on_delete=models.SET_NULL, related_name="progress_clocks")
    segments = models.PositiveSmallIntegerField()
    filled = models.IntegerField(default=0)  # below 0 once a GM has emptied segments that time filled
    shown = models.BooleanField(default=False)
    put_away = models.BooleanField(default=False)  # stopped, and listed only for GMs
    every = models.PositiveIntegerField(default=0)  # so many units for a segment, or 0 if it is moved only by hand
    unit = models.CharField(max_length=10, choices=Unit, default=Unit.DAY)
    interval = models.PositiveBigIntegerField(default=0)  # the same in seconds, so a new length of round moves no clock
    since = models.BigIntegerField(default=0)
    started_at = models.DateTimeField(default=timezone.now)  # when `since` was set
    entry = models.CharField(max_length=12, blank=True)  # the uid of the event that said it was full

    objects = ProgressClockQuerySet.as_manager()

    class Meta(CampaignRow.Meta):
        indexes = [models.Index(fields=["campaign", "put_away", "id"], name="progress_clock_in_order")]

    def get_absolute_url(self) -> str:
        return f"{reverse('progress_clocks', args=[self.campaign.slug])}{'?put-away' * self.put_away}#clock-{self.uid}"

    @property
    def dial(self) -> Dial:
        interval, shown = (0, False) if self.put_away else (self.interval, self.shown)
        return Dial(self.uid, self.name, self.segments, self.filled, self.since, interval, shown)
