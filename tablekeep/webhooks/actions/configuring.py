from django.db.models import QuerySet

from campaigns.access.guards import require_gm
from campaigns.core.members import Member
from campaigns.log.journal import writing_as_gm
from rules.refusal import Refusal
from tablekeep.webhooks import wording
from tablekeep.webhooks.actions import outbox
from tablekeep.webhooks.actions.delivery import WEBHOOKS
from tablekeep.webhooks.addresses import destination_of
from tablekeep.webhooks.models import Webhook


def webhook_of(gm: Member) -> QuerySet[Webhook]:
    require_gm(gm)
    return Webhook.objects.filter(campaign=gm.campaign_id)


def set_webhook(gm: Member, url: str, *, rolls: bool, recaps: bool, reminders: bool) -> None:
    """Without an address, the present one stays. Nothing from before now is posted."""
    current, choices = webhook_of(gm), {"rolls": rolls, "recaps": recaps, "reminders": reminders}
    if url:
        destination_of(url)  # Looking a name up can be slow, so it is done before the lock.
    with writing_as_gm(gm) as journal:
        head = journal.campaign.head
        if url:
            current.delete()
            Webhook.objects.create(campaign=journal.campaign, url=url, read_to=head, **choices)
            return
        current.filter(rolls=False).update(read_to=head)
        if not current.update(**choices):
            raise Refusal("Paste the webhook’s address.", field="url")


def remove_webhook(gm: Member) -> None:
    with writing_as_gm(gm, even_archived=True):
        webhook_of(gm).delete()


def send_test(gm: Member) -> None:
    with writing_as_gm(gm) as journal:
        if not (webhook := outbox.locked(campaign=journal.campaign)):
            raise Refusal("Set a webhook’s address first.")
        text = wording.of_test(journal.campaign)
        if not webhook.posts.filter(text=text).exists():
            outbox.enqueue(webhook, [text])
        WEBHOOKS.offer(webhook)
