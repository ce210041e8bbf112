from datetime import UTC, datetime

from django.db import models
from django.urls import reverse

from campaigns.core.campaigns import CampaignRow
from campaigns.core.members import Member
from rules.clock import Moment

BEFORE_ANY_SESSION = datetime(1900, 1, 1, tzinfo=UTC)


class GameSession(CampaignRow):
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=120, blank=True)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    clock = models.BigIntegerField(null=True)  # the game time at which it ended
    clock_skipped = models.BigIntegerField(default=0)  # the campaign's, at that time
    attendees = models.ManyToManyField(Member, blank=True, related_name="attended")

    class Meta(CampaignRow.Meta):
        ordering = ["-started_at"]

    def get_absolute_url(self) -> str:
        return reverse("session", args=[self.campaign.slug, self.uid])

    @property
    def heading(self) -> str:
        return f"Session {self.number} · {self.title}" if self.title else f"Session {self.number}"

    @property
    def ended_on(self) -> Moment | None:
        """In the game. None while it is played, and for a group that has never touched the clock."""
        if self.is_live or self.clock is None or not (self.clock or self.campaign.clock_start):
            return None
        return self.campaign.clock_face.story_moment(self.clock + self.clock_skipped)

    @property
    def is_live(self) -> bool:
        return self.ended_at is None
