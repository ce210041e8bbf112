from collections.abc import Sequence
from datetime import timedelta
from typing import Any, Self

from django.db import models
from django.utils import timezone

from foundation.ids import random_id


class Queued(models.Model):
    """A row of work that must not be lost. One worker at a time holds it, on a lease that expires if it dies."""

    due_at = models.DateTimeField(default=timezone.now)  # the end of a pause, or of a lease
    claim = models.CharField(max_length=12, blank=True)  # a random id, new for each holder
    failures = models.PositiveSmallIntegerField(default=0)  # in a row

    class Meta:
        abstract = True

    def held(self) -> models.QuerySet[Self]:
        """The row, unless someone else has taken it since it was read."""
        return type(self)._default_manager.filter(pk=self.pk, claim=self.claim)

    def take(self, lease: timedelta) -> bool:
        """Claims the row. Only one of several racing workers succeeds, and the previous holder can no longer write."""
        return self.hold_for(lease, claim=random_id())

    def hold_for(self, wait: timedelta, **fields: Any) -> bool:
        fields["due_at"] = timezone.now() + wait
        if not self.held().update(**fields):
            return False
        vars(self).update(fields)
        return True

    def release(self, pause: timedelta = timedelta(), **fields: Any) -> None:
        # A new claim and not an empty one, so that a worker who read the row before it was taken cannot take it now.
        self.hold_for(pause, claim=random_id(), **fields)

    def retry(self, pauses: Sequence[timedelta], **fields: Any) -> bool:
        """Counts a failure and releases the row for a later try. Returns False once the pauses are used up."""
        if self.failures >= len(pauses):
            return False
        self.release(pauses[self.failures], failures=self.failures + 1, **fields)
        return True
