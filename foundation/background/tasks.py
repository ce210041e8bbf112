"""Short Celery tasks, run on demand or periodically. Use a job for anything that may take over a few seconds."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from celery import current_app, shared_task
from django.db import transaction
from kombu.exceptions import OperationalError

from foundation.registry import Registry, dotted_name

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Task:
    function: Callable[..., None]
    # If set, it runs at start-up and at this interval. Runs may be missed or overlap, so check what is due.
    every: timedelta | None = None


class Tasks(Registry[Task]):
    def add(self, *things: Task) -> None:
        super().add(*things)
        for task in things:
            shared_task(name=dotted_name(task.function))(task.function)


TASKS = Tasks("task", lambda task: dotted_name(task.function))


def send_soon(function: Callable[..., None], *arguments: object) -> None:
    """Queues a task once the transaction commits. With Redis down it is lost, so a row must say what is still to do."""
    task = current_app.tasks[dotted_name(function)]

    def send() -> None:
        try:
            task.apply_async(arguments, retry=False)
        except OperationalError as error:
            logger.warning("Could not queue %s: %s", task.name, error)

    transaction.on_commit(send)
