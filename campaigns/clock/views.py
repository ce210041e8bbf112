from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns.access.guards import for_gms
from campaigns.clock import actions
from campaigns.clock.actions import CalendarChoice
from campaigns.clock.editor import OFFERS, MonthRow, MoonRow, editor_for, read_choice
from campaigns.clock.forms import MOVE, MomentForm
from campaigns.core.members import Member
from foundation.web.forms import valid
from foundation.web.keys import key_of
from foundation.web.responses import done, go_to
from rules.calendars.grids import MonthGrid, day_asked_for
from rules.calendars.known import CalendarKind
from rules.calendars.reading import distance_in_words, read_date
from rules.refusal import Clash, Refusal

EDITOR = "calendar/editor.html"
DATE_FIELD = "calendar/date_field.html"


@for_gms("GET", "POST")
def set_face(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method != "POST":
        return render(request, "campaigns/clock_set.html", {"form": MomentForm.showing(member.campaign.moment)})
    sent = valid(MomentForm(request.POST))
    actions.set_face(member, sent["date"], sent["time"], taking_along=sent["others"] == MOVE, key=key_of(request))
    return done()


@for_gms("POST")
def undo(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.undo(member, uid)
    return done()


@for_gms("GET")
def echo_date(request: HttpRequest, member: Member) -> HttpResponse:
    """How a date field's text is understood, while it is typed."""
    calendar, today = member.campaign.calendar, member.campaign.moment.day
    typed = _typed_date(request)
    try:
        day = read_date(calendar, typed, today)
        echo = f"{calendar.write_in_full(day)}, {distance_in_words(calendar, day, today)}"
    except Refusal as refusal:
        echo = refusal.message if typed else ""
    return render(request, f"{DATE_FIELD}#echo", {"echo": echo})


@for_gms("GET")
def pick_date(request: HttpRequest, member: Member) -> HttpResponse:
    calendar, today = member.campaign.calendar, member.campaign.moment.day
    try:
        picked = read_date(calendar, _typed_date(request), today)
    except Refusal:
        picked = None
    shown = day_asked_for(calendar, request.GET.get("day", ""), today if picked is None else picked)
    context = {"grid": MonthGrid.around(calendar, shown), "today": today, "picked": picked}
    return render(request, "calendar/picker.html", context)


@for_gms("GET", "POST")
def change_calendar(request: HttpRequest, member: Member) -> HttpResponse:
    campaign, kind = member.campaign, _kind(request, member)
    if request.method != "POST":
        editor = editor_for(campaign, kind)
        context = {"editor": editor, "offers": OFFERS, "blank_month": MonthRow(), "blank_moon": MoonRow()}
        return render(request, EDITOR, context | _preview(editor.choice))
    choice = read_choice(campaign, kind, request.POST)
    try:
        actions.change_calendar(member, choice, request.POST.get("seen", ""), key_of(request))
    except Clash as clash:
        return render(request, f"{EDITOR}#saving", {"warning": clash.message}, status=HTTPStatus.CONFLICT)
    return go_to(request, reverse("month", args=[campaign.slug]))


@for_gms("POST")
def preview_calendar(request: HttpRequest, member: Member) -> HttpResponse:
    try:
        context = _preview(read_choice(member.campaign, _kind(request, member), request.POST))
    except Refusal as refusal:
        context = {"fault": refusal.message}
    return render(request, f"{EDITOR}#preview", context)


def _typed_date(request: HttpRequest) -> str:
    return request.GET.get("until", request.GET.get("date", "")).strip()


def _kind(request: HttpRequest, member: Member) -> CalendarKind:
    return next((each for each in CalendarKind if each == request.GET.get("kind")), member.campaign.calendar_in_use)


def _preview(choice: CalendarChoice) -> dict[str, object]:
    calendar, today = choice.calendar, choice.today
    return {
        "grid": MonthGrid.around(calendar, today),
        "today": today,
        "today_in_full": calendar.write_in_full(today),
        "year": calendar.year_in_words(today) if calendar.has_years else "",
    }
