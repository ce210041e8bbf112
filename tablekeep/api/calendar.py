from typing import Literal

from django.db.models import Q
from ninja import Query, Router
from pydantic import BaseModel, Field

from foundation.web.links import public_url
from lore.occasions.queries import occasions_for
from lore.occasions.visibility import OccasionView, view_of
from lore.timeline.entries import Chapter, Dated, Entry, entries_at
from lore.timeline.ordering import Position, positions_for
from rules.calendars.known import CalendarKind
from rules.calendars.moons import Phase
from rules.refusal import Refusal
from tablekeep.api.access import CampaignId, Request, seat
from tablekeep.api.errors import failing
from tablekeep.api.shapes import GameDate, Listing, Paging

router = Router(tags=["Calendar"])


class CalendarMonth(BaseModel):
    name: str
    days: int = Field(description="In this year.")
    festival: bool = Field(description="Its days lie outside the week.")


class MoonTonight(BaseModel):
    name: str
    phase: Phase


class GameCalendar(BaseModel):
    kind: CalendarKind
    today: GameDate
    year: int | None = Field(description="Null for `days`.")
    weekday: str | None = Field(description="Null on a festival, and if the days have no names.")
    weekdays: list[str]
    months: list[CalendarMonth] = Field(description="Empty for `days` and `imperial`.")
    moons: list[MoonTonight]


class CalendarEvent(BaseModel):
    id: str
    title: str
    note: str
    date: GameDate = Field(description="Its first.")
    next_date: GameDate | None = Field(description="Today or later. Null once it is over.")
    repeats: str | None = Field(description="In words, such as `Every 2 weeks`.")
    secret: bool = Field(description="Only GMs get it.")
    page: str | None = Field(description="The `id` of the wiki page that it belongs to.")
    url: str = Field(description="Its page, for a browser.")


class CalendarEventList(Listing):
    items: list[CalendarEvent]


class TimelineEntry(BaseModel):
    id: str = Field(description="For a session or an event, its own.")
    kind: Literal["session", "event", "death"]
    title: str = Field(description="For a death, who died.")
    text: str = Field(description="The opening of a session's recap, or an event's note.")
    date: GameDate | None = Field(description="Null for a live session, and if the clock has never been used.")
    page: str | None = Field(description="The `id` of the wiki page that it is about.")
    url: str = Field(description="Its page, for a browser.")


class TimelineList(Listing):
    items: list[TimelineEntry]


@router.get("/campaigns/{campaign}/calendar", response={200: GameCalendar, **failing()})
def get_calendar(request: Request, campaign: CampaignId) -> GameCalendar:
    """The game's calendar, as it stands today."""
    row = seat(request, campaign).campaign
    calendar, today = row.calendar, row.moment.day
    year = calendar.date_of(today).year
    months = zip(calendar.months, calendar.lengths(year), strict=True) if calendar.names_months else ()
    return GameCalendar(
        kind=row.calendar_in_use,
        today=GameDate.of(row.moment),
        year=calendar.year_number(year) if calendar.has_years else None,
        weekday=calendar.weekday_name(today) or None,
        weekdays=list(calendar.weekdays),
        months=[CalendarMonth(name=month.name, days=days, festival=month.festival) for month, days in months],
        moons=[MoonTonight(name=moon.name, phase=moon.phase_on(today)) for moon in calendar.moons],
    )


@router.get("/campaigns/{campaign}/calendar/events", response={200: CalendarEventList, **failing()})
def list_calendar_events(request: Request, campaign: CampaignId, paging: Query[Paging]) -> CalendarEventList:
    """The calendar's events, by their first dates."""
    member = seat(request, campaign)
    return CalendarEventList.of(
        occasions_for(member), "day", paging, lambda row: _event(request, view_of(row, member.campaign))
    )


@router.get("/campaigns/{campaign}/timeline", response={200: TimelineList, **failing()})
def list_timeline(request: Request, campaign: CampaignId, paging: Query[Paging]) -> TimelineList:
    """Sessions, events and deaths, in order of game date."""
    member, beyond = seat(request, campaign), Q()
    if paging.cursor:
        if not (reached := list(positions_for(member, where=Q(uid=paging.cursor))[:1])):
            raise Refusal("That cursor names nothing in this list. Start again without one.", field="cursor")
        beyond = Position(*reached[0]).beyond
    found = [Position(*each) for each in positions_for(member, where=beyond)[: paging.limit + 1]]
    return TimelineList(
        items=[_entry(request, each) for each in entries_at(member, found[: paging.limit])],
        next_cursor=found[paging.limit - 1].name if len(found) > paging.limit else None,
    )


def _date(occasion: OccasionView, day: int) -> GameDate:
    hour = None if occasion.hour is None else f"{occasion.hour:%H:%M}"
    return GameDate(text=occasion.calendar.write(day), day=day, time=hour)


def _event(request: Request, it: OccasionView) -> CalendarEvent:
    return CalendarEvent(
        id=it.uid,
        title=it.title,
        note=it.note,
        date=_date(it, it.day),
        next_date=None if it.next_day is None else _date(it, it.next_day),
        repeats=it.repeats or None,
        secret=it.secret,
        page=it.page.uid if it.page else None,
        url=public_url(request, it.url),
    )


def _entry(request: Request, entry: Entry) -> TimelineEntry:
    if isinstance(entry, Dated):
        event = _event(request, entry.occasion)
        return TimelineEntry(
            kind="event", text=event.note, **event.model_dump(include={"id", "title", "date", "page", "url"})
        )
    if isinstance(entry, Chapter):
        session = entry.session
        return TimelineEntry(
            id=session.uid,
            kind="session",
            title=session.heading,
            text=entry.opening or "",
            date=GameDate.of(session.ended_on) if session.ended_on else None,
            page=None,
            url=public_url(request, session.get_absolute_url()),
        )
    date, url = GameDate.of(entry.moment) if entry.moment else None, public_url(request, entry.url)
    return TimelineEntry(id=entry.uid, kind="death", title=entry.name, text="", date=date, page=entry.page, url=url)
