"""The one way to read the log: pick the events that reach a member, and strip each for them."""

from collections.abc import Hashable
from dataclasses import dataclass
from datetime import datetime
from hashlib import blake2b
from threading import Lock

from cachetools import LRUCache, cached
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.urls import get_script_prefix
from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from campaigns.core.members import Member
from campaigns.log.events import EventBody, Notice, Reader
from campaigns.log.models import Audience, Event, EventQuerySet
from foundation.web.addresses import address_of
from foundation.web.jinja import render_jinja

PAGE_SIZE = 40
CHARACTERS_KEPT = 3_000_000


@dataclass(frozen=True)
class LogEntry:
    """An event as one reader may see it. Templates get this, never the event."""

    slug: str
    uid: str
    body: EventBody
    reader: Reader
    audience: Audience
    created_at: datetime
    undone: bool
    revealed: bool
    revealable: bool
    starred: bool

    @cached_property
    def address(self) -> str:
        # Each entry's is new, so only the part before its uid is worth remembering.
        return f"{address_of('log_entry', self.slug, '-').removesuffix('-/')}{self.uid}/"

    @property
    def words(self) -> str:
        return " ".join(self.body.words().split())

    @property
    def html(self) -> SafeString:
        """Every page of the table shows the same few dozen, so it is kept."""
        return _kept(self)

    def draw(self) -> SafeString:
        return render_jinja(self.body.template, entry=self, it=self.body, reader=self.reader, slug=self.slug)


def _looks(entry: LogEntry) -> Hashable:
    facts = (value for name, value in vars(entry).items() if name not in ("body", "address"))
    return get_script_prefix(), entry.body.kind, blake2b(entry.body.model_dump_json().encode()).digest(), *facts


_kept = cached(LRUCache[Hashable, SafeString](CHARACTERS_KEPT, len), key=_looks, lock=Lock())(LogEntry.draw)


def may_reveal(event: Event, reader: Reader) -> bool:
    if not event.body.revealable or event.revealed or event.audience == Audience.TABLE:
        return False
    return reader.is_author if event.audience == Audience.PRIVATE else reader.is_gm


def _blinds(event: Event, reader: Reader) -> bool:
    return event.audience == Audience.BLIND and not reader.is_gm


def body_for(event: Event, reader: Reader) -> EventBody:
    return Notice(text=event.body.unseen(), icon="eye-off") if _blinds(event, reader) else event.body.view_for(reader)


def entry_for(event: Event, reader: Reader, slug: str) -> LogEntry:
    blinded = _blinds(event, reader)
    return LogEntry(
        slug=slug,
        uid=event.uid,
        body=body_for(event, reader),
        reader=reader,
        audience=Audience(event.audience),
        created_at=event.created_at,
        undone=event.undone and not blinded,
        revealed=event.revealed and not blinded,
        revealable=may_reveal(event, reader),
        starred=event.starred and not blinded,
    )


def entry_seen_by(member: Member, event: Event) -> LogEntry:
    return entry_for(event, event.reader(member), member.campaign.slug)


@dataclass(frozen=True)
class LogPage:
    entries: list[LogEntry]  # oldest first
    more: str  # the uid to ask from for the next page, if there is one


def listed_for(member: Member) -> EventQuerySet:
    # Stops at the log's head as the request read it, since the page's stream delivers anything later.
    return Event.objects.visible_to(member).filter(listed=True, sequence__lte=member.campaign.head)


def telling() -> Q:
    """The events with something to tell: those in the log, and those that only bring someone into play."""
    return Q(listed=True) | Q(kind__in=EventBody.kinds_with_appearances())


def public_events(campaign_id: int) -> QuerySet[Event]:
    return Event.objects.filter(campaign=campaign_id, listed=True, audience=Audience.TABLE, undone=False)


def latest(member: Member, before: str = "") -> LogPage:
    """The newest entries, or those just older than one."""
    events = listed_for(member)
    if before:
        events = events.filter(sequence__lt=get_object_or_404(events, uid=before).sequence)
    page = _page(member, events.order_by("-sequence"))
    return LogPage(page.entries[::-1], page.more)


def from_the_start(member: Member, events: QuerySet[Event], after: str = "") -> LogPage:
    """Some of `listed_for(member)`, in reading order."""
    if after:
        events = events.filter(sequence__gt=get_object_or_404(events, uid=after).sequence)
    return _page(member, events.order_by("sequence"))


def _page(member: Member, events: QuerySet[Event]) -> LogPage:
    found = list(events[: PAGE_SIZE + 1])
    entries = [entry_seen_by(member, event) for event in found[:PAGE_SIZE]]
    return LogPage(entries, entries[-1].uid if len(found) > PAGE_SIZE else "")


def cursor_for(member: Member) -> str:
    """Where a stream should start, for a page drawn in this request."""
    events = Event.objects.visible_to(member).filter(sequence__lte=member.campaign.head)
    return events.order_by("-sequence").values_list("uid", flat=True).first() or ""
