from django.db import models

from campaigns.core.campaigns import CampaignRow
from characters.core.models import Character
from lore.people.names import goes_by
from lore.wiki.models import Page, PageKind

JOINABLE = (PageKind.PERSON, PageKind.OTHER)


class Join(CampaignRow):
    """A page and a sheet that are one creature. It outlasts the deletion of either, until that is purged."""

    page = models.OneToOneField(Page, on_delete=models.CASCADE, related_name="join")
    character = models.OneToOneField(Character, on_delete=models.CASCADE, related_name="join")
    # Players may know that the two are one only while the sheet has this name, so a new name is a disguise.
    known_as = models.CharField(max_length=120, blank=True)
    before_death = models.JSONField(default=list)  # the page's open and secret status, if a death has replaced them

    @property
    def known(self) -> bool:
        return goes_by(self.character.name, self.known_as)
