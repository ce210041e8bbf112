from dataclasses import dataclass, replace
from datetime import time

from django.db.models import F
from django.shortcuts import get_object_or_404

from campaigns.clock.events import ClockSet
from campaigns.clock.hooks import CALENDAR_CHANGED, REWOUND, Rewind
from campaigns.clock.models import Clock
from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from campaigns.log import undoing
from campaigns.log.entries import listed_for
from campaigns.log.journal import Journal, writing_as_gm
from campaigns.log.models import Event
from campaigns.log.topics import Topic
from foundation.web.forms import refusals_about
from rules.calendars.calendar import Calendar
from rules.calendars.known import CalendarKind
from rules.calendars.reading import read_date
from rules.clock import DAY, Moment
from rules.refusal import Clash


@dataclass(frozen=True)
class CalendarChoice:
    kind: CalendarKind
    calendar: Calendar
    today: int
    as_written: bool = False  # Otherwise each event stays as many days from today as it is.


def set_face(gm: Member, date: str, hour: time, *, taking_along: bool = False, key: str = "") -> None:
    """Sets the date and time that the clock shows, without letting any game time pass."""
    with writing_as_gm(gm, key) as journal:
        campaign = journal.campaign
        with refusals_about("date"):
            moment = Moment(read_date(campaign.calendar, date, campaign.moment.day), hour, campaign.calendar)
        if campaign.moment == moment:
            return
        face = campaign.clock_face.showing(moment, campaign.clock, taking_along=taking_along)
        with journal.editing(Clock.of(journal)) as reading:
            reading.start, reading.skipped = face.start, face.skipped
        journal.record(ClockSet(moment=str(moment)))


def change_calendar(gm: Member, choice: CalendarChoice, seen: str, key: str = "") -> None:
    """`seen` is today's date as the form showed it. Saving a form from yesterday would turn the clock back."""
    with writing_as_gm(gm, key) as journal:
        campaign = journal.campaign
        was, now = campaign.clock_face, campaign.moment
        if seen != now.date:
            raise Clash(f"The date has become {now.date} since you began. Check today’s date here, and save again.")
        if now == replace(now, day=choice.today, calendar=choice.calendar):
            return
        with journal.editing(Clock.of(journal)) as reading:
            reading.start += (choice.today - now.day) * DAY
            reading.dated = choice.kind is not CalendarKind.DAYS
            if reading.dated:
                reading.kind = choice.kind
            if choice.kind is CalendarKind.OWN:
                reading.own = choice.calendar.model_dump(mode="json")
        journal.record(ClockSet(moment=str(campaign.moment), new_calendar=True))
        CALENDAR_CHANGED.run(journal, was, choice.as_written)


def undo(gm: Member, uid: str) -> None:
    with writing_as_gm(gm) as journal:
        setting = get_object_or_404(listed_for(gm), uid=uid, kind=ClockSet.kind)
        later = listed_for(gm).filter(kind=ClockSet.kind, undone=False, sequence__gt=setting.sequence)
        if not setting.undone and later.exists():
            raise Clash("The date or the calendar has been changed again since. Undo that first.")
        rewind(journal, setting, skip_clashes=True)


def rewind(journal: Journal, step: Event, *, skip_clashes: bool = False) -> Rewind:
    """Undoes a step that moved the clock or its face."""
    campaign = journal.campaign
    elapsed, skipped = campaign.clock, campaign.clock_skipped
    undoing.retrace(journal, step, back=True, skip_deleted=True, skip_clashes=skip_clashes)
    back = Rewind(step.created_at, elapsed - campaign.clock, skipped - campaign.clock_skipped)
    ended = GameSession.objects.filter(campaign=campaign, ended_at__gt=back.since)
    if ended.update(clock=F("clock") - back.elapsed, clock_skipped=F("clock_skipped") - back.skipped):
        journal.refresh(Topic.SESSION)
    REWOUND.run(journal, back)
    return back
