"""The index. All of it is derived, so it names rows by primary key, and an archive leaves it out."""

from collections.abc import Collection
from typing import Self

from django.db import models

from campaigns.core.campaigns import Campaign

# Special values of `SearchTerm.readers`. Any other value is one member's primary key.
EVERYONE = 0
GMS = -1


class SearchIndex(models.Model):
    campaign = models.OneToOneField(Campaign, primary_key=True, on_delete=models.CASCADE, related_name="+")
    head = models.PositiveBigIntegerField(default=0)  # the sequence of the last event that it has read
    stamp = models.CharField(max_length=12)  # new with each batch, so that two indexers never both write one
    built = models.BooleanField(default=False)  # it has caught up at least once


class SearchTermQuerySet(models.QuerySet["SearchTerm"]):
    def of_rows(self, campaign: Campaign, source: str, rows: Collection[int]) -> Self:
        """The `+ 0` stops Postgres from using the index by text, which it misjudges for a new campaign."""
        return self.alias(owner=models.F("campaign") + 0).filter(owner=campaign.pk, source=source, row__in=rows)


class SearchTerm(models.Model):
    pk = models.CompositePrimaryKey("source", "row", "in_title", "text", "readers", "campaign")
    # Checking a constraint for each of millions of rows would double the time of a rebuild.
    campaign = models.ForeignKey(
        Campaign, on_delete=models.CASCADE, related_name="+", db_index=False, db_constraint=False
    )
    source = models.CharField(max_length=12)
    row = models.BigIntegerField()
    readers = models.BigIntegerField()
    in_title = models.BooleanField()  # a title's terms are stored both ways
    text = models.BinaryField()  # UTF-8, since only bytes sort alike in every database and locale

    objects = SearchTermQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "source", "readers", "in_title", "text", "-row"], name="term_by_text")
        ]


class SearchBacklog(models.Model):
    """A row that has been saved or deleted since it was indexed."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="+")
    source = models.CharField(max_length=12)
    row = models.BigIntegerField()
