"""The backups that a site makes by itself, and whether they are working."""

import logging
import sys
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.mail import send_mail
from django.core.management import CommandError
from django.db import connection, transaction
from django.urls import reverse
from django.utils import timezone

from campaigns.core.users import Site, User
from foundation.db.restorable import RESTORABLE_FOR
from foundation.jobs.actions import start
from foundation.jobs.models import Job
from foundation.jobs.types import JobType
from rules.refusal import Refusal
from tablekeep.backups import store
from tablekeep.backups.store import Occasion
from tablekeep.backups.writing import applied_migrations

logger = logging.getLogger(__name__)

OVERDUE = timedelta(days=2)
SAFETY_COPIES = 3


def folder_of(site: Site) -> Path:
    return Path(site.backup_folder) if site.backup_folder else store.default_folder()


def under_way() -> Job | None:
    return Job.objects.filter(kind=BackUp.name, finished_at=None).first()


def trouble(site: Site) -> str:
    """What an administrator should be warned of."""
    if site.backup_failed_at:
        return f"The last backup failed. {site.backup_error}"
    if site.backs_up_nightly and (since := site.backed_up_at or _founded()) and timezone.now() - since > OVERDUE:
        return "No backup has been made for more than two days. Check that the worker and beat are running."
    return ""


def _founded() -> datetime | None:
    return User.objects.order_by("pk").values_list("date_joined", flat=True).first()


class BackUp(JobType):
    name = "backup"
    title = "Backing up the site"
    time_limit = timedelta(hours=6)

    def allowed(self) -> bool:
        return self.job.owner is None or (self.job.owner.is_superuser and self.job.owner.is_active)

    @property
    def occasion(self) -> Occasion:
        return Occasion(self.job.arguments["occasion"])

    def run(self) -> None:
        chosen = Site.current()
        store.prune(store.add(folder_of(chosen), self.occasion, self.progress), self.occasion, chosen.backups_kept)
        store.expire(Occasion.RESTORE, SAFETY_COPIES, RESTORABLE_FOR)
        Site.record(backed_up_at=timezone.now(), backup_failed_at=None, backup_error="")

    def clean_up(self) -> None:
        store.sweep(folder_of(Site.current()), self.occasion)

    def failed(self) -> None:
        Site.record(backup_failed_at=timezone.now(), backup_error=self.job.error)
        logger.error("The backup failed. %s", self.job.error)
        if settings.SENDS_MAIL and self.occasion == Occasion.NIGHTLY:
            transaction.on_commit(partial(_tell_administrators, self.job.error), robust=True)

    def back_url(self) -> str:
        return reverse("backups")

    def next_url(self) -> str:
        return self.back_url()


def _tell_administrators(error: str) -> None:
    body = f"Last night's backup failed. {error}\n\nSee Backups, under Site settings.\n"
    for administrator in User.objects.administrators().exclude(email=""):
        send_mail("Tablekeep's backup failed", body, None, [administrator.email])


@transaction.atomic
def back_up_now(administrator: User) -> Job:
    Site.objects.select_for_update().get_or_create(id=1)
    return under_way() or start(BackUp, administrator, occasion=Occasion.MANUAL)


def back_up_nightly() -> None:
    """A site that was off at the hour catches up when it starts."""
    chosen, now = Site.current(), timezone.now()
    night = now.replace(hour=chosen.backup_hour, minute=0, second=0, microsecond=0)
    night -= timedelta(days=night > now)
    if chosen.backs_up_nightly and User.objects.filter(date_joined__lt=night).exists():
        with transaction.atomic():
            if Site.objects.exclude(backup_night__gte=night).update(backup_night=night):
                start(BackUp, None, occasion=Occasion.NIGHTLY)


def back_up_before_migrating(sender: Any, plan: list[Any], **_: Any) -> None:
    """Writes to the data folder, since the chosen folder is stored in a table that may be about to change."""
    if sender.label != "campaigns" or not plan or connection.vendor != "sqlite":
        return
    if any(app == "campaigns" for app, _ in applied_migrations()):
        try:
            path = store.add(store.default_folder(), Occasion.UPGRADE)
        except Refusal as refusal:
            raise CommandError(f"The site must be backed up before it is upgraded. {refusal.message}") from None
        store.prune(path, Occasion.UPGRADE, SAFETY_COPIES)
        sys.stderr.write(f"Backed up to {path} before upgrading.\n")
