"""Empties the webhooks' queues: in order, one message at a time, and no faster than the other end allows."""

from dataclasses import replace
from datetime import timedelta

from celery import shared_task
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from campaigns.jobs.tasks import periodic, send_soon
from campaigns.log.happenings import Notice, Reader
from campaigns.log.journal import writing
from campaigns.log.models import Audience
from campaigns.members.models import Member, Role
from campaigns.webhooks import outbox
from campaigns.webhooks.models import Post, Webhook
from campaigns.webhooks.sending import Outcome, send

CLAIM = timedelta(minutes=2)  # after which a worker is taken to have died
SECONDS_BETWEEN_MESSAGES = 2
SECONDS_BEFORE_RETRIES = (5, 15, 60, 300, 900, 1800)


class WebhookDied(Notice, frozen=True):
    kind = "webhook-died"
    landmark = False

    def alert(self, reader: Reader) -> str:
        return "The webhook is switched off"


@periodic(every=timedelta(seconds=3))
def deliver_what_is_due() -> None:
    has_news = Q(rolls=True, read_to__lt=F("campaign__head")) | Exists(Post.objects.filter(webhook=OuterRef("pk")))
    ready = Webhook.objects.filter(dead=False, not_before__lte=timezone.now(), campaign__deleted_at=None)
    for pk in ready.filter(has_news).values_list("pk", flat=True):
        send_soon(deliver, pk)


@shared_task
def deliver(webhook_id: int) -> None:
    now, row = timezone.now(), Webhook.objects.filter(pk=webhook_id)
    if not row.filter(dead=False, not_before__lte=now).update(not_before=now + CLAIM):
        return
    if not (posts := outbox.next_message(webhook_id)) or not (webhook := row.first()):
        row.update(not_before=now)
        return
    outcome = send(webhook.url, "\n".join(post.text for post in posts))
    _settle(webhook_id, posts, outcome)
    if outcome.dead and row.exists():
        _tell_the_gms(webhook)


@transaction.atomic
def _settle(webhook_id: int, posts: list[Post], outcome: Outcome) -> None:
    if not (webhook := outbox.locked(pk=webhook_id)):  # A GM has removed or replaced it meanwhile.
        return
    retrying = outcome.may_pass and webhook.failures < len(SECONDS_BEFORE_RETRIES)
    pause = SECONDS_BEFORE_RETRIES[webhook.failures] if retrying else SECONDS_BETWEEN_MESSAGES
    if outcome.dead:
        webhook.posts.all().delete()
    elif not outcome.may_pass:
        webhook.posts.filter(pk__in=[post.pk for post in posts]).delete()
    elif not retrying:
        webhook.posts.all().delete()  # They are stale by now, and each would take as long to fail.
        outcome = replace(outcome, problem=f"{outcome.problem} After {webhook.failures + 1} tries, it was given up.")
    webhook.failures = webhook.failures + 1 if retrying else 0
    webhook.dead, webhook.problem, webhook.tried_at = outcome.dead, outcome.problem, timezone.now()
    webhook.not_before = webhook.tried_at + timedelta(seconds=max(pause, outcome.pause))
    webhook.save()


def _tell_the_gms(webhook: Webhook) -> None:
    if gm := Member.objects.current().filter(campaign=webhook.campaign_id, role=Role.GM).first():
        text = f"The webhook at {webhook.host} no longer exists, so it is switched off. Set a new one in the settings."
        with writing(gm, even_archived=True) as journal:
            journal.record(WebhookDied(text=text, icon="bell-off"), Audience.SECRET).author = None
