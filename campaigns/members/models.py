from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.core.campaigns import CampaignRow
from campaigns.core.members import Role
from foundation.ids import random_id


def invitation_token() -> str:
    return random_id(24)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> Self:
        return self.filter(revoked_at=None, expires_at__gt=timezone.now())


class Invitation(CampaignRow):
    """A link that seats whoever opens it."""

    token = models.CharField(max_length=24, unique=True, default=invitation_token)
    role = models.CharField(max_length=10, choices=Role)
    created_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True)

    objects = InvitationQuerySet.as_manager()

    class Meta(CampaignRow.Meta):
        ordering = ["-created_at"]

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])

    @property
    def role_noun(self) -> str:
        return Role(self.role).noun
