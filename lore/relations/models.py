from datetime import datetime
from typing import Annotated, Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from pydantic import BaseModel, Field

from campaigns.core.campaigns import CampaignRow
from campaigns.core.members import Member
from campaigns.log.journaled import Journaled
from foundation.ids import IdField
from lore.wiki.links import readable
from lore.wiki.models import Page, Readership

LONGEST_WORDS = 60

Percent = Annotated[float, Field(ge=0, le=100)]


class FactKind(models.TextChoices):
    IN = "in"
    BELONGS = "belongs"
    NAMED = "named"
    MAP = "map"
    PIN = "pin"

    @property
    def most(self) -> int:
        """On one page. Only those that the writer can see are counted."""
        return {"in": 20, "belongs": 50, "named": 100, "map": 10, "pin": 200}[self]

    def phrase(self, words: str) -> str:
        """What stands between the titles of its two pages."""
        phrases = {"in": "is in", "belongs": "belongs to", "map": "has a map", "pin": "has a pin for"}
        return phrases.get(self, words)


class FactDocument(BaseModel):
    words: str = Field(max_length=LONGEST_WORDS)
    secret: bool
    removed: bool
    at: tuple[Percent, Percent]
    picture: str = Field(pattern=r"^[a-z0-9]{0,12}$")


class FactQuerySet(models.QuerySet["Fact"]):
    def visible_to(self, member: Member) -> Self:
        return self.open_to(member).filter(removed=False)

    def open_to(self, member: Member) -> Self:
        """Removed ones too."""
        return self.readable_by(member).filter(campaign=member.campaign_id)

    def readable_by(self, member: Member) -> Self:
        """For rows that are known to be the campaign's. A test of that would have SQLite go through all of them."""
        told = Q() if member.is_gm else Q(secret=False)
        its_map = Fact.objects.filter(told, campaign=member.campaign_id, uid=OuterRef("on_map"), removed=False)
        both_pages = readable(member, "source") & (Q(target=None) | readable(member, "target"))
        return self.filter(told, both_pages, Q(on_map="") | Exists(its_map))

    def between_pages(self) -> Self:
        return self.filter(kind__in=(FactKind.IN, FactKind.BELONGS, FactKind.NAMED))

    def removed_before(self, moment: datetime) -> Self:
        return self.filter(removed=True, changed_at__lt=moment)


class Fact(CampaignRow, Journaled[FactDocument]):
    """Something known of a page: where it is, what it belongs to, a named relation, a map, or a pin on one.

    They share a table so that a page reads all of its own in one query.
    """

    kind = models.CharField(max_length=10, choices=FactKind)
    source = models.ForeignKey(Page, on_delete=models.CASCADE, related_name="facts")  # whose editors may change it
    target = models.ForeignKey(Page, null=True, on_delete=models.CASCADE, related_name="+")  # A map has none.
    words = models.CharField(max_length=LONGEST_WORDS, blank=True)  # a relation's, or a map's name
    secret = models.BooleanField(default=False)
    picture = IdField(max_length=12, blank=True)  # the uid of a map's
    on_map = IdField(max_length=12, blank=True)  # the uid of a pin's
    x = models.FloatField(default=0)  # a pin's place, in hundredths of the picture from its top left corner
    y = models.FloatField(default=0)
    told_in = IdField(max_length=12, blank=True)  # the uid of the log entry that revealed it
    removed = models.BooleanField(default=False)  # The row is kept for a while, for Undo.
    changed_at = models.DateTimeField(default=timezone.now)

    objects = FactQuerySet.as_manager()

    class Meta(CampaignRow.Meta):
        indexes = [models.Index(fields=["campaign", "kind", "id"], name="fact_by_kind")]

    def __str__(self) -> str:
        return " ".join(
            [self.source.title, FactKind(self.kind).phrase(self.words), *(it.title for it in self.pages[1:])]
        )

    @property
    def pages(self) -> list[Page]:
        return [self.source, self.target] if self.target else [self.source]

    @property
    def is_private(self) -> bool:
        return any(page.audience == Readership.PRIVATE for page in self.pages)

    def document(self) -> FactDocument:
        at = self.x, self.y
        return FactDocument(words=self.words, secret=self.secret, removed=self.removed, at=at, picture=self.picture)

    def adopt(self, document: FactDocument) -> None:
        self.words, self.secret, self.removed = document.words, document.secret, document.removed
        (self.x, self.y), self.picture, self.changed_at = document.at, document.picture, timezone.now()
