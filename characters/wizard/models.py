from functools import cached_property
from typing import Any, Self

from django.db import models
from django.urls import reverse

from campaigns.core.campaigns import CampaignRow
from campaigns.core.members import Member
from rules.game import Created, Lost
from rules.procedures import Record, Replay, replay
from rules.procedures.replay import Filler

Progress = Replay[Created[Any] | Lost]


class DraftRecord(Record):
    stood_at: str | None = None  # the first open prompt's key after the owner's last step; empty at the review
    changed_tables: list[str] = []  # the titles of the tables that have altered it since


class DraftState(models.TextChoices):
    OPEN = "open", "In progress"
    FINISHED = "finished"
    LOST = "lost", "Lost in creation"
    DISCARDED = "discarded"


class DraftQuerySet(models.QuerySet["Draft"]):
    def visible_to(self, member: Member) -> Self:
        everyone = self.filter(campaign=member.campaign_id)
        return everyone if member.is_gm else everyone.filter(owner=member)

    def begun_by(self, member: Member) -> Self:
        """Those that the member can take up again."""
        return self.filter(campaign=member.campaign_id, owner=member, state=DraftState.OPEN)


class Draft(CampaignRow):
    """One attempt at making a character. It is kept however it ends, since its rolls are on record."""

    owner = models.ForeignKey(Member, on_delete=models.RESTRICT, related_name="drafts")
    state = models.CharField(max_length=10, choices=DraftState, default=DraftState.OPEN)
    stored_record = models.JSONField(default=dict)
    revision = models.PositiveIntegerField(default=0)  # each form carries it, so that a stale one does nothing
    section = models.CharField(max_length=120, blank=True)  # stored so that lists need no replay
    # Written down when the draft closes, since a replay would tell another story once the rules have changed.
    stored_story = models.JSONField(null=True)
    character = models.OneToOneField("characters.Character", null=True, on_delete=models.SET_NULL, related_name="draft")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = DraftQuerySet.as_manager()

    class Meta(CampaignRow.Meta):
        ordering = ["-created_at", "-pk"]

    def get_absolute_url(self) -> str:
        return reverse("wizard", args=[self.campaign.slug, self.uid])

    @cached_property
    def record(self) -> DraftRecord:
        return DraftRecord.model_validate(self.stored_record)

    @property
    def is_open(self) -> bool:
        return self.state == DraftState.OPEN

    def replay(self, fill: Filler | None = None, *, until: str = "") -> Progress:
        book = self.campaign.rulebook
        return replay(book.game.create(book), self.record, fill, until=until)
