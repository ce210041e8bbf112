"""Deleted things wait for a while, out of sight, before they are destroyed."""

from datetime import datetime, timedelta
from typing import TypeVar

from django.db import models
from django.utils import timezone

M = TypeVar("M", bound=models.Model)
RESTORABLE_FOR = timedelta(days=30)


def purge_line() -> datetime:
    """What was deleted before this can no longer be restored."""
    return timezone.now() - RESTORABLE_FOR


class Undeleted(models.Manager[M]):
    def get_queryset(self) -> models.QuerySet[M]:
        return super().get_queryset().filter(deleted_at=None)


class Restorable(models.Model):
    """A row that is soft-deleted. Subclasses hide such rows from `objects`, and keep them in `with_deleted`."""

    deleted_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True

    @property
    def restorable_until(self) -> datetime | None:
        return self.deleted_at and self.deleted_at + RESTORABLE_FOR
