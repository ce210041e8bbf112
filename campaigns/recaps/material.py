"""What the log and the notes have to tell of a session. Only what a spectator could read is ever looked at."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.log.entries import public_events
from campaigns.log.happenings import ONLOOKER, Happening, Highlight, Part
from campaigns.log.models import Event
from campaigns.recaps.models import Note
from campaigns.sessions.models import GameSession


@dataclass(frozen=True)
class Told:
    at: datetime
    highlight: Highlight
    event: Event | None = None


def landmarks(events: QuerySet[Event]) -> QuerySet[Event]:
    return events.filter(kind__in=Happening.landmark_kinds()).exclude(kind="notice", payload__part=None)


def stretch_of(session: GameSession) -> Q:
    """A session's events and those up to the next session, since awards are given after it has ended."""
    later = GameSession.objects.filter(campaign=session.campaign_id, started_at__gt=session.started_at)
    overtaken = Exists(later.filter(started_at__lte=OuterRef("created_at")))
    return Q(session=session) | Q(~overtaken, session=None, created_at__gte=session.started_at)


def told_in(events: Iterable[Event]) -> Iterator[Told]:
    for event in events:
        yield from (Told(event.created_at, each, event) for each in _highlights(event))


def _highlights(event: Event) -> list[Highlight]:
    seen = event.happening.view_for(ONLOOKER)
    found = list(seen.highlights())
    if not (event.starred or event.revealed):
        return found
    # Only so many notable rolls are told, and one that somebody chose must not be among those left out.
    found = [each for each in found if each.part is not Part.ROLLS]
    if any(each.text == seen.gist() for each in found):
        return found
    return [Highlight(Part.REVEALED if event.revealed else Part.STORY, seen.gist()), *found]


def material_of(session: GameSession, since: datetime | None = None) -> list[Told]:
    """In the order that it happened."""
    later = Q(created_at__gt=since) if since else Q()
    events = public_events(session.campaign_id).filter(stretch_of(session), later).order_by("sequence")
    notes = Note.objects.filter(later, session=session, private=False).select_related("author")
    jotted = (Told(note.created_at, Highlight(Part.STORY, f"{note.text} ({note.author.name})")) for note in notes)
    return sorted([*_fights_once(told_in(events.iterator())), *jotted], key=lambda told: told.at)


def awards_since(session: GameSession, since: datetime) -> list[Told]:
    events = public_events(session.campaign_id).filter(stretch_of(session), created_at__gt=since)
    return [told for told in told_in(events.order_by("sequence")) if told.highlight.part is Part.AWARDS]


def _fights_once(everything: Iterable[Told]) -> list[Told]:
    fights, others = {}, []
    for told in everything:
        if told.event and told.highlight.part is Part.FIGHTS:
            fights[told.event.thread or told.event.uid] = told
        else:
            others.append(told)
    return [*others, *fights.values()]
