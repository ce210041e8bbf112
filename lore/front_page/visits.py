"""When a member last looked at the front page. This is not campaign content, so it bypasses the journal."""

from datetime import datetime, timedelta

from django.utils import timezone

from campaigns.core.members import Member
from foundation.outages import unless_the_disk_is_full

# Loads that are closer together than this are one visit, so that a reload keeps what is new.
PAUSE = timedelta(hours=4)
# Saved without the campaign's lock, since a visit changes nothing at the table. So a cached member's may be old.
VISIT = ["news_since", "visited_at"]


def new_since(member: Member) -> datetime:
    member.refresh_from_db(fields=VISIT)
    if member.visited_at and timezone.now() - member.visited_at > PAUSE:
        return member.visited_at
    return member.news_since or member.joined_at


def record_visit(member: Member) -> None:
    with unless_the_disk_is_full():
        _store(member, new_since(member))


def mark_read(member: Member) -> None:
    _store(member, timezone.now())


def _store(member: Member, since: datetime) -> None:
    if not member.watched_by:
        member.news_since, member.visited_at = since, timezone.now()
        member.save(update_fields=VISIT)
