"""Starting jobs, handing them to workers, and finding those that were dropped."""

import shutil
from datetime import UTC, datetime, timedelta
from typing import Any

from celery import shared_task
from django.conf import settings
from django.core.files import File
from django.core.files.move import file_move_safe
from django.db import transaction
from django.utils import timezone

from campaigns.accounts.models import User
from campaigns.jobs.attempts import LONGEST_SILENCE, abandon, claim
from campaigns.jobs.kinds import Kind
from campaigns.jobs.models import KEPT_FOR, Job, State, jobs_folder
from campaigns.jobs.processes import supervise
from campaigns.jobs.tasks import periodic, send_soon
from campaigns.members.models import Member
from campaigns.uploads.flushing import flush
from rules.refusal import Refusal

MOST_UNFINISHED = 5


def start(
    kind: type[Kind], owner: Member | User | None, *, key: str = "", upload: "File[Any] | None" = None, **arguments: Any
) -> Job:
    """The owner is a member for work in a campaign, and nobody for the site's own. A key starts one job."""
    job = Job(kind=kind.name, key=key[:64].replace("\0", ""), arguments=arguments)
    if isinstance(owner, Member):
        job.owner_id, job.member, job.role = owner.user_id, owner, owner.role
    else:
        job.owner = owner
    if upload is not None:
        _keep_input(job, upload)
    try:
        return _enter(job)
    finally:
        if not job.pk:
            shutil.rmtree(job.folder, ignore_errors=True)


def _keep_input(job: Job, upload: "File[Any]") -> None:
    job.input_name = (upload.name or "")[:255]
    job.folder.mkdir(parents=True)
    if hasattr(upload, "temporary_file_path"):
        file_move_safe(upload.temporary_file_path(), str(job.input_path))
    else:
        with job.input_path.open("wb") as kept:
            kept.writelines(upload.chunks())
    flush(job.input_path)


@transaction.atomic
def _enter(job: Job) -> Job:
    if job.owner_id:
        User.objects.lock(job.owner_id)
    theirs = Job.objects.filter(owner=job.owner_id)
    if job.key and (first := theirs.filter(kind=job.kind, key=job.key).first()):
        return first
    if theirs.filter(finished_at=None).count() >= MOST_UNFINISHED:
        raise Refusal(f"You have {MOST_UNFINISHED} jobs under way. Try again when one has finished.")
    job.save()
    send_soon(run, job.uid)
    return job


@shared_task
def run(uid: str) -> None:
    if job := claim(uid):
        supervise(job)
        _offer_waiting()


def _offer_waiting() -> None:
    for job in Job.objects.filter(state=State.WAITING).order_by("pk")[: settings.JOBS_AT_ONCE]:
        send_soon(run, job.uid)


@periodic(timedelta(seconds=20))
def recover() -> None:
    """Finds the jobs whose worker died, and those whose message was lost."""
    for job in Job.objects.filter(state=State.RUNNING, heard_at__lt=timezone.now() - LONGEST_SILENCE):
        abandon(job, retry=True)
    _offer_waiting()


@periodic(timedelta(hours=1))
def expire() -> None:
    oldest = timezone.now() - KEPT_FOR
    Job.objects.filter(finished_at__lt=oldest).delete()
    kept = set(Job.objects.values_list("uid", flat=True))
    for folder in jobs_folder().glob("*"):
        # A new job's input is written before its row.
        if folder.name not in kept and datetime.fromtimestamp(folder.stat().st_mtime, UTC) < oldest:
            shutil.rmtree(folder, ignore_errors=True)
