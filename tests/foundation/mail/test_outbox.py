from datetime import timedelta

import pytest
from django.core.mail import send_mail
from django.db import transaction
from django.utils import timezone

from foundation.background import queues
from foundation.mail import outbox
from foundation.models import OutgoingMail
from tests.support.mailboxes import Mailbox


@pytest.fixture
def mailbox(db, settings):
    """Nothing reaches a worker until `sweep`, as when Redis is down."""
    with Mailbox() as server:
        settings.SENDS_MAIL, settings.EMAIL_HOST, settings.EMAIL_PORT = True, "127.0.0.1", server.port
        settings.EMAIL_BACKEND = "foundation.mail.outbox.OutboxBackend"
        settings.DELIVERY_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        yield server


def write():
    send_mail("Für Zoë", "hush-hush", None, ["zoe@example.org"])


def sweep():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(queues, "send_soon", lambda task, *row: [task(*row), task(*row)])
        queues.sweep("mail")


def test_a_letter_whose_message_was_lost_is_found_sent_once_and_forgotten(mailbox):
    write()
    sweep()
    [message] = mailbox.to("zoe@example.org")
    assert (message["Subject"], message.get_content().strip()) == ("Für Zoë", "hush-hush")
    assert not OutgoingMail.objects.exists()


def test_a_refused_letter_is_tried_again_after_a_pause_and_its_text_is_not_logged(mailbox, caplog):
    mailbox.refusals.append("451 Try again")
    write()
    sweep()
    assert mailbox.received == []
    assert OutgoingMail.objects.get().due_at < timezone.now() + timedelta(seconds=11)
    OutgoingMail.objects.update(due_at=timezone.now())
    sweep()
    assert len(mailbox.received) == 1
    assert "Try again" in caplog.text
    assert "hush-hush" not in caplog.text


def test_a_letter_is_given_up_at_last(mailbox, caplog):
    mailbox.refusals.append("550 No such person")
    write()
    OutgoingMail.objects.update(failures=len(outbox.PAUSES))
    sweep()
    assert (OutgoingMail.objects.count(), "given up" in caplog.text) == (0, True)


def test_a_change_that_is_rolled_back_sends_nothing(mailbox):
    with transaction.atomic():
        write()
        transaction.set_rollback(True)
    sweep()
    assert mailbox.received == []
