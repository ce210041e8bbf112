"""Mail waits in the database for a worker, so that no page waits for a mail server and no restart loses a letter."""

import logging
from collections.abc import Sequence
from datetime import timedelta

from celery import shared_task
from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import F, QuerySet
from django.utils import timezone

from campaigns.jobs.tasks import periodic, send_soon
from campaigns.mail.models import Letter

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 12
FIRST_PAUSE = timedelta(seconds=10)  # It doubles with each failure.
LONGEST_ATTEMPT = timedelta(minutes=5)
MOST_OFFERED = 100


class OutboxBackend(BaseEmailBackend):
    """Carries plain text only."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages if settings.SENDS_MAIL else ():
            letter = Letter.objects.create(to=message.to, subject=str(message.subject), body=str(message.body))
            send_soon(deliver, letter.pk)
        return len(email_messages)


def _due() -> QuerySet[Letter]:
    return Letter.objects.filter(due_at__lte=timezone.now())


@periodic(timedelta(seconds=10))
def offer_waiting() -> None:
    for pk in _due().order_by("due_at").values_list("pk", flat=True)[:MOST_OFFERED]:
        send_soon(deliver, pk)


@shared_task
def deliver(pk: int) -> None:
    # Putting it off keeps other workers away, and brings it back if this one dies.
    if not _due().filter(pk=pk).update(attempts=F("attempts") + 1, due_at=timezone.now() + LONGEST_ATTEMPT):
        return
    letter = Letter.objects.get(pk=pk)
    try:
        server = get_connection(settings.DELIVERY_BACKEND)
        EmailMessage(letter.subject, letter.body, to=letter.to, connection=server).send()
    except (OSError, ValueError) as error:  # smtplib raises the first, and a malformed address the second.
        _put_off(letter, error)
    else:
        letter.delete()


def _put_off(letter: Letter, error: Exception) -> None:
    if letter.attempts < MOST_ATTEMPTS:
        logger.warning("Mail could not be sent, and will be tried again: %s", error)
        letter.due_at = timezone.now() + FIRST_PAUSE * 2 ** (letter.attempts - 1)
        letter.save(update_fields=["due_at"])
    else:
        logger.error("Mail could not be sent, and has been given up: %s", error)
        letter.delete()
