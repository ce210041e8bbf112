from django.db import models

from campaigns.groups.models import CampaignRow


class TableVersion(CampaignRow):
    """One save of one table. Earlier ones stay, to merge edits that began from them and to be gone back to."""

    table = models.SlugField(max_length=80)
    current = models.BooleanField(default=True)
    stored = models.JSONField()  # as `shelf.stored_form` writes it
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
