"""Short work for a Celery worker, now or by the clock. Whatever may take more than seconds is a job."""

import logging
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any

from celery import Task, shared_task
from django.db import transaction
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)

SCHEDULE: dict[str, dict[str, Any]] = {}
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


def periodic(every: timedelta) -> Callable[[Callable[[], None]], "Task[[], None]"]:
    """Runs at each start and then at this interval. Runs may be missed or overlap: find what is due in the database."""

    def schedule(function: Callable[[], None]) -> "Task[[], None]":
        name = f"{function.__module__}.{function.__name__}"
        # Runs that pile up while no worker listens are dropped.
        options = {"expires": every.total_seconds()}
        SCHEDULE[name] = {"task": name, "schedule": every, "last_run_at": LONG_AGO, "options": options}
        return shared_task(name=name)(function)

    return schedule


def send_soon(task: "Task[Any, Any]", *arguments: object) -> None:
    """Queues a task once the transaction commits. With Redis down it is lost, so a row must say what is still to do."""

    def send() -> None:
        try:
            task.apply_async(arguments, retry=False)
        except OperationalError as error:
            logger.warning("Could not queue %s: %s", task.name, error)

    transaction.on_commit(send)
