"""What a member has not yet seen. Each source filters by visibility before its limit, so secrets leave no gaps."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import BigIntegerField, Q, Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince

from campaigns.core.members import Member
from campaigns.log.entries import entry_seen_by, listed_for, public_events
from campaigns.log.models import Audience, Event
from campaigns.schedule.queries import evenings_of
from campaigns.sessions.queries import sessions_of
from lore.clues.events import ClueRevealed
from lore.recaps.material import landmarks, told_in
from lore.recaps.models import Recap
from lore.wiki.events import PassageRevealed
from lore.wiki.models import Page, Readership

MOST_OF_A_KIND = 8


@dataclass(frozen=True)
class Item:
    at: datetime
    icon: str
    text: str
    address: str

    @property
    def age(self) -> str:
        return timesince(self.at, depth=1) if timezone.now() - self.at >= timedelta(minutes=1) else "now"


def news_for(member: Member, since: datetime) -> list[Item]:
    """The most important kinds come first, and within each kind the latest."""
    sources = (_recaps, _missed_sessions, _dates, _whispers, _landmarks, _pages)
    return [item for source in sources for item in source(member, since)]


def _recaps(member: Member, since: datetime) -> Iterator[Item]:
    recaps = Recap.objects.visible_to(member).filter(published_at__gt=since).select_related("session", "campaign")
    for recap in recaps.defer("text").order_by("-published_at")[:MOST_OF_A_KIND]:
        assert recap.published_at
        yield Item(recap.published_at, "scroll", f"Recap of {recap.session.heading}", recap.get_absolute_url())


def _missed_sessions(member: Member, since: datetime) -> Iterator[Item]:
    missed = sessions_of(member.campaign).filter(ended_at__gt=since, recap__published_at=None).exclude(attendees=member)
    for session in missed[:MOST_OF_A_KIND]:
        assert session.ended_at
        yield Item(session.ended_at, "dice", f"You missed {session.heading}", session.get_absolute_url())


def _dates(member: Member, since: datetime) -> Iterator[Item]:
    if changed := evenings_of(member.campaign).coming().filter(revised_at__gt=since).first():
        text = f"A session is {'cancelled' if changed.cancelled else 'changed' if changed.revision else 'scheduled'}"
        yield Item(changed.revised_at, "calendar", text, reverse("sessions", args=[member.campaign.slug]))


def _whispers(member: Member, since: datetime) -> Iterator[Item]:
    events = listed_for(member).filter(_after(member, since), recipient=member).exclude(audience=Audience.TABLE)
    for event in events.filter(kind__in=["said", PassageRevealed.kind, ClueRevealed.kind]).order_by("-sequence")[
        :MOST_OF_A_KIND
    ]:
        entry = entry_seen_by(member, event)
        yield Item(event.created_at, "lock", entry.words, reverse("table", args=[member.campaign.slug]))


def _landmarks(member: Member, since: datetime) -> Iterator[Item]:
    """Notable events from sessions that the member did not attend."""
    events = landmarks(public_events(member.campaign_id)).filter(_after(member, since))
    unseen = events.exclude(author=member).exclude(session__attendees=member).select_related("session__campaign")
    for told in told_in(unseen.order_by("-sequence")[:MOST_OF_A_KIND]):
        session = told.event and told.event.session
        address = session.get_absolute_url() if session else reverse("table", args=[member.campaign.slug])
        yield Item(told.at, told.highlight.part.icon, told.highlight.text, address)


def _pages(member: Member, since: datetime) -> Iterator[Item]:
    pages = Page.objects.visible_to(member).exclude(audience=Readership.PRIVATE).changed_since(member, since)
    for page in pages.without_text()[:MOST_OF_A_KIND]:
        yield Item(page.changed_for(member), page.icon, f"Wiki: {page.title}", page.get_absolute_url())


def _after(member: Member, moment: datetime) -> Q:
    """By sequence, which has an index, so that the older part of the log is never read."""
    earlier = Event.objects.filter(campaign=member.campaign_id, created_at__lte=moment).order_by("-sequence")
    return Q(sequence__gt=Coalesce(Subquery(earlier.values("sequence")[:1]), 0, output_field=BigIntegerField()))
