"""Who is online, kept in the database so that every process agrees."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from campaigns.core.cache import locked, restamp
from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from campaigns.log import wakeups
from campaigns.log.topics import Topic
from campaigns.stream.models import Presence

LEASE = timedelta(seconds=50)


def _present() -> QuerySet[Presence]:
    return Presence.objects.filter(until__gt=timezone.now())


def is_online() -> Exists:
    """For filtering or annotating members."""
    return Exists(_present().filter(member=OuterRef("pk")))


def online_among(members: Collection[Member]) -> set[int]:
    present = _present().filter(member_id__in=[each.pk for each in members])
    return set(present.values_list("member_id", flat=True))


def note(process: str, came: Collection[int], went: Collection[int]) -> set[int]:
    """Records members' comings and goings, and returns their campaigns."""
    moved = Member.objects.filter(pk__in=[*came, *went]).values_list("pk", "campaign", "campaign__live_session")
    Attendance = GameSession.attendees.through  # noqa: N806
    with transaction.atomic():
        rows = list(moved)
        arrivals = [(member, session) for member, _, session in rows if member in came]
        Presence.objects.filter(process=process, member__in=went).delete()
        Presence.objects.bulk_create(
            [Presence(member_id=member, process=process, until=timezone.now() + LEASE) for member, _ in arrivals],
            ignore_conflicts=True,
        )
        Attendance.objects.bulk_create(
            [Attendance(gamesession_id=session, member_id=member) for member, session in arrivals if session],
            ignore_conflicts=True,
        )
    return {campaign for _, campaign, _ in rows}


def renew(process: str) -> set[int]:
    """Extends this process's leases and clears those of dead ones, returning the campaigns that lost someone."""
    Presence.objects.filter(process=process).update(until=timezone.now() + LEASE)
    lapsed = Presence.objects.filter(until__lt=timezone.now() - LEASE)
    campaigns = set(lapsed.values_list("member__campaign", flat=True))
    if campaigns:
        lapsed.delete()
    return campaigns


def announce(pk: int) -> None:
    """For a campaign in which someone has come or gone."""
    with locked(pk) as campaign:
        if campaign:
            restamp(campaign, Presence._meta.db_table)
    wakeups.rows_changed(pk)
    wakeups.send(wakeups.Wakeup(campaign=pk, topic=Topic.ONLINE))
