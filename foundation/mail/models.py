from django.db import models

from foundation.background.models import Queued


class OutgoingMail(Queued):
    """Deleted once sent, since it may hold a reset link."""

    to = models.JSONField()
    subject = models.TextField()
    body = models.TextField()
