"""What joins a webhook's queue: only what a spectator would see."""

from typing import Any

from django.db import transaction

from campaigns.core.campaigns import Campaign
from campaigns.log.entries import entry_for, public_events
from campaigns.log.events import ONLOOKER
from campaigns.schedule.models import Evening
from lore.recaps.models import Recap
from tablekeep.webhooks import wording
from tablekeep.webhooks.models import Webhook, WebhookPost

EVENTS_AT_ONCE = 200


def locked(**conditions: object) -> Webhook | None:
    return Webhook.objects.select_for_update().filter(dead=False, **conditions).first()


def gather_rolls(webhook: Webhook) -> None:
    """Rolls are read from the log afterwards, so that a webhook adds nothing to the making of one."""
    if not webhook.rolls:
        return
    campaign = Campaign.with_deleted.get(pk=webhook.campaign_id)
    upto = min(campaign.head, webhook.read_to + EVENTS_AT_ONCE)
    events = public_events(campaign.pk).filter(sequence__gt=webhook.read_to, sequence__lte=upto).order_by("sequence")
    entries = (entry_for(event, ONLOOKER, campaign.slug) for event in events)
    WebhookPost.objects.bulk_create(
        WebhookPost(webhook=webhook, text=wording.of_roll(entry.words)) for entry in entries if entry.body.results()
    )
    webhook.read_to = upto
    webhook.save(update_fields=["read_to"])


def enqueue(webhook: Webhook, texts: list[str], recap: Recap | None = None) -> None:
    gather_rolls(webhook)  # Earlier rolls are posted first.
    WebhookPost.objects.bulk_create(WebhookPost(webhook=webhook, text=text, recap=recap) for text in texts)


@transaction.atomic
def next_message(webhook_id: int) -> list[WebhookPost]:
    """The oldest posts, as many as fit in one message."""
    if not (webhook := locked(pk=webhook_id)):
        return []
    gather_rolls(webhook)
    webhook.posts.filter(recap__isnull=False, recap__published_at=None).delete()  # withdrawn while it waited
    waiting = list(webhook.posts.all()[:EVENTS_AT_ONCE])
    return waiting[: len(next(wording.packed(post.text for post in waiting), []))]


def post_recap(recap: Recap) -> None:
    if webhook := locked(campaign=recap.campaign_id, recaps=True):
        webhook.posts.filter(recap=recap).delete()
        enqueue(webhook, wording.of_recap(recap), recap)


def revise_recap(instance: Recap, **_: Any) -> None:
    """Words that a GM hides while their post still waits are not sent."""
    waiting = set(WebhookPost.objects.filter(recap=instance).values_list("text", flat=True))
    if waiting and instance.published_at and not waiting <= set(wording.of_recap(instance)):
        WebhookPost.objects.filter(recap=instance).delete()
        post_recap(instance)


def post_reminder(evening: Evening) -> None:
    if webhook := locked(campaign=evening.campaign_id, reminders=True):
        enqueue(webhook, [wording.of_reminder(evening)])
