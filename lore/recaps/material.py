"""The material for a recap, from the log and the notes. Scenes' names apart, it is what a spectator could read."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import groupby

from django.db.models import BigIntegerField, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from campaigns.core.sessions import GameSession
from campaigns.log.entries import telling
from campaigns.log.events import ONLOOKER, Appearance, EventBody, Highlight, RecapPart
from campaigns.log.models import Audience, Change, Event
from lore.recaps.events import SceneOpened
from lore.recaps.models import Note
from lore.wiki.passages import Parted, part
from lore.wiki.plain_links import links_of, words_of
from rules.secrets.marks import sealed
from rules.sheets import edits

NEVER = datetime(9999, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class RecapLine:
    at: datetime
    highlight: Highlight
    event: Event | None = None
    parted: Parted | None = None  # the highlight's text, if some of it is secret
    links: Sequence[str] = ()  # what stood between the brackets of those that were typed in it
    appearances: Sequence[Appearance] = ()
    scene: bool = False  # It opens one, and its text is the name.


def landmarks(events: QuerySet[Event]) -> QuerySet[Event]:
    return events.filter(kind__in=EventBody.landmark_kinds()).exclude(kind="notice", payload__part=None)


def stretch_of(session: GameSession, events: QuerySet[Event]) -> QuerySet[Event]:
    """Those of a session and those up to the next session, since awards are given after it has ended. In order."""
    sessions = GameSession.objects.filter(campaign=session.campaign_id)
    previous = sessions.filter(started_at__lt=session.started_at).order_by("-started_at")[:1]
    following = sessions.filter(started_at__gt=session.started_at).order_by("started_at")[:1]
    afterwards = events.filter(
        session=None,
        created_at__gte=session.started_at,
        created_at__lt=Coalesce(Subquery(following.values("started_at")), Value(NEVER)),
        # The times imply these two, but only the sequence has an index.
        sequence__gt=Coalesce(_opening(session.campaign_id, previous), 0, output_field=BigIntegerField()),
        sequence__lt=Coalesce(_opening(session.campaign_id, following), 2**62, output_field=BigIntegerField()),
    )
    # Each half is a range of one index. Given both in one condition, SQLite would read the campaign's whole log.
    keys = events.filter(session=session).values("pk").union(afterwards.values("pk"), all=True)
    return Event.objects.filter(pk__in=keys).order_by("sequence")


def _opening(campaign_id: int, session: QuerySet[GameSession]) -> Subquery:
    """The sequence of the first event of the one session given."""
    events = Event.objects.filter(campaign=campaign_id, session=Subquery(session.values("pk")))
    return Subquery(events.order_by("sequence").values("sequence")[:1])


def told_in(events: Iterable[Event]) -> Iterator[RecapLine]:
    for event in events:
        yield from _lines(event, _highlights(event))


def _lines(event: Event, highlights: Sequence[Highlight]) -> Iterator[RecapLine]:
    seen = event.body.view_for(ONLOOKER) if highlights else event.body
    for each in highlights:
        yield RecapLine(event.created_at, each, event, links=seen.links(), appearances=seen.appearances())


def _highlights(event: Event) -> list[Highlight]:
    seen = event.body.view_for(ONLOOKER)
    found = list(seen.highlights())
    if not (event.starred or event.revealed):
        return found
    # Notable rolls are capped, so a starred or revealed one moves to a section that has no cap.
    found = [each for each in found if each.part is not RecapPart.ROLLS]
    if any(each.text == seen.gist() for each in found):
        return found
    return [Highlight(RecapPart.REVEALED if event.revealed else RecapPart.STORY, seen.gist()), *found]


def material_of(session: GameSession, since: datetime | None = None) -> list[RecapLine]:
    """In the order that it happened."""
    later = Q(created_at__gt=since) if since else Q()
    standing = Event.objects.filter(campaign=session.campaign_id, undone=False)
    events = stretch_of(session, standing.filter(telling() & Q(audience=Audience.TABLE) | Q(kind=SceneOpened.kind)))
    new = list(events.filter(later))
    logged = [*(_gained(session, events, since) if since else ()), *told_in(new)]
    notes = Note.objects.filter(later, session=session, private=False).select_related("author")
    everything = [
        *_scenes((each for each in new if each.kind == SceneOpened.kind), logged),
        *_fights_once(logged),
        *map(_jotted, notes),
    ]
    return sorted(everything, key=lambda told: told.at)


def _scenes(openings: Iterable[Event], logged: Sequence[RecapLine]) -> Iterator[RecapLine]:
    """Each goes before all else that its action logged, such as who was found there."""
    began = {told.event.step: told.at for told in reversed(logged) if told.event}
    for name, (first, *_) in groupby(openings, key=lambda event: event.payload["name"]):
        yield RecapLine(began.get(first.step, first.created_at), Highlight(RecapPart.STORY, name), scene=True)


def _jotted(note: Note) -> RecapLine:
    signature = f" ({note.author.name})"
    if note.text:
        # A draft escapes brackets, which would show a link's hidden target as text.
        plain = note.parted.rewritten(words_of(note.text))
        parted = Parted(plain.text + signature, plain.passages)
    else:
        parted = part(sealed(" ".join(note.parted.secrets) + signature, padding=""))
    highlight = Highlight(RecapPart.STORY, parted.whole)
    links = [each.written for each in links_of(note.text)]
    return RecapLine(note.created_at, highlight, parted=parted if parted.passages else None, links=links)


def _gained(session: GameSession, events: QuerySet[Event], since: datetime) -> Iterator[RecapLine]:
    """Highlights that older entries have gained since then, by being starred or having damage applied."""
    changes: dict[str, list[Change]] = {}
    made = Change.objects.filter(campaign=session.campaign_id, model=Event.label())
    for change in made.filter(event__created_at__gt=since).order_by("-pk"):
        changes.setdefault(change.subject, []).append(change)
    for event in events.filter(Q(starred_at__gt=since) | Q(uid__in=changes), created_at__lte=since):
        starred = event.starred and not (event.starred_at and event.starred_at > since)
        then = Event(kind=event.kind, payload=deepcopy(event.payload), starred=starred, revealed=event.revealed)
        for change in changes.get(event.uid, ()):
            edits.write(then.payload, change.path, change.before, change.position)
        told = _highlights(then)
        yield from _lines(event, [each for each in _highlights(event) if each not in told])


def _fights_once(everything: Sequence[RecapLine]) -> list[RecapLine]:
    """Each comes after all else that its action logged, such as who was fought."""
    ended = {told.event.step: told.at for told in everything if told.event}
    fights, others = {}, []
    for told in everything:
        if told.event and told.highlight.part is RecapPart.FIGHTS:
            fights[told.event.thread or told.event.uid] = replace(told, at=ended[told.event.step])
        else:
            others.append(told)
    return [*others, *fights.values()]
