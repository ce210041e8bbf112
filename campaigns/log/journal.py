"""The one way to write: lock the campaign, change rows, and log events, in one transaction."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any, TypeVar, cast

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaigns.access.guards import require_gm
from campaigns.access.view_as import refuse_if_watched
from campaigns.core.cache import locked, restamp
from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member
from campaigns.log import wakeups
from campaigns.log.events import EventBody, Quiet
from campaigns.log.journaled import D, Journaled, Rows
from campaigns.log.models import SEEN_BY_GMS, Audience, Change, Event
from campaigns.log.topics import RowTopic, Topic
from foundation.db.lookups import insert, new, save, stored_where
from foundation.registry import Hook
from rules.refusal import Refusal
from rules.sheets import edits
from rules.sheets.edits import Edit

T = TypeVar("T")
RETRACED: Hook[["Journal", Sequence[Event]]] = Hook()


class AlreadyDone(Exception):
    """The form's key has been used: this is a double click or a retry."""


class Journal:
    """Gathers an action's events and changes, and saves them together when it ends."""

    def __init__(self, campaign: Campaign, author: Member | None) -> None:
        self.campaign, self.author = campaign, author
        self.rows = Rows(campaign, to_change=True)
        self.saved: list[Event] = []
        self._begin_step()

    def _begin_step(self) -> None:
        self.thread = ""
        self._events: list[Event] = []
        self._changes: list[Change] = []
        self._edited: dict[int, tuple[Journaled[Any], Any, Any]] = {}
        self._announcing: dict[Hashable, object] = {}
        self._follow_ups: dict[Callable[[Journal], None], None] = {}
        self._writes: dict[Callable[[], object], None] = {}
        self._unsaved: dict[type, dict[int, Any]] = defaultdict(dict)
        self._topics: set[str] = set()
        self._gm_topics: set[str] = set()

    @property
    def unsaved_events(self) -> Sequence[Event]:
        return self._events

    def defer(self, write: Callable[[], object]) -> None:
        """Calls a row's `store` or `delete` once, when the action ends."""
        self._writes[write] = None

    def follow_up(self, work: Callable[["Journal"], None]) -> None:
        """Has the step end with some work that follows from its changes, and may add to them. It is done once."""
        self._follow_ups[work] = None

    def while_announcing(self, key: Hashable, make: Callable[[], T]) -> T:
        """For work that the `changed` hooks of several rows share. It is made again once anything else changes."""
        if key not in self._announcing:
            self._announcing[key] = make()
        return cast(T, self._announcing[key])

    def save_later(self, row: Any) -> None:
        """Saves a row when the action ends, together with the others of its model."""
        self._unsaved[type(row)][id(row)] = row

    def record(
        self,
        body: EventBody,
        audience: Audience = Audience.TABLE,
        recipient: Member | None = None,
        *,
        author: Member | None = None,
    ) -> Event:
        """Adds an event, which is saved when the action ends. The first one carries the changes.

        It is the writer's, unless they only bring to its end something that another `author` began.
        """
        author = author or self.author
        event = new(
            Event,
            campaign_id=self.campaign.pk,
            kind=body.kind,
            payload=body.model_dump(mode="json"),
            listed=bool(body.template),
            audience=audience.value,
            pending=body.pending,
            author_id=author and author.pk,
            recipient_id=recipient and recipient.pk,
            session_id=self.campaign.live_session_id,
        )
        event.body = body
        if body.has_appearances:
            event.topics = [Topic.APPEARANCES.value]
        self._events.append(event)
        return event

    def refresh(self, *topics: Topic | RowTopic, public: bool = True) -> None:
        """Tells open pages to reload these regions. For a secret change, `public=False` tells only the GMs."""
        (self._topics if public else self._gm_topics).update(topics)

    def refresh_for(self, member: Member, *topics: Topic | RowTopic, audience: Audience = Audience.GM) -> None:
        """The same, for one member and, by default, the GMs."""
        event = self.record(Quiet(), audience, member)
        event.author, event.topics = None, sorted(topics)

    def mark(self, *events: Event, **marks: object) -> None:
        Event.objects.filter(pk__in=[event.pk for event in events]).update(**marks)
        for event in events:
            self.redraw(event)
        if "undone" in marks:
            RETRACED.run(self, events)

    def redraw(self, event: Event) -> None:
        """Refreshes an earlier entry, for those who can read it."""
        if event.listed:
            self.refresh_readers_of(event, Topic.ENTRY.of(event.uid))

    def refresh_readers_of(self, event: Event, topic: Topic | RowTopic) -> None:
        news = self.record(Quiet(), Audience.SECRET if event.audience == Audience.BLIND else Audience(event.audience))
        news.author_id, news.recipient_id, news.topics = event.author_id, event.recipient_id, [topic]

    @contextmanager
    def editing(self, row: Journaled[D]) -> Iterator[D]:
        """Whatever the block does to the row's document is checked and recorded."""
        before, after = row.document(), row.document()
        yield after
        self._change(row, before, edits.apply(before, edits.diff(before, after)))

    def apply(self, row: Journaled[D], made: Iterable[Edit], *, echo: bool = False) -> None:
        """Makes edits that were worked out earlier, if they still hold."""
        before = row.document()
        self._change(row, before, edits.apply(before, made), echo)

    def _change(self, row: Journaled[D], before: D, after: D, echo: bool = False) -> None:
        if not (made := edits.diff(before, after)):
            return
        assert self.rows.share(row) is row, "Read it through `journal.rows`, or one copy would overwrite the other."
        row.adopt(after)
        self._changes += [
            new(
                Change, campaign_id=self.campaign.pk, model=row.label(), subject=row.uid, echo=echo, **edit.model_dump()
            )
            for edit in made
        ]
        self._edited[id(row)] = row, self._edited.get(id(row), (row, before))[1], after
        if row.saved_in_bulk:
            self.save_later(row)
        else:
            self.defer(row.store)

    def retraces(self, row: Journaled[Any]) -> bool:
        """Whether this step changes the row by an undo or a redo."""
        return any(change.echo and change.subject == row.uid for change in self._changes)

    def end_step(self, key: str = "") -> None:
        """Saves what has been gathered. Anything recorded afterwards is a separate step, with its own undo."""
        while self._edited or self._follow_ups:
            edited, self._edited, self._announcing = self._edited, {}, {}
            for row, before, after in edited.values():
                row.announce(self, before, after)
                row.changed.run(self, row, before, after)
            follow_ups, self._follow_ups = self._follow_ups, {}
            for work in follow_ups:
                work(self)
        for rows in self._unsaved.values():
            save(list(rows.values()))
        for write in self._writes:
            write()
        first, writer = self._events[0] if self._events else None, self.author and self.author.pk
        if self._changes and (first is None or (first.kind == Quiet.kind and first.author_id != writer)):
            self.record(Quiet(), Audience.TABLE if self._topics else Audience.SECRET)
            self._events.insert(0, self._events.pop())
        self._address_topics()
        if self._events:
            self._save(key)
            self.saved += self._events
            transaction.on_commit(partial(wakeups.events_logged, self.campaign.pk, self._events), robust=True)
        self._begin_step()

    def _address_topics(self) -> None:
        if self._topics:
            carrier = self._carrier([Audience.TABLE], Audience.TABLE)
            carrier.topics = sorted({*carrier.topics, *self._topics})
        if gm_topics := self._gm_topics - self._topics:
            self._carrier(SEEN_BY_GMS, Audience.SECRET).gm_topics = sorted(gm_topics)

    def _carrier(self, suitable: Collection[str], otherwise: Audience) -> Event:
        found = [event for event in self._events if event.audience in suitable]
        return found[-1] if found else self.record(Quiet(), otherwise)

    def _save(self, key: str) -> None:
        step = self.campaign.head + 1
        self._events[0].key = key
        for sequence, event in enumerate(self._events, step):
            event.sequence, event.step, event.thread = sequence, step, self.thread
        insert(self._events)
        for change in self._changes:
            change.event_id = self._events[0].pk
        insert(self._changes)
        self.campaign.head += len(self._events)
        if any(event.pending or event.body.cached for event in self._events):
            restamp(self.campaign, Event._meta.db_table)
        if self.thread:  # For its Undo button.
            restamp(self.campaign, Change._meta.db_table)


