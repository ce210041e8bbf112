"""Jobs done in the test's own process and transaction."""

from foundation.jobs.actions import JOBS
from foundation.jobs.attempts import perform, take_slot
from foundation.jobs.models import Job, State
from foundation.jobs.types import attempt_at


def claim(uid):
    """The job as a worker holds it when it starts the job's process, if it may start."""
    job = JOBS.take(Job.objects.get(uid=uid).pk)
    return job if job and take_slot(job) else None


def run_jobs():
    """Does every waiting job, and returns the last as it ended."""
    done = None
    while job := Job.objects.filter(state=State.WAITING).order_by("pk").first():
        perform(attempt_at(claim(job.uid)))
        done = Job.objects.get(pk=job.pk)
    return done
