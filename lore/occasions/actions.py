from collections.abc import Iterable, Mapping
from datetime import time
from typing import Any

from django.db.models import Count, Q
from django.shortcuts import get_object_or_404

from campaigns.clock.due import reset_alarm
from campaigns.core.campaigns import Campaign
from campaigns.core.members import Member
from campaigns.log.journal import Journal, writing_as_gm
from campaigns.log.models import Audience, Event
from campaigns.log.topics import Topic
from foundation.web.forms import refusals_about, valid
from foundation.web.revisions import Revision
from lore.occasions.events import OccasionEdited
from lore.occasions.forms import SECRET, OccasionForm, fields_of, read_repeat
from lore.occasions.models import MOST_OCCASIONS, MOST_REPEATING, Occasion
from lore.occasions.queries import find_occasion
from lore.search.sources import SOURCES
from lore.wiki.models import Page, Readership
from lore.wiki.page_fields import page_called
from lore.wiki.references import written
from rules.calendars.calendar import Calendar
from rules.calendars.converting import as_written
from rules.calendars.moons import LONGEST_CYCLE
from rules.calendars.reading import read_date
from rules.calendars.repeats import Unit
from rules.clock import ClockFace
from rules.refusal import Refusal
from rules.text.words import quoted


def add(gm: Member, typed: Mapping[str, Any], key: str = "") -> Occasion:
    """`typed` has the form's fields, of which only the title and the date are needed."""
    with writing_as_gm(gm, key) as journal:
        row = Occasion(campaign=journal.campaign)
        _save(journal, gm, row, typed)
        return row


def add_secretly(journal: Journal, listed: Iterable[tuple[Mapping[str, str], Page | None]]) -> list[str]:
    """For an import. It passes over those that the campaign has already, and returns why it left out any others."""
    campaign, new, faults = journal.campaign, list[Occasion](), list[str]()
    had = list(Occasion.objects.filter(campaign=campaign).values_list("title", "day", "minute", "unit"))
    known, repeating = set(had), sum(bool(unit) for *_, unit in had)
    for typed, page in listed:
        row = Occasion(campaign=campaign, page=page)
        try:
            _fill_in(campaign, row, valid(OccasionForm(campaign, {**typed, "audience": SECRET}, {})))
            if (row.title, row.day, row.minute, row.unit) not in known:
                _require_room(row, len(had) + len(new), repeating)
                new.append(row)
                repeating += bool(row.unit)
        except Refusal as refusal:
            faults.append(f"{quoted(typed['title'])}: {refusal.message}")
    SOURCES["occasion"].note_all(Occasion.objects.bulk_create(new))
    journal.refresh(Topic.CALENDAR, public=False)
    reset_alarm(journal)
    return faults


def edit(gm: Member, uid: str, revision: Revision, key: str = "") -> tuple[Occasion, Event | None]:
    """Also returns the step to undo, if anything has changed."""
    with writing_as_gm(gm, key) as journal:
        row = find_occasion(gm, uid)
        was = fields_of(row, journal.campaign)
        if (fields := revision.onto(was)) == was:
            return row, None
        before = _exact_fields(row, journal.campaign)
        _announce(journal, row)
        _save(journal, gm, row, fields)
        step = OccasionEdited(occasion=row.uid, before=before, after=_exact_fields(row, journal.campaign))
        return row, journal.record(step, Audience.SECRET)


def undo_edit(gm: Member, step_uid: str, key: str = "") -> Occasion:
    with writing_as_gm(gm, key) as journal:
        step = get_object_or_404(Event.objects.visible_to(gm), uid=step_uid, kind=OccasionEdited.kind).body
        assert isinstance(step, OccasionEdited)
        row = find_occasion(gm, step.occasion)
        if _exact_fields(row, journal.campaign) != step.after:
            raise Refusal("That event has been changed again since, so it is left as it is.")
        _announce(journal, row)
        _save(journal, gm, row, step.before)
        return row


def delete(gm: Member, uid: str, key: str = "") -> None:
    with writing_as_gm(gm, key) as journal:
        row = find_occasion(gm, uid)
        _announce(journal, row)
        row.delete()


