"""Django finds an app's models here; each is defined beside its topic."""

from tablekeep.webhooks.models import Webhook, WebhookPost

__all__ = ["Webhook", "WebhookPost"]
