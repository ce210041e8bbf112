from django.db import models

from foundation.background.models import Queued


class OutgoingMail(Queued):
    """It may hold a reset link, so it is deleted once sent."""

    to = models.JSONField()
    subject = models.TextField()
    body = models.TextField()
