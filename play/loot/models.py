from functools import cached_property
from typing import ClassVar

from django.db import models
from pydantic import Field

from campaigns.core.campaigns import Campaign, CampaignRow
from campaigns.log.journal import Journal
from campaigns.log.journaled import Journaled
from campaigns.log.topics import Topic
from rules.sheets import Part, Sheet

STASH = "stash"  # its uid: a campaign has one


class StashDocument(Part):
    """Shaped like a character's, so that `sheet.money` is the path of every purse."""

    name: ClassVar[str] = "the stash"

    sheet: Sheet = Field(title="")


class Stash(CampaignRow, Journaled[StashDocument]):
    """What the party holds in common, and the GM's terms of trade."""

    name = StashDocument.name

    contents = models.JSONField(default=dict)
    shop_open = models.BooleanField(default=True)
    resale_percent = models.PositiveSmallIntegerField(default=50)  # of the list price
    open_fight = models.CharField(max_length=12, blank=True)  # the uid of one whose fallen can be looted before it ends

    @classmethod
    def of(cls, campaign: Campaign) -> "Stash":
        """Unsaved until something is written to it."""
        return campaign.stash_set.filter(uid=STASH).first() or cls(campaign=campaign, uid=STASH)

    @cached_property
    def sheet(self) -> Sheet:
        return self.document().sheet

    def document(self) -> StashDocument:
        return StashDocument(sheet=Sheet.load(self.contents) if self.contents else Sheet())

    def adopt(self, document: StashDocument) -> None:
        self.contents, self.sheet = document.sheet.stored(), document.sheet

    def announce(self, journal: Journal, before: StashDocument, after: StashDocument) -> None:
        journal.refresh(Topic.LOOT)
