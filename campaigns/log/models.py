from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.functional import cached_property

from campaigns.core.campaigns import Campaign, CampaignRow
from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from campaigns.log.events import EventBody, Reader
from campaigns.log.journaled import Journaled
from rules.sheets.edits import Edit

if TYPE_CHECKING:
    from campaigns.log.journal import Journal


class Audience(models.TextChoices):
    TABLE = "public", "Everyone"
    GM = "gm", "To the GM"  # and the author and recipient
    BLIND = "blind", "Blind"  # the GMs; the author and recipient learn only that it happened
    PRIVATE = "private", "Private"  # the author and recipient alone
    SECRET = "secret", "GM only"  # whoever is a GM now, and not an author who has stepped down


SEEN_BY_GMS = (Audience.TABLE, Audience.GM, Audience.BLIND, Audience.SECRET)
NOT_SECRET = ~Q(audience="secret")


class EventQuerySet(models.QuerySet["Event"]):
    def visible_to(self, member: Member) -> Self:
        """The same rule as `Event.is_visible_to`, in SQL."""
        by_role = Q(audience__in=SEEN_BY_GMS) if member.is_gm else Q(audience=Audience.TABLE)
        by_name = (Q(author=member) | Q(recipient=member)) & NOT_SECRET
        events = self.filter(by_role | by_name, campaign=member.campaign_id)
        if not member.is_gm:
            events = events.filter(NOT_SECRET)  # Implied already, but the database must see it to use its index.
        return events.visible_to(member.watched_by) if member.watched_by else events

    def among(self, keys: Iterable[Any]) -> "EventQuerySet":
        """Looks the events up by primary key. With a campaign filter too, SQLite would scan the whole log."""
        return Event.objects.filter(Exists(self.filter(pk=OuterRef("pk"))), pk__in=keys)


class Event(CampaignRow, Journaled[EventBody]):
    """One entry in a campaign's log. Its payload changes only to note a follow-up, such as damage applied."""

    sequence = models.PositiveBigIntegerField()  # never leaves the server: its gaps would count the secrets
    step = models.PositiveBigIntegerField()  # the sequence of the first event of the same action
    kind = models.CharField(max_length=30)
    payload = models.JSONField()
    listed = models.BooleanField()
    pending = models.BooleanField(default=False)  # a copy of the payload's, to search by
    audience = models.CharField(max_length=10, choices=Audience)
    author = models.ForeignKey(Member, null=True, on_delete=models.RESTRICT, related_name="+", db_index=False)
    recipient = models.ForeignKey(Member, null=True, on_delete=models.RESTRICT, related_name="+", db_index=False)
    session = models.ForeignKey(
        GameSession, null=True, on_delete=models.SET_NULL, related_name="events", db_index=False
    )
    topics = models.JSONField(default=list)  # parts of pages that are now out of date
    gm_topics = models.JSONField(default=list)
    key = models.CharField(max_length=64, blank=True)  # from the form, so that a retry acts once
    thread = models.CharField(max_length=12, blank=True)  # the uid of what it belongs to, such as a fight
    undone = models.BooleanField(default=False)
    revealed = models.BooleanField(default=False)  # a secret that has been shown, or the public copy of one
    starred = models.BooleanField(default=False)  # for the recap
    starred_at = models.DateTimeField(null=True)  # so that a draft made before then can gain it
    created_at = models.DateTimeField(default=timezone.now)

    objects = EventQuerySet.as_manager()
    stamped_when_new = False  # Most leave the table as it was. The journal stamps those with pending results.

    class Meta(CampaignRow.Meta):
        constraints = [
            *CampaignRow.Meta.constraints,
            models.UniqueConstraint(fields=["campaign", "sequence"], name="events_in_one_order"),
        ]
        indexes = [
            # Without this, reading a player's log would scan past all the secret events of a GM's preparation.
            models.Index(fields=["campaign", "sequence"], condition=NOT_SECRET, name="event_for_players"),
            models.Index(fields=["campaign", "audience"], condition=Q(pending=True), name="event_pending"),
            # Revealed passages are listed apart. An index of every kind would add to the cost of each roll.
            models.Index(fields=["campaign", "sequence"], condition=Q(kind="passage"), name="event_passages"),
            models.Index(fields=["campaign", "key"], name="event_by_key"),
            models.Index(fields=["campaign", "thread", "sequence"], name="event_by_thread"),
            models.Index(fields=["session", "campaign", "sequence"], name="event_by_session"),
        ]

    @cached_property
    def body(self) -> EventBody:
        return self.document()

    def document(self) -> EventBody:
        return EventBody.load(self.kind, self.payload)

    def adopt(self, document: EventBody) -> None:
        self.body, self.payload = document, document.model_dump(mode="json")
        self.pending = document.pending

    def store(self) -> None:
        self.save(update_fields=["payload", "pending"])

    def announce(self, journal: "Journal", before: EventBody, after: EventBody) -> None:
        journal.redraw(self)

    def open_if_stranded(self) -> None:
        """Opens a revealed private entry to the GMs, who could not otherwise apply its pending results."""
        if self.pending and self.revealed and self.audience == Audience.PRIVATE:
            self.audience = Audience.GM

    def reader(self, member: Member) -> Reader:
        return Reader(member.is_gm, member.pk == self.author_id, member.pk == self.recipient_id)

    def is_visible_to(self, member: Member) -> bool:
        return all(self.reaches(self.reader(each)) for each in (member, member.watched_by) if each)

    def reaches(self, reader: Reader) -> bool:
        if self.audience == Audience.TABLE or (reader.is_gm and self.audience in SEEN_BY_GMS):
            return True
        return (reader.is_author or reader.is_recipient) and self.audience != Audience.SECRET


class Change(models.Model):
    """One edit to one row. Whether a member may read it follows from that row, not from the event."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="+", db_index=False)
    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="changes")
    model = models.CharField(max_length=60)  # "characters.character"
    subject = models.CharField(max_length=12)  # the row's uid
    path = models.CharField(max_length=400)
    label = models.TextField()
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)
    counter = models.BooleanField()
    position = models.PositiveIntegerField(null=True)
    taken_back = models.BooleanField(default=False)  # by Undo or Revert, so that it is not reversed twice
    echo = models.BooleanField(default=False)  # made by an undo or a redo of another change

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["campaign", "subject"], name="change_by_subject")]

    @property
    def edit(self) -> Edit:
        return Edit.model_validate(self, from_attributes=True)
