"""A deleted campaign is hidden whole. Its GMs can bring it back until it is purged."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member, Role
from campaigns.core.users import User, fold
from campaigns.log.events import AccessChanged, Notice
from campaigns.log.journal import writing, writing_as_gm
from campaigns.log.models import Event
from campaigns.members.models import Invitation
from campaigns.sessions.actions import close_live_session
from foundation.background.tasks import send_soon
from foundation.db import bulk
from foundation.db.restorable import purge_line
from foundation.jobs.actions import start
from foundation.jobs.models import Job
from foundation.jobs.types import JobType
from foundation.registry import Hook
from rules.refusal import Refusal

EVENTS_A_BATCH = 500
# Runs with each batch of events about to be deleted, so that their dependent rows go in short transactions too.
EVENTS_PURGING: Hook[[Campaign, Sequence[int]]] = Hook()


def delete(gm: Member, typed_name: str) -> None:
    with writing_as_gm(gm, even_archived=True) as journal:
        campaign = journal.campaign
        if fold(typed_name) != fold(campaign.name):
            raise Refusal(f"That is not its name. Type “{campaign.name}” to delete it.", field="confirmation")
        if campaign.live_session_id:
            close_live_session(journal)
        campaign.deleted_at = timezone.now()
        campaign.save(update_fields=["deleted_at"])
        Invitation.objects.open().filter(campaign=campaign).update(revoked_at=campaign.deleted_at)
        journal.record(AccessChanged())


def restorable_by(user: User) -> QuerySet[Member]:
    """Their seats as a GM of deleted campaigns."""
    seats = Member.objects.filter(user=user, role=Role.GM, left_at=None, campaign__deleted_at__gt=purge_line())
    return seats.select_related("campaign").order_by("-campaign__deleted_at")


@transaction.atomic
def restore(user: User, slug: str) -> Campaign:
    gm = get_object_or_404(restorable_by(user).select_for_update(), campaign__slug=slug)
    Campaign.with_deleted.filter(pk=gm.campaign_id).update(deleted_at=None)
    with writing(gm, even_archived=True) as journal:
        journal.record(Notice(text=f"{gm.name} restores the campaign, which had been deleted.", icon="undo"))
    return journal.campaign


@transaction.atomic
def destroy(user: User, slug: str) -> Campaign:
    """Purges a deleted campaign now, without waiting for the time to restore it to run out."""
    campaign = get_object_or_404(restorable_by(user).select_for_update(), campaign__slug=slug).campaign
    campaign.deleted_at = purge_line()
    campaign.save(update_fields=["deleted_at"])
    send_soon(purge_campaigns)
    return campaign


def _overdue() -> QuerySet[Campaign]:
    return Campaign.with_deleted.filter(deleted_at__lte=purge_line())


def purge_campaigns() -> None:
    if _overdue().exists() and not Job.objects.filter(kind=PurgeCampaigns.name, finished_at=None).exists():
        start(PurgeCampaigns, None)


class PurgeCampaigns(JobType):
    name = "purge-campaigns"
    title = "Destroying deleted campaigns"

    def allowed(self) -> bool:
        return True

    def run(self) -> None:
        while campaign := _overdue().first():
            purge(campaign)


def purge(campaign: Campaign) -> None:
    _purge_log(campaign)
    shutil.rmtree(Path(settings.MEDIA_ROOT) / campaign.slug, ignore_errors=True)
    campaign.delete()


def _purge_log(campaign: Campaign) -> None:
    events = Event.objects.filter(campaign=campaign)
    while batch := list(events.values_list("pk", flat=True)[:EVENTS_A_BATCH]):
        with bulk.giving_way():
            EVENTS_PURGING.run(campaign, batch)
            Event.objects.filter(pk__in=batch).only("pk").delete()