def _confirm(journal: Journal, member: Member, key: str) -> None:
    """Checks, under the lock, that the key is unused and that the member is still here in the same role."""
    if key and stored_where(Event, campaign_id=member.campaign_id, key=key):
        raise AlreadyDone
    if not member.pk:  # Someone who is joining has no seat yet.
        return
    seat = next((each for each in journal.rows.cache.where(Member) if each.pk == member.pk), None)
    if not seat or seat.left_at or seat.role != member.role:
        raise PermissionDenied("Your seat here has just changed. Reload the page.")
    member.name = seat.name


@contextmanager
def writing(member: Member, key: str = "", *, even_archived: bool = False) -> Iterator[Journal]:
    """Rows that the action depends on must be read inside the block, under the lock."""
    refuse_if_watched(member)
    saved: list[Event] = []
    with locked(member.campaign_id, partial(wakeups.events_coming, member.campaign_id, saved)) as campaign:
        if campaign is None or campaign.deleted_at:
            raise Refusal("This campaign has been deleted.")
        journal = Journal(campaign, member)
        _confirm(journal, member, key)
        if campaign.archived_at and not even_archived:
            raise Refusal("This campaign is archived. A GM can reopen it from its settings.")
        member.campaign = campaign
        stamps = campaign.stamps
        yield journal
        journal.end_step(key)
        saved += journal.saved
        journal.rows.close()
        if campaign.stamps is not stamps:
            transaction.on_commit(partial(wakeups.rows_changed, campaign.pk), robust=True)
    if saved:
        wakeups.give_way()


def writing_as_gm(member: Member, key: str = "", *, even_archived: bool = False) -> AbstractContextManager[Journal]:
    require_gm(member)
    return writing(member, key, even_archived=even_archived)
