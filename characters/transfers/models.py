from typing import Self

from django.db import models
from django.urls import reverse

from campaigns.core.campaigns import CampaignRow
from campaigns.core.members import Member


class ArrivalQuerySet(models.QuerySet["Arrival"]):
    def visible_to(self, member: Member) -> Self:
        here = self.filter(campaign=member.campaign_id)
        return here.filter(declined=False) if member.is_gm else here.filter(owner=member)


class Arrival(CampaignRow):
    """A character file that a player has uploaded. It joins the campaign only when a GM accepts it."""

    owner = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="+")
    name = models.CharField(max_length=120)
    stored_file = models.JSONField()
    declined = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ArrivalQuerySet.as_manager()

    class Meta(CampaignRow.Meta):
        ordering = ["created_at", "pk"]

    def get_absolute_url(self) -> str:
        return reverse("arrival", args=[self.campaign.slug, self.uid])
