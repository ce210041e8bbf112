from django.db import models

from campaigns.core.campaigns import CampaignRow
from campaigns.core.sessions import GameSession

NEXT = "next"  # the address of the next session's preparation, which may have no row yet


class Preparation(CampaignRow):
    """A GM's notes and links for a session. It has no date, so moving or cancelling an evening never loses it."""

    session = models.OneToOneField(GameSession, null=True, on_delete=models.CASCADE, related_name="+")
    notes = models.TextField(blank=True)
    links = models.JSONField(default=list)  # "fight:<uid>", in the GM's order

    class Meta(CampaignRow.Meta):
        constraints = [
            *CampaignRow.Meta.constraints,
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(session=None), name="one_coming_session"),
        ]

    @property
    def address(self) -> str:
        """Its uid once it is saved, so that an open page still points to it after the session starts."""
        return self.uid if self.pk else NEXT

    @property
    def is_empty(self) -> bool:
        return not (self.notes or self.links)
