"""When a member last looked at the front page. This is not campaign content, so it bypasses the journal."""

from datetime import datetime, timedelta

from django.db.models import Case, QuerySet, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from campaigns.core.members import Member
from foundation.outages import unless_the_disk_is_full

# Loads that are closer together than this are one visit, so that a reload keeps what is new.
PAUSE = timedelta(hours=4)


def new_since(member: Member) -> datetime:
    since: datetime = _seat(member).values_list(_start_of_the_news(), flat=True).get()
    return since


def record_visit(member: Member) -> None:
    with unless_the_disk_is_full():
        _store(member, _start_of_the_news())


def mark_read(member: Member) -> None:
    _store(member, timezone.now())


def _start_of_the_news() -> Case:
    after_a_pause = When(visited_at__lt=timezone.now() - PAUSE, then="visited_at")
    return Case(after_a_pause, default=Coalesce("news_since", "joined_at"))


def _store(member: Member, since: datetime | Case) -> None:
    if not member.watched_by:
        _seat(member).update(news_since=since, visited_at=timezone.now())


def _seat(member: Member) -> QuerySet[Member]:
    """A visit changes nothing at the table, so it takes no lock. A cached member's times of visits may thus be old."""
    return Member.objects.filter(pk=member.pk)
