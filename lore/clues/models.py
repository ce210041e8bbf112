from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from campaigns.core.campaigns import CampaignRow
from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from foundation.ids import IdField
from lore.wiki.references import LONGEST_KEY

LONGEST_CLUE = 1000


def _reaching(member: Member) -> Q:
    """Their own discoveries, and everyone's."""
    return Q(member=None) | Q(member=member.pk)


class ClueQuerySet(models.QuerySet["Clue"]):
    def visible_to(self, member: Member) -> Self:
        clues = self.filter(campaign=member.campaign_id)
        return clues if member.is_gm else clues.filter(Exists(Discovery.objects.of_each_clue(member)))

    def left_over(self) -> Self:
        return self.filter(session=None, ticked_at=None)


class Clue(CampaignRow):
    """Something for the players to find out. It belongs to no session until it is ticked off, and so carries over."""

    text = models.CharField(max_length=LONGEST_CLUE)  # one line, which may have [[links]]
    ticked_at = models.DateTimeField(null=True)
    session = models.ForeignKey(GameSession, null=True, on_delete=models.SET_NULL, related_name="+")  # of the tick

    objects = ClueQuerySet.as_manager()

    class Meta(CampaignRow.Meta):
        indexes = [
            models.Index(fields=["campaign", "ticked_at"], name="clue_by_tick"),
            models.Index(fields=["campaign", "session", "ticked_at"], name="clue_by_session"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("clue", args=[self.campaign.slug, self.uid])


class ClueLink(CampaignRow):
    """A name that a clue links to. Which page that means is decided for each reader."""

    clue = models.ForeignKey(Clue, on_delete=models.CASCADE, related_name="links")
    key = models.CharField(max_length=LONGEST_KEY)

    class Meta(CampaignRow.Meta):
        indexes = [models.Index(fields=["campaign", "key"], name="clue_link_by_key")]


class DiscoveryQuerySet(models.QuerySet["Discovery"]):
    def visible_to(self, member: Member) -> Self:
        return self.filter(campaign=member.campaign_id) if member.is_gm else self.of(member)

    def of(self, member: Member) -> Self:
        return self.filter(_reaching(member), campaign=member.campaign_id)

    def of_each_clue(self, member: Member) -> Self:
        """As a subquery of clues. Given the campaign too, SQLite would go through all of its discoveries for each."""
        return self.filter(_reaching(member), clue=OuterRef("pk"))

    def first_of(self, member: Member) -> Self:
        """One for each clue that they know. Nobody is told in private what everyone knows, so their own comes first."""
        told_before = Discovery.objects.filter(clue=OuterRef("clue"), member=member.pk)
        return self.of(member).filter(Q(member=member.pk) | ~Exists(told_before))


class Discovery(CampaignRow):
    """One member, or everyone, learned a clue."""

    clue = models.ForeignKey(Clue, on_delete=models.CASCADE, related_name="discoveries")
    member = models.ForeignKey(Member, null=True, on_delete=models.CASCADE, related_name="+")  # None for everyone
    passed_on_by = models.ForeignKey(Member, null=True, on_delete=models.RESTRICT, related_name="+")
    session = models.ForeignKey(GameSession, null=True, on_delete=models.SET_NULL, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    game_time = models.BigIntegerField(default=0)  # as `Campaign.story_time` counts it
    entry = IdField(max_length=12, blank=True)  # the uid of the event that told them

    objects = DiscoveryQuerySet.as_manager()

    class Meta(CampaignRow.Meta):
        verbose_name_plural = "discoveries"
        indexes = [models.Index(fields=["campaign", "id"], name="discovery_in_order")]
