"""The calendar's events, as properties of notes of their own. All come back in as secrets."""

from collections.abc import Iterator
from typing import NamedTuple

from campaigns.log.events import Notice
from campaigns.log.journal import Journal
from campaigns.log.models import Audience
from lore.occasions.actions import add_secretly
from lore.occasions.forms import fields_of
from lore.occasions.models import Occasion
from lore.occasions.queries import occasions_for
from lore.vaults.extras import Extra, ExtraNote
from lore.vaults.extras.lines import marked
from lore.vaults.incoming import IncomingNote
from lore.vaults.outgoing import Export
from lore.vaults.properties import UNSTORABLE, as_line
from lore.vaults.values import values_of
from lore.wiki.models import Page, Readership
from rules.clock import counted
from rules.secrets.marks import MARK

KEY = "calendar_events"
IN_A_NOTE = 50  # With more, long notes could make its front matter too long to be read.
LINES = ("title", "date", "time", "repeat", "every", "until")
SYNONYMS = {"daily": "day", "weekly": "week", "monthly": "month", "yearly": "year", "never": ""}


class Listed(NamedTuple):
    fields: dict[str, str]  # as the form has them
    page: str  # its uid


class CalendarEvents(Extra[list[Listed]]):
    name = KEY
    keys = (KEY,)
    outlives_its_page = True

    def notes(self, export: Export) -> Iterator[ExtraNote]:
        listed = [_written(row, export) for row in occasions_for(export.member).order_by("day", "uid")]
        for start in range(0, len(listed), IN_A_NOTE):
            text = "The calendar’s events are in this note’s properties."
            yield ExtraNote("Events", text, properties={KEY: listed[start : start + IN_A_NOTE]})

    def take(self, note: IncomingNote) -> list[Listed] | None:
        items, taken, left = note.properties.pop(KEY, []), [], []
        for item in items if isinstance(items, list) else [items]:
            if listed := _read(note, item):
                taken.append(listed)
                note.tell(f"Event: {listed.fields['title']}, {listed.fields['date']}", secret=True)
            else:
                left.append(item)
        if left:
            note.properties[KEY] = left
            note.warn("An event needs a “title” and a “date”. What lacks them is kept in a secret passage.")
        return taken or None

    def store(self, journal: Journal, page: Page, taken: list[Listed]) -> None:
        """Dates can be read only now, by the campaign's calendar."""
        shared = Page.objects.filter(campaign=journal.campaign).exclude(audience=Readership.PRIVATE)
        pages = {each.uid: each for each in shared.filter(uid__in={it.page for it in taken}).without_text()}
        if faults := add_secretly(journal, [(it.fields, pages.get(it.page)) for it in taken]):
            text = f"The calendar could not take {counted(len(faults), 'event')} of {page.title}. {faults[0]}"
            journal.record(Notice(text=text, icon="calendar"), Audience.SECRET)


def _written(row: Occasion, export: Export) -> dict[str, object]:
    fields = fields_of(row, export.member.campaign)
    fields["title"] = marked(row.title, secret=row.secret)
    fields["every"] = row.every if row.every > 1 else ""
    fields["page"] = export.link(row.page_id or 0)
    return {name: fields[name] for name in (*LINES, "page", "note") if fields[name]}


def _read(note: IncomingNote, item: object) -> Listed | None:
    given = {as_line(name).lower(): value for name, value in item.items()} if isinstance(item, dict) else {}
    fields = {name: as_line(given.get(name, "")) for name in LINES}
    prose = given.get("note", "")
    fields["note"] = UNSTORABLE.sub("", prose) if isinstance(prose, str) else as_line(prose)
    if ":" not in (repeat := fields["repeat"]):  # A moon's name keeps its capitals.
        fields["repeat"] = SYNONYMS.get(repeat.lower(), repeat.lower())
    fields = {name: value.replace(MARK, "").strip() for name, value in fields.items()}
    page = next(filter(None, map(note.page, values_of(given.get("page", "")))), None)
    return Listed(fields, page.uid if page else "") if fields["title"] and fields["date"] else None
