"""The one way to write: lock the campaign, change rows, and log events, in one transaction."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.dispatch import Signal

from campaigns.access.guards import require_gm
from campaigns.access.view_as import refuse_if_watched
from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member
from campaigns.log import wakeups
from campaigns.log.events import EventBody, Quiet
from campaigns.log.journaled import D, Journaled
from campaigns.log.models import SEEN_BY_GMS, Audience, Change, Event
from campaigns.prepared import Prepared, execute, insert
from rules.refusal import Refusal
from rules.sheets import edits
from rules.sheets.edits import Edit

# Sent by a row's class with `journal`, `row`, `before` and `after`, for higher floors that show the row.
row_changed = Signal()


class AlreadyDone(Exception):
    """The form's key has been used: this is a double click or a retry."""


class Journal:
    def __init__(self, campaign: Campaign, author: Member | None, key: str) -> None:
        self.campaign = campaign
        self.author = author
        self.thread = ""
        self._key = key
        self._events: list[Event] = []
        self._changes: list[Change] = []
        self._topics: set[str] = set()
        self._gm_topics: set[str] = set()

    def record(
        self,
        body: EventBody,
        audience: Audience = Audience.TABLE,
        recipient: Member | None = None,
        *,
        author: Member | None = None,
    ) -> Event:
        """Adds an event, which is saved when the journal closes. The first one carries the changes.

        It is the writer's, unless they only bring to its end something that another `author` began.
        """
        event = Event(
            campaign=self.campaign,
            kind=body.kind,
            payload=body.model_dump(mode="json"),
            listed=bool(body.template),
            audience=audience,
            pending=body.pending,
            author=author or self.author,
            recipient=recipient,
            session_id=self.campaign.live_session_id,
        )
        event.body = body
        self._events.append(event)
        return event

    def refresh(self, *topics: str, public: bool = True) -> None:
        """Has open pages fetch these parts again. Even that would betray a secret change, so those tell GMs alone."""
        (self._topics if public else self._gm_topics).update(topics)

    def refresh_for(self, member: Member, *topics: str, audience: Audience = Audience.GM) -> None:
        """The same, for one member and, by default, the GMs."""
        event = self.record(Quiet(), audience, member)
        event.author, event.topics = None, sorted(topics)

    def mark(self, event: Event, **marks: object) -> None:
        Event.objects.filter(pk=event.pk).update(**marks)
        self.redraw(event)

    def redraw(self, event: Event) -> None:
        """Refreshes an earlier entry, for those who can read it."""
        if event.listed:
            news = self.record(
                Quiet(), Audience.SECRET if event.audience == Audience.BLIND else Audience(event.audience)
            )
            news.author_id, news.recipient_id = event.author_id, event.recipient_id
            news.topics = [f"entry:{event.uid}"]

    @contextmanager
    def editing(self, row: Journaled[D]) -> Iterator[D]:
        """Whatever the block does to the row's document is checked, saved and recorded."""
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
        row.adopt(after)
        model, subject = row.address()
        self._changes += [
            Change(campaign=self.campaign, model=model, subject=subject, echo=echo, **edit.model_dump())
            for edit in made
        ]
        row.announce(self, before, after)
        row_changed.send(type(row), journal=self, row=row, before=before, after=after)

    def close(self) -> None:
        first = self._events[0] if self._events else None
        if self._changes and (first is None or (first.kind == Quiet.kind and first.author != self.author)):
            self.record(Quiet(), Audience.TABLE if self._topics else Audience.SECRET)
            self._events.insert(0, self._events.pop())
        self._address_topics()
        if self._events:
            self._save()
            transaction.on_commit(partial(wakeups.events_logged, self.campaign.pk, self._events), robust=True)

    def _address_topics(self) -> None:
        if self._topics:
            carrier = self._carrier([Audience.TABLE], Audience.TABLE)
            carrier.topics = sorted({*carrier.topics, *self._topics})
        if gm_topics := self._gm_topics - self._topics:
            self._carrier(SEEN_BY_GMS, Audience.SECRET).gm_topics = sorted(gm_topics)

    def _carrier(self, suitable: Collection[str], otherwise: Audience) -> Event:
        found = [event for event in self._events if event.audience in suitable]
        return found[-1] if found else self.record(Quiet(), otherwise)

    def _save(self) -> None:
        step = self.campaign.head + 1
        self._events[0].key = self._key
        for sequence, event in enumerate(self._events, step):
            event.sequence, event.step, event.thread = sequence, step, self.thread
            insert(event)
        for change in self._changes:
            change.event = self._events[0]
        Change.objects.bulk_create(self._changes)
        self.campaign.head += len(self._events)
        execute(
            "UPDATE campaigns_campaign SET head = %s WHERE id = %s RETURNING id", [self.campaign.head, self.campaign.pk]
        )


@Prepared
def _locked(campaign: int) -> QuerySet[Campaign]:
    return Campaign.objects.select_for_update().filter(pk=campaign)


@Prepared
def _seated(member: int, key: str) -> QuerySet[Member]:
    repeats = Exists(Event.objects.filter(campaign=OuterRef("campaign"), key=key))
    return Member.objects.current().filter(pk=member).order_by().only("name", "role").annotate(repeats=repeats)


def _confirm(member: Member, key: str) -> None:
    """That the key is new, and that whatever was checked against the member's role still holds under the lock."""
    seat: Any = next(iter(_seated(member.pk, key)), None) if member.pk else None
    if key and (seat.repeats if seat else Event.objects.filter(campaign=member.campaign_id, key=key).exists()):
        raise AlreadyDone
    if not member.pk:  # Someone who is joining has no seat yet.
        return
    if seat is None or seat.role != member.role:
        raise PermissionDenied("Your seat here has just changed. Reload the page.")
    member.name = seat.name


@contextmanager
def writing(member: Member, key: str = "", *, even_archived: bool = False) -> Iterator[Journal]:
    """Rows that the action depends on must be read inside the block, under the lock."""
    refuse_if_watched(member)
    with transaction.atomic():
        campaign = next(iter(_locked(member.campaign_id)), None)
        if campaign is None:
            raise Refusal("This campaign has been deleted.")
        _confirm(member, key)
        if campaign.archived_at and not even_archived:
            raise Refusal("This campaign is archived. A GM can reopen it from its settings.")
        member.campaign = campaign
        journal = Journal(campaign, member, key)
        yield journal
        journal.close()


def writing_as_gm(member: Member, key: str = "", *, even_archived: bool = False) -> AbstractContextManager[Journal]:
    require_gm(member)
    return writing(member, key, even_archived=even_archived)
