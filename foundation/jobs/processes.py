"""Each attempt has a process of its own, so that it slows no roll, can be stopped, and gives its memory back."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress

from django.db import Error, connection
from django.utils import timezone

from foundation.jobs.attempts import perform, wind_up
from foundation.jobs.models import LEASE, Job
from foundation.jobs.types import attempt_at

HEARTBEAT_SECONDS = 1

_children: set["subprocess.Popen[bytes]"] = set()


def supervise(job: Job) -> None:
    """The worker's side. It returns when the attempt is over, one way or another."""
    command = [sys.executable, "-P", "-m", "foundation.jobs", job.uid, job.claim]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    connection.close()
    # In a group of its own, Ctrl+C reaches it only through the worker. In a session, Linux might ignore its niceness.
    with subprocess.Popen(command, stdin=subprocess.PIPE, env=environment, process_group=0) as child:
        _children.add(child)
        try:
            child.wait(attempt_at(job).time_limit.total_seconds())
        except subprocess.TimeoutExpired:
            child.kill()
            child.wait()
            wind_up(job, "It took too long, and was stopped.")
        finally:
            _children.discard(child)
    wind_up(job, retry=True)  # This does nothing to a job that has ended.


def interrupt_all() -> None:
    for child in list(_children):
        child.kill()


def work(uid: str, claim: str) -> None:
    """The child's side."""
    job = Job.objects.get(uid=uid, claim=claim)
    threading.Thread(target=_end_with_the_worker, daemon=True).start()
    threading.Thread(target=_beat, args=[job], daemon=True).start()
    perform(attempt_at(job))
    os._exit(0)  # An orderly exit would pull the database from under the heartbeat.


def _end_with_the_worker() -> None:
    os.read(sys.stdin.fileno(), 1)  # The worker writes nothing, so this returns when it is gone.
    os._exit(1)


def _beat(job: Job) -> None:
    """One that cannot be heard ends itself before its job is given away. So does one that wakes to find it gone."""
    heard = time.monotonic()
    while time.monotonic() - heard < LEASE.total_seconds() / 2:
        with suppress(Error):
            connection.close_if_unusable_or_obsolete()
            if not job.held().update(due_at=timezone.now() + LEASE, percent=job.percent, step=job.step):
                break
            heard = time.monotonic()
        time.sleep(HEARTBEAT_SECONDS)
    os._exit(1)
