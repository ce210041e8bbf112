from collections.abc import Collection, Mapping, Sequence

from django.db.models import QuerySet
from django.db.models.signals import post_save
from django.urls import reverse

from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member
from campaigns.log.entries import entry_for, entry_seen_by, listed_for
from campaigns.log.events import ONLOOKER, Reader
from campaigns.log.models import SEEN_BY_GMS, Audience, Event
from lore.search.models import EVERYONE, GMS, SearchTerm
from lore.search.sources import Group, Readable, SearchSource, Text

A_GM = Reader(is_gm=True, is_author=False, is_recipient=False)


def readers_of(event: Event) -> dict[int, Reader]:
    """By `EVERYONE`, `GMS` or a member's primary key."""
    readers = {GMS: A_GM} if event.audience in SEEN_BY_GMS else {}
    if event.audience == Audience.TABLE:
        readers[EVERYONE] = ONLOOKER
    elif event.audience != Audience.SECRET:
        for seat in filter(None, (event.author_id, event.recipient_id)):
            readers[seat] = Reader(False, seat == event.author_id, seat == event.recipient_id)
    return readers


class Log(SearchSource[Event]):
    name = "log"
    group = Group.LOG
    model = Event

    def listen(self) -> None:
        """The indexer follows the log by its sequence, so logging an event costs nothing more."""
        post_save.connect(self._rewritten, Event)

    def _rewritten(self, instance: Event, created: bool, **_: object) -> None:
        if not created:
            self._note(instance)

    def visible_to(self, member: Member) -> QuerySet[Event]:
        return listed_for(member)

    def fetch(self, keys: Collection[int], member: Member) -> QuerySet[Event]:
        return listed_for(member).among(keys)

    def texts(self, row: Event) -> Mapping[int, Text]:
        if not row.listed:
            return {}
        return {who: Text(body=entry_for(row, reader, "").words) for who, reader in readers_of(row).items()}

    def read(self, row: Event, member: Member) -> Readable:
        slug = member.campaign.slug
        entry = entry_seen_by(member, row)
        url = f"{reverse('log_at', args=[slug, row.uid])}#entry-{row.uid}"
        label = "Undone" if entry.undone else "" if entry.audience is Audience.TABLE else entry.audience.label
        if not entry.undone and entry.audience is Audience.GM and row.recipient_id and not row.author_id:
            label = "Not for everyone"  # It came from the GMs, as a clue for one player does.
        return Readable(Text(body=entry.words), url, "scroll", label, row.created_at)


def drop_terms(campaign: Campaign, events: Sequence[int]) -> None:
    SearchTerm.objects.of_rows(campaign, Log.name, events).delete()
