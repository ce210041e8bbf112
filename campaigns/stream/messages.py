"""Events in the form of server-sent messages."""

import json
from dataclasses import dataclass, field

from campaigns.access.view_as import links_viewed_as
from campaigns.core.members import Member
from campaigns.log.entries import entry_for
from campaigns.log.events import Reader
from campaigns.log.models import Audience, Event


def message(name: str, data: object, cursor: str = "") -> bytes:
    identity = f"id: {cursor}\n" if cursor else ""
    return f"{identity}event: {name}\ndata: {json.dumps(data, ensure_ascii=False)}\n\n".encode()


PING = message("ping", {})


@dataclass
class Delivery:
    """An event being sent out. Its message is rendered once for each kind of reader."""

    event: Event
    _drawn: dict[Reader, bytes] = field(default_factory=dict)
    _markup: dict[Reader, str] = field(default_factory=dict)

    def ends_stream_of(self, member: Member) -> bool:
        viewer = member.watched_by or member
        return self.event.body.alters_access and self.event.recipient_id in (None, member.pk, viewer.pk)

    def message_for(self, member: Member, slug: str) -> bytes:
        return self._watched(member, member.watched_by, slug) if member.watched_by else self._shared(member, slug)

    def _watched(self, member: Member, gm: Member, slug: str) -> bytes:
        if not (self.event.reaches(self.event.reader(gm)) or self.event.body.overheard):
            return b""
        with links_viewed_as(member.uid):  # Links carry the /as/ prefix here, so the HTML cannot be shared.
            return Delivery(self.event)._shared(member, slug)

    def _shared(self, member: Member, slug: str) -> bytes:
        reader = self.event.reader(member)
        if reader not in self._drawn:
            self._drawn[reader] = self._draw(reader, slug) if self.event.reaches(reader) else b""
        return self._drawn[reader]

    def _html(self, reader: Reader, slug: str) -> str:
        if self.event.audience == Audience.TABLE:
            reader = self.event.body.looks_as_to(reader)
        if reader not in self._markup:
            self._markup[reader] = entry_for(self.event, reader, slug).html
        return self._markup[reader]

    def _draw(self, reader: Reader, slug: str) -> bytes:
        event = self.event
        entry = entry_for(event, reader, slug)
        news = {
            "html": self._html(reader, slug) if event.listed else "",
            "topics": event.topics + (event.gm_topics if reader.is_gm else []),
            "alert": entry.body.alert(reader),
            "signal": entry.body.signal(),
        }
        news = {name: value for name, value in news.items() if value}
        return message("news", news, event.uid) if news else b""
