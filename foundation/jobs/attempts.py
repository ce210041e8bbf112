"""One attempt at a job: given a slot, performed, and tidied away if it does not succeed."""

import logging
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from foundation.jobs.models import LEASE, Job, State
from foundation.jobs.types import JobType, Superseded, attempt_at
from foundation.outages import NO_DATABASE, outage_behind
from rules.refusal import Refusal

logger = logging.getLogger(__name__)

PAUSES = [timedelta()] * 2  # An interrupted job is tried again at once, three times in all.
INTERRUPTED = "It was interrupted each time that it was tried, perhaps by restarts or for lack of memory."
BROKEN = "Something went wrong on the server. Its log has the details, for the site's administrator."


def take_slot(job: Job) -> bool:
    """Returns False if all are taken. The number of slots is limited so that workers stay free for mail."""
    for slot in range(settings.JOBS_AT_ONCE):
        with suppress(IntegrityError), transaction.atomic():
            return job.hold_for(LEASE, state=State.RUNNING, slot=slot)
    return False


def perform(attempt: JobType) -> None:
    try:
        if not attempt.allowed():
            raise Refusal("You no longer have the right to do this.")
        attempt.run()
        attempt.finish()
        logger.info("Job %s (%s) is done.", attempt.job.uid, attempt.name)
    except Superseded:
        logger.warning("Job %s was taken from this process.", attempt.job.uid)
    except Refusal as refusal:
        wind_up(attempt.job, refusal.message)
    except Exception as error:
        logger.exception("Job %s (%s) failed.", attempt.job.uid, attempt.name)
        outage = outage_behind(error)
        if outage is not NO_DATABASE:  # A database outage counts as an interruption, and is retried.
            wind_up(attempt.job, str(outage or BROKEN))


def wind_up(job: Job, error: str = INTERRUPTED, *, retry: bool = False) -> None:
    """Ends an attempt that did not succeed. A job that has ended, or that another has taken, is left alone."""
    latest = job.held().filter(state=State.RUNNING).first()  # Its process may have added to its notes.
    if latest is None or not latest.hold_for(LEASE):
        return
    attempt = attempt_at(latest)
    latest.result_path.unlink(missing_ok=True)
    try:
        attempt.clean_up()
    except Exception:
        logger.exception("Could not clean up after job %s (%s).", job.uid, job.kind)
        retry = False
    if retry and latest.retry(PAUSES, state=State.WAITING, slot=None, percent=0, step="", notes={}):
        return
    with transaction.atomic():
        latest.hold_for(
            timedelta(), state=State.FAILED, slot=None, error=error.replace("\0", ""), finished_at=timezone.now()
        )
        attempt.failed()
    latest.input_path.unlink(missing_ok=True)
