"""Mail waits in the database for a worker, so that no page waits for a mail server and no restart loses a message."""

import logging
from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend

from foundation.background.queues import Queue
from foundation.mail.models import OutgoingMail

logger = logging.getLogger(__name__)
PAUSES = [timedelta(seconds=10) * 2**failures for failures in range(11)]


class OutboxBackend(BaseEmailBackend):
    """Carries plain text only."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages if settings.SENDS_MAIL else ():
            MAIL.offer(OutgoingMail.objects.create(to=message.to, subject=str(message.subject), body=str(message.body)))
        return len(email_messages)


def deliver(mail: OutgoingMail) -> None:
    try:
        server = get_connection(settings.DELIVERY_BACKEND)
        EmailMessage(mail.subject, mail.body, to=mail.to, connection=server).send()
    except (OSError, ValueError) as error:  # smtplib raises the first, and a malformed address the second.
        if mail.retry(PAUSES):
            logger.warning("Mail could not be sent, and will be tried again: %s", error)
            return
        logger.error("Mail could not be sent, and has been given up: %s", error)
    mail.delete()


MAIL = Queue("mail", OutgoingMail.objects.all, deliver, lease=timedelta(minutes=5), sweep_every=timedelta(seconds=10))
