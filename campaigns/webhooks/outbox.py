"""What joins a webhook's queue: only what a spectator would see."""

from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from campaigns.groups.models import Campaign
from campaigns.log.entries import entry_for, public_events
from campaigns.log.happenings import ONLOOKER
from campaigns.recaps.models import Recap
from campaigns.recaps.signals import recap_published
from campaigns.schedule.models import Evening
from campaigns.schedule.reminders import evening_due
from campaigns.webhooks import wording
from campaigns.webhooks.models import Post, Webhook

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
    Post.objects.bulk_create(
        Post(webhook=webhook, text=wording.of_roll(entry.words)) for entry in entries if entry.happening.results()
    )
    webhook.read_to = upto
    webhook.save(update_fields=["read_to"])


def enqueue(webhook: Webhook, texts: list[str], recap: Recap | None = None) -> None:
    gather_rolls(webhook)  # They came first.
    Post.objects.bulk_create(Post(webhook=webhook, text=text, recap=recap) for text in texts)


@transaction.atomic
def next_message(webhook_id: int) -> list[Post]:
    """The oldest posts, as many as fit in one message."""
    if not (webhook := locked(pk=webhook_id)):
        return []
    gather_rolls(webhook)
    webhook.posts.filter(recap__isnull=False, recap__published_at=None).delete()  # withdrawn while it waited
    waiting = list(webhook.posts.all()[:EVENTS_AT_ONCE])
    return waiting[: len(next(wording.packed(post.text for post in waiting), []))]


@receiver(recap_published)
def post_recap(recap: Recap, **_: Any) -> None:
    if webhook := locked(campaign=recap.campaign_id, recaps=True):
        webhook.posts.filter(recap=recap).delete()
        enqueue(webhook, wording.of_recap(recap), recap)


@receiver(post_save, sender=Recap)
def revise_recap(instance: Recap, **_: Any) -> None:
    """Words that a GM hides while their post still waits are not sent."""
    waiting = set(Post.objects.filter(recap=instance).values_list("text", flat=True))
    if waiting and instance.published_at and not waiting <= set(wording.of_recap(instance)):
        Post.objects.filter(recap=instance).delete()
        post_recap(instance)


@receiver(evening_due)
def post_reminder(evening: Evening, **_: Any) -> None:
    if webhook := locked(campaign=evening.campaign_id, reminders=True):
        enqueue(webhook, [wording.of_reminder(evening)])
