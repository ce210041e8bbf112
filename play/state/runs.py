from django.db import models

from campaigns.core.campaigns import CampaignRow
from campaigns.core.members import Member
from characters.core.models import Character


class Run(CampaignRow):
    """A move that is waiting for someone's answer. A finished move leaves only its event."""

    actor = models.ForeignKey(Character, on_delete=models.CASCADE, related_name="runs")
    starter = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="+")
    # The character whose player must answer; without one, a GM must.
    waits_on = models.ForeignKey(Character, null=True, on_delete=models.CASCADE, related_name="+")
    setup = models.JSONField()
    record = models.JSONField()

    class Meta(CampaignRow.Meta):
        ordering = ["pk"]

    @property
    def cast(self) -> set[str]:
        """The uids of its actor and its targets."""
        return {each["uid"] for each in (self.setup["actor"], *self.setup.get("targets", ()))}

    @property
    def everyone(self) -> set[str]:
        """Those, and the companions who may be asked something."""
        return self.cast | {each["uid"] for each in self.setup.get("companions", ())}
