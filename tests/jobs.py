"""Jobs done in the test's own process and transaction."""

from campaigns.jobs.attempts import claim, perform
from campaigns.jobs.kinds import kind_of
from campaigns.jobs.models import Job, State


def run_jobs():
    """Does every waiting job, and returns the last as it ended."""
    done = None
    while job := Job.objects.filter(state=State.WAITING).order_by("pk").first():
        perform(kind_of(claim(job.uid)))
        done = Job.objects.get(pk=job.pk)
    return done