def follow_calendar(journal: Journal, was: ClockFace, keep_written: bool) -> None:
    """A stored day keeps its distance from today by itself. Only keeping its name takes a change."""
    face = journal.campaign.clock_face
    keep_written = keep_written and was.calendar.has_years and face.calendar.has_years
    renamed = _renamed_moons(was.calendar, face.calendar)

    def converted(day: int) -> int:
        return as_written(day + was.days_moved, was.calendar, face.calendar) - face.days_moved

    rows = Occasion.objects.filter(Q() if keep_written else Q(moon__in=renamed), campaign=journal.campaign)
    for row in map(journal.rows.share, rows):
        with journal.editing(row) as dates:
            dates.moon = renamed.get(dates.moon, dates.moon)
            if keep_written:
                dates.day = converted(dates.day)
                dates.last_day = None if dates.last_day is None else max(converted(dates.last_day), dates.day)


def _renamed_moons(old: Calendar, new: Calendar) -> dict[str, str]:
    gone = [moon.name for moon in old.moons if not new.moon_named(moon.name)]
    come = [moon.name for moon in new.moons if not old.moon_named(moon.name)]
    return dict(zip(gone, come, strict=False))


def _exact_fields(row: Occasion, campaign: Campaign) -> dict[str, Any]:
    """The form's, with a name for its page that no other can come to have."""
    return fields_of(row, campaign) | {
        "page": written(row.page.title, row.page.uid, ambiguous=True) if row.page else ""
    }


def _save(journal: Journal, gm: Member, row: Occasion, fields: Mapping[str, Any]) -> None:
    _fill_in(journal.campaign, row, fields)
    named = fields.get("page", "")
    if not (row.page and named == fields_of(row, journal.campaign)["page"]):
        row.page = page_called(gm, named)
    others = Occasion.objects.filter(campaign=row.campaign_id).exclude(uid=row.uid)
    _require_room(row, **others.aggregate(others=Count("pk"), repeating=Count("pk", filter=~Q(unit=""))))
    row.save()
    _announce(journal, row)
    reset_alarm(journal)


def _fill_in(campaign: Campaign, row: Occasion, fields: Mapping[str, Any]) -> None:
    """All but its page."""
    row.title, row.note, row.secret = fields["title"], fields.get("note", ""), fields.get("audience") == SECRET
    calendar, moved, today = campaign.calendar, campaign.clock_face.days_moved, campaign.moment.day
    with refusals_about("date"):
        row.day = read_date(calendar, fields["date"], today) - moved
    hour = time.fromisoformat(fields["time"]) if fields.get("time") else None
    row.minute = None if hour is None else hour.hour * 60 + hour.minute
    row.unit, row.phase, row.moon = read_repeat(fields.get("repeat", ""))
    row.every = 1 if row.unit in ("", Unit.MOON) else fields.get("every") or 1
    with refusals_about("until"):
        row.last_day = read_date(calendar, fields["until"], today) - moved if row.unit and fields.get("until") else None
    recurrence = row.recurrence(moved)
    recurrence.require_sound(calendar)
    if row.unit == Unit.MOON:  # Its date is then one on which it happens.
        row.day = next(recurrence.days(calendar, recurrence.first, recurrence.first + LONGEST_CYCLE)) - moved


def _require_room(row: Occasion, others: int, repeating: int) -> None:
    if others >= MOST_OCCASIONS:
        raise Refusal(f"A campaign has room for {MOST_OCCASIONS:,} events. Delete one first.")
    if row.unit and repeating >= MOST_REPEATING:
        raise Refusal(f"A campaign has room for {MOST_REPEATING} events that repeat.", field="repeat")


def _announce(journal: Journal, row: Occasion) -> None:
    """To those who know of it as it stands."""
    page, topics = row.page, [Topic.CALENDAR, Topic.WIKI] if row.page else [Topic.CALENDAR]
    journal.refresh(*topics, public=row.is_public)
    if page and page.audience == Readership.CHOSEN and not row.secret:
        for reader in page.readers.select_related("member"):
            journal.refresh_for(reader.member, *topics)
