"""The worker and beat of an embedded site, which are threads of its server. The fault drills try Celery's own."""

import signal

import pytest
from django.conf import settings
from django.contrib.auth.models import Group
from django.utils import timezone

from campaigns.models import User
from foundation.models import Job
from tests.foundation.jobs.kinds import Stubborn
from tests.support.cast import fresh
from tests.support.servers import Server, has_ended, shared_environment, wait_until


@pytest.mark.skipif(bool(settings.REDIS_URL), reason="With Redis, the worker is a process of its own")
def test_a_job_whose_message_was_lost_and_whose_worker_was_killed_is_done_once(transactional_db):
    job = Job.objects.create(kind=Stubborn.name, owner=User.objects.create_user("zoe"))
    with Server(shared_environment(DJANGO_SETTINGS_MODULE="tests.foundation.jobs.settings")) as server:
        wait_until(lambda: fresh(job).percent == 50)
        server.stop(signal.SIGKILL)
        wait_until(lambda: has_ended(fresh(job).notes["pid"]))
        assert (fresh(job).state, Group.objects.get().name) == ("running", "attempt 1")

        Job.objects.update(due_at=timezone.now())
        server.start()
        wait_until(lambda: fresh(job).finished_at)
    assert (fresh(job).state, Group.objects.get().name) == ("done", "attempt 2")
