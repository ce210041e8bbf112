from collections.abc import Callable
from http import HTTPStatus

from django.core.paginator import Paginator
from django.db.models import Exists
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns.access.guards import for_gms, for_members, for_players
from campaigns.core.members import Member
from campaigns.schedule.actions import planning, repeating
from campaigns.schedule.forms import AnswerForm, BookingForm, EveningForm, NewForm, SeriesForm
from campaigns.schedule.plans import USUAL_TIME, EveningPlan, evening_details, series_details
from campaigns.schedule.polls import open_polls, poll_for
from campaigns.schedule.queries import evenings_of, running_series, shown_to
from campaigns.schedule.zones import LocalTime, reader_zone, zone_label
from foundation.web.forms import valid
from foundation.web.keys import key_of
from foundation.web.responses import done
from foundation.web.revisions import Revision

EVENINGS_A_PAGE = 4


def coming_context(request: HttpRequest, member: Member) -> dict[str, object]:
    zone = reader_zone(request)
    evenings = evenings_of(member.campaign).coming().select_related("poll")
    page = Paginator(evenings, EVENINGS_A_PAGE).get_page(request.GET.get("ahead"))
    return {
        "ahead": page,
        "coming": shown_to(member, zone, page),
        "poll": poll_for(member, zone),
        "running": running_series(member.campaign),
        "zone_label": zone_label(zone),
    }


def next_context(request: HttpRequest, member: Member) -> dict[str, object]:
    polls = open_polls(member.campaign)
    evening = evenings_of(member.campaign).standing().annotate(polling=Exists(polls)).first()
    shown = shown_to(member, reader_zone(request), [evening])[0] if evening else None
    polling = vars(evening)["polling"] if evening else polls.exists()
    return {"member": member, "campaign": member.campaign, "shown": shown, "polling": polling}


@for_members("GET")
def coming(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "schedule/coming.html", coming_context(request, member))


@for_members("GET")
def upcoming(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "schedule/next.html", next_context(request, member))


@for_gms("GET", "POST")
def new(request: HttpRequest, member: Member) -> HttpResponse:
    def save(revision: Revision) -> str:
        plan = EveningPlan.typed(revision.typed)
        if plan.repeat:
            return f"Scheduled. {repeating.begin(member, plan, key_of(request)).wording}."
        return f"Scheduled for {planning.schedule(member, plan, key_of(request)).start}."

    usual = {"time": USUAL_TIME, "minutes": 240, "zone": reader_zone(request), "weeks": 1}
    if latest := evenings_of(member.campaign).order_by("pk").last():
        usual |= evening_details(latest) | {"day": "", "title": ""}
    return dialog(request, NewForm(request.POST or None, usual), save, "Schedule a session", "Schedule")


@for_gms("GET", "POST")
def edit(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    def save(revision: Revision) -> str:
        evening = planning.change(member, uid, revision, key_of(request))
        return f"Saved, for {LocalTime(evening.starts_at, reader_zone(request))}."

    details = evening_details(get_object_or_404(evenings_of(member.campaign), uid=uid))
    return dialog(request, EveningForm(request.POST or None, details), save, "Move or change this evening")


@for_gms("GET", "POST")
def edit_series(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    def save(revision: Revision) -> str:
        return f"Saved. {repeating.change(member, uid, revision, key_of(request)).wording}."

    details = series_details(get_object_or_404(member.campaign.series_set, uid=uid))
    return dialog(request, SeriesForm(request.POST or None, details), save, "Change the series")


def dialog(
    request: HttpRequest, form: BookingForm, save: Callable[[Revision], str], heading: str, submit: str = "Save"
) -> HttpResponse:
    if form.is_valid():
        with form.revising() as revision:
            return done(save(revision))
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK
    return render(request, "schedule/form.html", {"form": form, "heading": heading, "submit": submit}, status=status)


@for_gms("POST")
def end_series(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    repeating.end(member, uid, key_of(request))
    return done("The series has ended.")


@for_gms("POST")
def cancel(request: HttpRequest, member: Member, uid: str, cancelled: bool) -> HttpResponse:
    planning.set_cancelled(member, uid, cancelled=cancelled, key=key_of(request))
    return done("Cancelled. You can bring it back under Sessions." if cancelled else "It is on again.")


@for_players("POST")
def answer(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    given = valid(AnswerForm(request.POST))
    planning.answer(member, uid, given["reply"], given["start"])
    return done()
