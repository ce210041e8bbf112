"""Keeps the mentions in step with the search index, so that nothing at the table waits for them."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db import connection

from campaigns.core.sessions import GameSession
from campaigns.log.entries import body_for
from campaigns.log.events import Appearance, EventBody, Way
from campaigns.log.journal import Journal
from campaigns.log.models import Audience, Event
from campaigns.log.topics import Topic
from foundation.db import bulk
from lore.appearances.models import Mention
from lore.people.names import COPY_MARK
from lore.recaps.models import Note, Recap
from lore.recaps.searching import Notes, Sessions
from lore.search.indexing import Batch
from lore.search.log import Log, readers_of
from lore.search.models import EVERYONE, GMS
from lore.search.sources import SOURCES
from lore.wiki.plain_links import links_of, words_of
from lore.wiki.proper_names import keys_in
from lore.wiki.references import Reference, key_for

COLUMNS = ("index_id", "source", "row", "private", "session_id", "at", "readers", "key", "way")
Found = set[tuple[str, Way]]


class Occasion(NamedTuple):
    """One row, and what each kind of reader finds in it."""

    source: str
    row: int
    private: bool
    session: int | None
    at: datetime
    found: Mapping[int, Found]


def index_mentions(batch: Batch) -> None:
    for source in (Log.name, Notes.name, Sessions.name):
        if outdated := batch.outdated.get(source):
            Mention.objects.filter(source=source, row__in=outdated).delete()
    occasions = (*_in_the_log(batch), *map(_in_note, batch.rows[Notes.name]), *_in_recaps(batch.rows[Sessions.name]))
    stored = connection.ops.adapt_datetimefield_value
    rows = [
        (
            batch.campaign.pk,
            source,
            row,
            private,
            session,
            stored(at),
            who,
            key,
            way.value,
        )
        for source, row, private, session, at, found in occasions
        for who, own in found.items()
        for key, way in (own if who == EVERYONE else own - found.get(EVERYONE, set()))
        if key
    ]
    if rows:
        bulk.insert(Mention, COLUMNS, rows)


def follow_undo(journal: Journal, events: Sequence[Event]) -> None:
    if telling := [each for each in events if each.body.has_appearances]:
        SOURCES[Log.name].note_all(telling)
    for event in telling:
        journal.refresh_readers_of(event, Topic.APPEARANCES)


def _in_the_log(batch: Batch) -> Iterator[Occasion]:
    """What comes between sessions goes with the one before, as in a recap."""
    kinds = EventBody.kinds_with_appearances()
    events: list[Event] = [each for each in batch.rows[Log.name] if each.kind in kinds and not each.undone]
    sessions = GameSession.objects.filter(campaign=batch.campaign).order_by("started_at")
    starts = list(sessions.values_list("started_at", "pk")) if any(not each.session_id for each in events) else []
    for event in events:
        before = bisect(starts, event.created_at, key=lambda each: each[0])
        session = event.session_id or (starts[before - 1][1] if before else None)
        found = {who: _in_body(body_for(event, it), for_gms=who == GMS) for who, it in readers_of(event).items()}
        yield Occasion(Log.name, event.pk, event.audience == Audience.PRIVATE, session, event.created_at, found)


def _in_body(body: EventBody, *, for_gms: bool) -> Found:
    found = {(key, each.way) for each in body.appearances() for key in _keys_of(each, for_gms=for_gms)}
    return found | _linked(body.links())


def _keys_of(appearance: Appearance, *, for_gms: bool) -> Iterator[str]:
    """Players get a character by the name that they were given, so no page can see through a disguise."""
    if appearance.page:
        yield f"~{appearance.page}"
    elif appearance.way is Way.MENTIONED:
        yield from keys_in(appearance.words)
    else:
        yield key_for(appearance.words)
        if appearance.way is not Way.SHOWN:
            yield key_for(COPY_MARK.sub("", appearance.words))
    if for_gms:
        yield from (f"@{each}" for each in appearance.character)


def _in_note(note: Note) -> Occasion:
    whole = _in_text(note.parted.whole)
    found = {note.author_id: whole} if note.private else {EVERYONE: _in_text(note.text), GMS: whole}
    return Occasion(Notes.name, note.pk, note.private, note.session_id, note.created_at, found)


def _in_recaps(sessions: Iterable[GameSession]) -> Iterator[Occasion]:
    for session in sessions:
        recap: Recap | None = getattr(session, "recap", None)
        if recap:
            found = {GMS: _in_text(recap.text), EVERYONE: _in_text(recap.public_text if recap.published_at else "")}
            yield Occasion(Sessions.name, session.pk, False, session.pk, session.ended_at or session.started_at, found)


def _in_text(text: str) -> Found:
    return {(key, Way.MENTIONED) for key in keys_in(words_of(text))} | _linked(each.written for each in links_of(text))


def _linked(links: Iterable[str]) -> Found:
    return {(Reference.read(written).key, Way.MENTIONED) for written in links}
