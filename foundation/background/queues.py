"""Hands queued rows to Celery's workers. The database decides what is due; a message is only a hint."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from django.utils import timezone

from foundation.background.models import Queued
from foundation.background.tasks import send_soon
from foundation.registry import Registry

R = TypeVar("R", bound=Queued)
MOST_OFFERED = 100


@dataclass
class Queue(Generic[R]):
    name: str
    waiting: Callable[[], QuerySet[R]]  # the rows with work to do
    work: Callable[[R], None]  # given a row that it holds, which it must finish, release or retry
    lease: timedelta
    sweep_every: timedelta

    def due(self) -> QuerySet[R]:
        return self.waiting().filter(due_at__lte=timezone.now())

    def take(self, pk: int) -> R | None:
        row = self.due().filter(pk=pk).first()
        return row if row and row.take(self.lease) else None

    def offer(self, row: R) -> None:
        send_soon(work_on, self.name, row.pk)


QUEUES: Registry[Queue[Any]] = Registry("queue")


def work_on(name: str, pk: int) -> None:
    if row := QUEUES[name].take(pk):
        QUEUES[name].work(row)


def sweep(name: str) -> None:
    """Finds the rows whose pause is over, whose worker has died, or whose message was lost."""
    for pk in QUEUES[name].due().order_by("pk").values_list("pk", flat=True)[:MOST_OFFERED]:
        send_soon(work_on, name, pk)
