"""What Celery's beat sends, and how often."""

from datetime import UTC, datetime, timedelta
from typing import Any

from celery import beat

from foundation.background.queues import QUEUES, sweep
from foundation.background.tasks import TASKS
from foundation.registry import dotted_name

LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


def beat_schedule() -> dict[str, dict[str, Any]]:
    periodic = {name: _entry(name, task.every) for name, task in TASKS.items() if task.every}
    return periodic | {name: _entry(dotted_name(sweep), queue.sweep_every, name) for name, queue in QUEUES.items()}


def _entry(task: str, every: timedelta, *arguments: str) -> dict[str, Any]:
    options = {"expires": every.total_seconds()}  # Runs that pile up while no worker listens are dropped.
    return {"task": task, "args": arguments, "schedule": every, "last_run_at": LONG_AGO, "options": options}


class Scheduler(beat.Scheduler):
    """It keeps no file, since what is due is found in the database. It starts once every app is ready."""

    def setup_schedule(self) -> None:
        self.update_from_dict(beat_schedule())
