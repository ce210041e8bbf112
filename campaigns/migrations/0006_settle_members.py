"""Ends links that a removed member could use, tells namesakes apart, and takes deleted accounts out of the log."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef
from django.utils import timezone

from campaigns.members.names import tell_apart
from tablekeep.personal.forgetting import forget_those_deleted


def settle_members(apps: Any, schema_editor: Any) -> None:
    seats, now = apps.get_model("campaigns", "Member").objects, timezone.now()
    removed_since = seats.filter(campaign=OuterRef("campaign"), removed_at__gte=OuterRef("created_at"))
    still_open = apps.get_model("campaigns", "Invitation").objects.filter(revoked_at=None, expires_at__gt=now)
    still_open.filter(Exists(removed_since.exclude(left_at=None))).update(revoked_at=now)
    for campaign in set(seats.values_list("campaign", flat=True)):
        tell_apart(seats.filter(campaign=campaign, left_at=None).select_related("user").order_by("joined_at", "pk"))
    forget_those_deleted(apps)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_secrets_fail_closed"), ("characters", "0001_initial")]

    operations = [migrations.RunPython(settle_members, migrations.RunPython.noop)]
