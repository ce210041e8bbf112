from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaigns.core.campaigns import CampaignRow
from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from characters.core.models import Character, CharacterKind
from lore.wiki.links import readable
from lore.wiki.models import Page
from lore.wiki.statuses import PageStatus


class DeathQuerySet(models.QuerySet["Death"]):
    def visible_to(self, member: Member) -> Self:
        """Players know of an NPC's only through its page. One that was marked by hand lasts while its page says so."""
        deaths = self.filter(campaign=member.campaign_id, character__deleted_at=None)
        marked = Q(readable(member, "page"), witnessed=True, page__status=PageStatus.DEAD)
        if member.is_gm:
            is_dead = Q(page__status=PageStatus.DEAD) | Q(page__secret_status=PageStatus.DEAD)
            return deaths.filter(Q(page=None) | Q(readable(member, "page"), is_dead))
        told = Q(
            readable(member, "character__join__page"), witnessed=True, character__join__page__status=PageStatus.DEAD
        )
        return deaths.filter(Q(character__kind=CharacterKind.PLAYER) | told | marked)


class Death(CampaignRow):
    """When a character died, or else when a page was marked as dead by hand."""

    character = models.OneToOneField(Character, null=True, on_delete=models.CASCADE, related_name="death")
    page = models.OneToOneField(Page, null=True, on_delete=models.CASCADE, related_name="death")
    story_time = models.BigIntegerField()
    session = models.ForeignKey(GameSession, null=True, on_delete=models.SET_NULL, related_name="+")
    # Its page said so openly at the time. News that comes later does not tell players when it happened.
    witnessed = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects = DeathQuerySet.as_manager()
