from functools import cached_property
from typing import Self

from django.db import models
from django.urls import reverse

from campaigns.core.campaigns import CampaignRow
from campaigns.core.members import Member
from rules.random_tables.results import keys_called, table_key
from rules.random_tables.table import LONGEST_NAME, RollableTable, Row
from rules.text.words import unaccented


class RandomTableQuerySet(models.QuerySet["RandomTable"]):
    def visible_to(self, member: Member) -> Self:
        """Without their rows, which may be megabytes. Those are fetched when `table` is first read."""
        tables = self.filter(campaign=member.campaign_id).defer("stored_rows")
        return tables if member.is_gm else tables.filter(shared=True)


class RandomTable(CampaignRow):
    name = models.CharField(max_length=LONGEST_NAME)
    key = models.TextField()  # what calls find it by
    folded = models.TextField()  # what lists are searched and sorted by
    former_names = models.JSONField(default=list)  # [name, whether players knew it] for each, so that links last
    note = models.TextField(blank=True)
    dice = models.TextField()
    weighted = models.BooleanField(default=False)
    stored_rows = models.JSONField()  # [low, high, text] for each
    row_count = models.PositiveIntegerField()
    calls = models.JSONField(default=list)  # the keys that its rows call
    shared = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=0)  # so that an editor notices another's save

    objects = RandomTableQuerySet.as_manager()

    class Meta(CampaignRow.Meta):
        ordering = ["folded"]
        constraints = [
            *CampaignRow.Meta.constraints,
            models.UniqueConstraint(fields=["campaign", "key"], name="one_random_table_by_a_name"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("random_table", args=[self.campaign.slug, self.uid])

    @cached_property
    def table(self) -> RollableTable:
        """Whole, with its calls to secret tables. Members are shown `view_for`."""
        return RollableTable(
            self.name, self.dice, tuple(Row(*row) for row in self.stored_rows), self.weighted, self.note
        )

    def adopt(self, table: RollableTable) -> None:
        self.table, self.name, self.note = table, table.name, table.note
        self.key, self.folded = table_key(table.name), unaccented(table.name)
        self.dice, self.weighted = table.dice, table.weighted
        self.stored_rows, self.row_count = [list(row) for row in table.rows], len(table.rows)
        self.calls = sorted({key for row in table.rows for key in keys_called(row.text)})
        self.revision += 1
