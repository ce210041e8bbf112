from collections.abc import Collection, Mapping

from django.db.models import QuerySet
from django.urls import reverse

from campaigns.log.entries import entry_for, entry_seen_by, listed_for
from campaigns.log.happenings import ONLOOKER, Reader
from campaigns.log.models import SEEN_BY_GMS, Audience, Event
from campaigns.members.models import Member
from campaigns.search.models import EVERYONE, GMS
from campaigns.search.sources import Group, Reading, Source, Text

A_GM = Reader(is_gm=True, is_author=False, is_recipient=False)


class Log(Source[Event]):
    name = "log"
    group = Group.LOG
    model = Event
    topic = "entry"

    def listen(self) -> None:
        """The indexer follows the log by its sequence, so logging an event costs nothing more."""

    def visible_to(self, member: Member) -> QuerySet[Event]:
        return listed_for(member)

    def fetch(self, keys: Collection[int], member: Member) -> QuerySet[Event]:
        return listed_for(member).among(keys)

    def texts(self, row: Event) -> Mapping[int, Text]:
        if not row.listed:
            return {}
        readers = {GMS: A_GM} if row.audience in SEEN_BY_GMS else {}
        if row.audience == Audience.TABLE:
            readers[EVERYONE] = ONLOOKER
        elif row.audience != Audience.SECRET:
            for seat in filter(None, (row.author_id, row.recipient_id)):
                readers[seat] = Reader(False, seat == row.author_id, seat == row.recipient_id)
        return {who: Text(body=entry_for(row, reader, "").words) for who, reader in readers.items()}

    def read(self, row: Event, member: Member) -> Reading:
        slug = member.campaign.slug
        entry = entry_seen_by(member, row)
        url = f"{reverse('log_at', args=[slug, row.uid])}#entry-{row.uid}"
        label = "Undone" if entry.undone else "" if entry.audience is Audience.TABLE else entry.audience.label
        return Reading(Text(body=entry.words), url, "scroll", label, row.created_at)
