from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from foundation.background.models import Queued
from foundation.ids import IdField, random_id

KEPT_FOR = timedelta(days=1)
LEASE = timedelta(seconds=90)  # A running job renews it every second.
USUAL_WAIT = timedelta(minutes=1)


class State(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


def jobs_folder() -> Path:
    return Path(settings.DATA_DIR) / "jobs"


class Job(Queued):
    """Work that may take more than seconds, with an owner who can watch it."""

    uid = IdField(max_length=12, default=random_id, unique=True)
    kind = models.CharField(max_length=40)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    key = models.CharField(max_length=64, blank=True)
    arguments = models.JSONField(default=dict)
    input_name = models.CharField(max_length=255, blank=True)

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    slot = models.PositiveSmallIntegerField(null=True, unique=True)  # held while it runs
    percent = models.PositiveSmallIntegerField(default=0)
    step = models.CharField(max_length=200, blank=True)

    notes = models.JSONField(default=dict)
    result_name = models.CharField(max_length=255, blank=True)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.uid])

    @property
    def folder(self) -> Path:
        return jobs_folder() / self.uid

    @property
    def input_path(self) -> Path:
        return self.folder / "input"

    @property
    def result_path(self) -> Path:
        return self.folder / "result"

    @property
    def overdue(self) -> bool:
        return self.state == State.WAITING and timezone.now() - self.created_at > USUAL_WAIT

    @property
    def expires_at(self) -> datetime | None:
        return self.finished_at and self.finished_at + KEPT_FOR
