from django.db import models

from campaigns.core.campaigns import LONGEST_WORLD_NAME, CampaignRow


class TableVersion(CampaignRow):
    """One save of one table. Older versions are kept, to merge concurrent edits and to be restored."""

    table = models.SlugField(max_length=80)
    current = models.BooleanField(default=True)
    stored = models.JSONField()  # as `stored_form` writes it
    summary = models.CharField(max_length=600)
    author = models.ForeignKey("campaigns.Member", on_delete=models.RESTRICT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta(CampaignRow.Meta):
        ordering = ["-pk"]
        constraints = [
            *CampaignRow.Meta.constraints,
            models.UniqueConstraint(
                fields=["campaign", "table"], condition=models.Q(current=True), name="one_current_table"
            ),
        ]


class SavedRulebook(CampaignRow):
    """All the tables and the world around them, as they stood before a step that replaced several at once."""

    before = models.CharField(max_length=200)  # that step, in words: "copying “Fantasy”"
    world_name = models.CharField(max_length=LONGEST_WORLD_NAME, blank=True)
    setting = models.SlugField(blank=True)
    look = models.SlugField(blank=True)
    options = models.JSONField(default=dict, blank=True)
    tables = models.JSONField(default=dict)  # by slug, each as `stored_form` writes it
    author = models.ForeignKey("campaigns.Member", on_delete=models.RESTRICT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta(CampaignRow.Meta):
        ordering = ["-pk"]
