from typing import Self

from django.db import models

from campaigns.core.campaigns import CampaignRow
from campaigns.core.members import Member
from lore.wiki.links import readable
from lore.wiki.models import Page, PageKind

LONGEST_OBJECTIVE = 300


class Outcome(models.TextChoices):
    OPEN = "open"
    DONE = "done"
    FAILED = "failed"


class ObjectiveQuerySet(models.QuerySet["Objective"]):
    def visible_to(self, member: Member) -> Self:
        """A page that is no longer a quest keeps its objectives out of sight."""
        on_a_quest = self.filter(readable(member, "page"), page__kind=PageKind.QUEST, campaign=member.campaign_id)
        return on_a_quest.known_to(member)

    def known_to(self, member: Member) -> Self:
        """For the objectives of quests that the member is known to see."""
        return self if member.is_gm else self.filter(secret=False)


class Objective(CampaignRow):
    page = models.ForeignKey(Page, on_delete=models.CASCADE, related_name="objectives")
    text = models.CharField(max_length=LONGEST_OBJECTIVE)  # one line, which may have [[links]]
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.OPEN)
    secret = models.BooleanField(default=False)
    position = models.PositiveIntegerField()  # never leaves the server: its gaps would count the secret ones
    entry = models.CharField(max_length=12, blank=True)  # the uid of the event that told of its outcome

    objects = ObjectiveQuerySet.as_manager()
