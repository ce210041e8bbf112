"""One attempt at a job: claimed, performed, and tidied away if it does not succeed."""

import logging
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from campaigns.ids import random_id
from campaigns.jobs.kinds import Kind, Superseded, kind_of
from campaigns.jobs.models import Job, State
from campaigns.outages import NO_DATABASE, outage_behind
from rules.refusal import Refusal

logger = logging.getLogger(__name__)

LONGEST_SILENCE = timedelta(seconds=90)
INTERRUPTED = "It was interrupted each time that it was tried, perhaps by restarts or for lack of memory."
BROKEN = "Something went wrong on the server. Its log has the details, for the site's administrator."


def claim(uid: str) -> Job | None:
    """Nothing, if another worker has it or every slot is taken. The slots leave workers free for mail."""
    waiting, token = Job.objects.filter(uid=uid, state=State.WAITING), random_id()
    for slot in range(settings.JOBS_AT_ONCE):
        with suppress(IntegrityError), transaction.atomic():
            waiting.update(
                state=State.RUNNING, slot=slot, claim=token, attempts=F("attempts") + 1, heard_at=timezone.now()
            )
            return Job.objects.filter(uid=uid, claim=token).first()
    return None


def still_running(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, claim=job.claim, state=State.RUNNING)


def perform(kind: Kind) -> None:
    try:
        if not kind.allowed():
            raise Refusal("You no longer have the right to do this.")
        kind.run()
        kind.finish()
        logger.info("Job %s (%s) is done.", kind.job.uid, kind.name)
    except Superseded:
        logger.warning("Job %s was taken from this process.", kind.job.uid)
    except Refusal as refusal:
        _wind_up(kind.job, refusal.message, retry=False)
    except Exception as error:
        logger.exception("Job %s (%s) failed.", kind.job.uid, kind.name)
        outage = outage_behind(error)
        if outage is not NO_DATABASE:  # Without one, the job counts as interrupted, and is tried again.
            _wind_up(kind.job, str(outage or BROKEN), retry=False)


def abandon(job: Job, error: str = INTERRUPTED, *, retry: bool = False) -> None:
    """Ends an attempt from outside. Taking the claim first shuts out its process, and a second sweep."""
    token = random_id()
    if still_running(job).update(claim=token, heard_at=timezone.now()):
        _wind_up(Job.objects.get(pk=job.pk), error, retry=retry)


def _wind_up(job: Job, error: str, *, retry: bool) -> None:
    if not still_running(job).exists():
        return
    kind = kind_of(job)
    job.result_path.unlink(missing_ok=True)
    try:
        kind.clean_up()
    except Exception:
        logger.exception("Could not clean up after job %s (%s).", job.uid, job.kind)
        retry = False
    if retry and job.attempts < kind.attempts:
        still_running(job).update(state=State.WAITING, slot=None, percent=0, step="", notes={})
        return
    job.error = error.replace("\0", "")
    with transaction.atomic():
        still_running(job).update(state=State.FAILED, slot=None, error=job.error, finished_at=timezone.now())
        kind.failed()
    job.input_path.unlink(missing_ok=True)
