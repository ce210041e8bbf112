"""Empties the webhooks' queues: in order, one message at a time, and no faster than the other end allows."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from campaigns.core.members import Member, Role
from campaigns.log.events import Notice, Reader
from campaigns.log.journal import writing
from campaigns.log.models import Audience
from foundation.background.queues import Queue
from tablekeep.webhooks.actions import outbox
from tablekeep.webhooks.models import Webhook, WebhookPost
from tablekeep.webhooks.sending import Outcome, send

BETWEEN_MESSAGES = timedelta(seconds=2)
SECONDS_BEFORE_RETRIES = (5, 15, 60, 300, 900, 1800)


class WebhookDied(Notice, frozen=True):
    kind = "webhook-died"
    landmark = False

    def alert(self, reader: Reader) -> str:
        return "The webhook is switched off"


def _with_news() -> QuerySet[Webhook]:
    unread_rolls = Q(rolls=True, read_to__lt=F("campaign__head"))
    has_posts = Exists(WebhookPost.objects.filter(webhook=OuterRef("pk")))
    return Webhook.objects.filter(unread_rolls | has_posts, dead=False, campaign__deleted_at=None)


def deliver(webhook: Webhook) -> None:
    if not (posts := outbox.next_message(webhook.pk)):
        webhook.release()
        return
    outcome = send(webhook.url, "\n".join(post.text for post in posts))
    _settle(webhook, posts, outcome)
    if webhook.dead:
        _tell_the_gms(webhook)


WEBHOOKS = Queue("webhooks", _with_news, deliver, lease=timedelta(minutes=2), sweep_every=timedelta(seconds=3))


@transaction.atomic
def _settle(webhook: Webhook, posts: list[WebhookPost], outcome: Outcome) -> None:
    if not outbox.locked(pk=webhook.pk, claim=webhook.claim):  # A GM has removed or replaced it meanwhile.
        return
    asked, problem, now = timedelta(seconds=outcome.pause), outcome.problem, timezone.now()
    if outcome.may_pass:
        pauses = [max(asked, timedelta(seconds=seconds)) for seconds in SECONDS_BEFORE_RETRIES]
        if webhook.retry(pauses, problem=problem, tried_at=now):
            return
        problem = f"{problem} After {webhook.failures + 1} tries, it was given up."
    # After giving up, drop the later posts too: they are stale, and each would take as long to fail.
    over = (
        webhook.posts.all() if outcome.dead or outcome.may_pass else webhook.posts.filter(pk__in=[p.pk for p in posts])
    )
    over.delete()
    webhook.release(max(asked, BETWEEN_MESSAGES), failures=0, dead=outcome.dead, problem=problem, tried_at=now)


def _tell_the_gms(webhook: Webhook) -> None:
    if gm := Member.objects.current().filter(campaign=webhook.campaign_id, role=Role.GM).first():
        text = f"The webhook at {webhook.host} no longer exists, so it is switched off. Set a new one in the settings."
        with writing(gm, even_archived=True) as journal:
            journal.record(WebhookDied(text=text, icon="bell-off"), Audience.SECRET).author = None
