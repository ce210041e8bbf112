from django.db import models

from campaigns.core.campaigns import CampaignRow
from campaigns.core.members import Member
from rules.dice import simplified
from rules.dice.chat import read_roll


class SavedRoll(CampaignRow):
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="saved_rolls")
    name = models.CharField(max_length=40)
    expression = models.CharField(max_length=500)

    class Meta(CampaignRow.Meta):
        ordering = ["pk"]

    @property
    def formula(self) -> str:
        asked = read_roll(self.expression)
        return self.expression[: asked.offset] + simplified(asked.expression)
