from django.db import models

from campaigns.groups.models import CampaignRow
from campaigns.members.models import Member


class SavedRoll(CampaignRow):
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="saved_rolls")
    name = models.CharField(max_length=40)
    expression = models.CharField(max_length=500)

    class Meta(CampaignRow.Meta):
        ordering = ["pk"]
