from urllib.parse import urlsplit

from django.db import models

from campaigns.core.campaigns import Campaign
from foundation.background.models import Queued
from lore.recaps.models import Recap

LONGEST_URL = 500


class Webhook(Queued):
    """A campaign's webhook. Its address is a secret, so it is left out of the campaign's archive."""

    campaign = models.OneToOneField(Campaign, on_delete=models.CASCADE, related_name="+")
    url = models.CharField(max_length=LONGEST_URL)
    rolls = models.BooleanField()
    recaps = models.BooleanField()
    reminders = models.BooleanField()
    dead = models.BooleanField(default=False)  # the host says that it no longer exists
    read_to = models.PositiveBigIntegerField()  # the sequence up to which the log has been searched for rolls
    tried_at = models.DateTimeField(null=True)
    problem = models.CharField(max_length=200, blank=True)  # with the last try

    @property
    def host(self) -> str:
        """All of the address that is ever shown."""
        return urlsplit(self.url).hostname or ""


class WebhookPost(models.Model):
    """Text that is ready to send, and waiting its turn."""

    webhook = models.ForeignKey(Webhook, on_delete=models.CASCADE, related_name="posts")
    text = models.TextField()
    recap = models.ForeignKey(Recap, null=True, on_delete=models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]
