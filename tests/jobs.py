"""Jobs done in the test's own process and transaction."""

from foundation.jobs.attempts import claim, perform
from foundation.jobs.models import Job, State
from foundation.jobs.types import attempt_at


def run_jobs():
    """Does every waiting job, and returns the last as it ended."""
    done = None
    while job := Job.objects.filter(state=State.WAITING).order_by("pk").first():
        perform(attempt_at(claim(job.uid)))
        done = Job.objects.get(pk=job.pk)
    return done
