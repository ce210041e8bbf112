"""The timeline as one note, with every event on it."""

from collections.abc import Iterator

from campaigns.core.members import Member
from lore.occasions.visibility import OccasionView
from lore.recaps.linking import literal
from lore.timeline.entries import Chapter, Dated, Entry, Obituary, entries_at
from lore.timeline.ordering import Position, positions_for
from lore.vaults.extras import Extra, ExtraNote
from lore.vaults.outgoing import Export
from lore.wiki.models import Readership
from lore.wiki.references import written
from rules.secrets.marks import sealed

AT_A_TIME = 200


class TimelineNotes(Extra[None]):
    name = "timeline"

    def notes(self, export: Export) -> Iterator[ExtraNote]:
        if lines := [_line(each, export.member) for each in _entries(export.member)]:
            today = f"Today is {literal(export.member.campaign.moment.date)}."
            yield ExtraNote("Timeline", "\n".join([today, "", *lines]))


def _entries(member: Member) -> Iterator[Entry]:
    positions = [Position(*each) for each in positions_for(member)]
    for start in range(0, len(positions), AT_A_TIME):
        yield from entries_at(member, positions[start : start + AT_A_TIME])


def _line(entry: Entry, member: Member) -> str:
    """What players do not know of is a secret passage, so that it stays so if the note is imported and shared."""
    if isinstance(entry, Chapter):
        told = f"{literal(entry.session.heading)}. {literal(entry.opening or '')}"
        return f"- {_dated(entry.session.ended_on, told)}"
    if isinstance(entry, Dated):
        line, secret = _dated(entry.occasion.when, _of_occasion(entry.occasion)), not entry.occasion.public
    else:
        line, secret = _dated(entry.moment, _of_death(entry)), entry.audience is not Readership.EVERYONE
    return f"- {sealed(line, padding='') if secret and member.is_gm else line}"


def _dated(when: object, text: str) -> str:
    return (f"**{literal(str(when))}:** {text}" if when else text).strip()


def _of_occasion(it: OccasionView) -> str:
    repeats = f" ({literal(it.repeats)})" if it.repeats else ""
    page = f"See [[{written(it.page.title, it.page.uid, ambiguous=True)}]]." if it.page else ""
    return " ".join(filter(None, [f"{literal(it.title)}{repeats}.", literal(it.note), page]))


def _of_death(it: Obituary) -> str:
    return f"[[{written(it.name, it.page, ambiguous=True)}]] dies." if it.page else f"{literal(it.name)} dies."
