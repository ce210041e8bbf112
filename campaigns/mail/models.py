from django.db import models
from django.utils import timezone


class Letter(models.Model):
    """Mail that has yet to leave. It may hold a reset link, so it is deleted once sent."""

    to = models.JSONField()
    subject = models.TextField()
    body = models.TextField()
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now)
