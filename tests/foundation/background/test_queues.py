"""The claim, lease and retry that jobs, mail and webhooks share."""

from datetime import timedelta

import pytest
from django.utils import timezone

from foundation.mail.outbox import MAIL
from foundation.models import OutgoingMail
from tests.support.cast import fresh

MINUTE = timedelta(minutes=1)


@pytest.fixture
def row(db):
    return OutgoingMail.objects.create(to=["zoe@example.org"])


def test_of_two_workers_who_read_a_row_together_one_takes_it(row):
    first, second = fresh(row), fresh(row)
    assert (first.take(MINUTE), second.take(MINUTE), MAIL.take(row.pk)) == (True, False, None)
    first.release()
    assert not second.take(MINUTE)


def test_when_a_lease_runs_out_the_row_is_taken_again_and_its_first_holder_is_shut_out(row):
    silent = MAIL.take(row.pk)
    OutgoingMail.objects.update(due_at=timezone.now())
    successor = MAIL.take(row.pk)
    silent.release(subject="Too late")
    assert (fresh(row).claim, fresh(row).subject, MAIL.due().exists()) == (successor.claim, "", False)


def test_a_row_is_retried_once_for_each_pause(row):
    pauses, waits = [MINUTE, 2 * MINUTE], []
    while row.retry(pauses):
        waits.append(round((fresh(row).due_at - timezone.now()) / MINUTE))
    assert (waits, fresh(row).failures) == ([1, 2], 2)
