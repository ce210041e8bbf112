from django.db import models

from campaigns.core.members import Member


class Presence(models.Model):
    """A member with a stream open on one web process. It lapses if that process dies."""

    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="presences")
    process = models.CharField(max_length=12)
    until = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["process", "member"], name="present_once_for_each_process")]
