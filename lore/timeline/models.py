from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.core.campaigns import CampaignRow
from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from characters.core.models import Character, CharacterKind
from lore.wiki.links import readable
from lore.wiki.statuses import PageStatus


class DeathQuerySet(models.QuerySet["Death"]):
    def visible_to(self, member: Member) -> Self:
        """Players know of an NPC's only through its page."""
        deaths = self.filter(campaign=member.campaign_id, character__deleted_at=None)
        if member.is_gm:
            return deaths
        told = Q(
            readable(member, "character__join__page"), witnessed=True, character__join__page__status=PageStatus.DEAD
        )
        return deaths.filter(Q(character__kind=CharacterKind.PLAYER) | told)


class Death(CampaignRow):
    """When a character died."""

    character = models.OneToOneField(Character, on_delete=models.CASCADE, related_name="death")
    story_time = models.BigIntegerField()
    session = models.ForeignKey(GameSession, null=True, on_delete=models.SET_NULL, related_name="+")
    # Its page said so openly at the time. News that comes later does not tell players when it happened.
    witnessed = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects = DeathQuerySet.as_manager()
