from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.access.guards import for_gms, for_members
from campaigns.core.members import Member
from campaigns.log.models import Event
from foundation.web.addresses import address_of
from foundation.web.forms import refusals_on
from foundation.web.keys import key_of
from foundation.web.responses import done, render_live
from lore.occasions import actions
from lore.occasions.forms import EVERYONE, OccasionForm, fields_of
from lore.occasions.models import Occasion
from lore.occasions.queries import find_occasion, month_for
from lore.occasions.visibility import next_view_of
from lore.wiki.actions import editing
from lore.wiki.links import names_for
from lore.wiki.models import PageName, Readership
from lore.wiki.page_fields import name_for
from lore.wiki.references import key_for, written
from rules.calendars.grids import day_asked_for
from rules.calendars.reading import read_date
from rules.refusal import Refusal
from rules.text.words import quoted

FORM = "calendar/occasion_form.html"
MOST_SUGGESTED = 10


@for_members("GET")
def month(request: HttpRequest, member: Member) -> HttpResponse:
    calendar, today, typed = member.campaign.calendar, member.campaign.moment.day, request.GET.get("date", "").strip()
    context: dict[str, object] = {}
    try:
        if typed:
            return redirect(f"{request.path}?day={read_date(calendar, typed, today)}")
    except Refusal as refusal:
        context = {"typed": typed, "fault": refusal.message}
    day = day_asked_for(calendar, request.GET.get("day", ""), today)
    # Today's month follows the clock into the next.
    context |= {"month": month_for(member, day), "query": "" if day == today else f"day={day}&"}
    context["editable"] = member.is_gm and not member.campaign.archived_at
    context["today_in_full"] = calendar.write_in_full(today)
    return render_live(request, "calendar/month.html", "month", context)


@for_members("GET")
def show(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    return redirect(next_view_of(find_occasion(member, uid), member.campaign).url)


@for_gms("GET", "POST")
def add(request: HttpRequest, member: Member) -> HttpResponse:
    form = OccasionForm(member.campaign, request.POST or None, _proposed(request, member))
    if form.is_valid():
        with refusals_on(form):
            return _saved(member, actions.add(member, form.cleaned_data, key_of(request)))
    return _asking(request, form, None)


@for_gms("GET", "POST")
def edit(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    row = find_occasion(member, uid)
    form = OccasionForm(member.campaign, request.POST or None, fields_of(row, member.campaign))
    if form.is_valid():
        with form.revising() as revision:
            return _saved(member, *actions.edit(member, uid, revision, key_of(request)))
    return _asking(request, form, row)


@for_gms("POST")
def undo_edit(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    return done(f"{quoted(actions.undo_edit(member, uid, key_of(request)).title)} is as it was.")


@for_gms("POST")
def delete(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.delete(member, uid, key_of(request))
    return done()


@for_gms("GET")
def pages(request: HttpRequest, member: Member) -> HttpResponse:
    typed = key_for(request.GET.get("page", "")[:200])
    names = names_for(member).filter(standing=PageName.Standing.TITLE, key__contains=typed)
    found = list(names.exclude(page__audience=Readership.PRIVATE).order_by("key", "pk")[:MOST_SUGGESTED])
    keys = [each.key for each in found]
    titles = [written(it.page.title, it.page.uid, ambiguous=keys.count(it.key) > 1) for it in found]
    return render(request, f"{FORM}#pages", {"titles": titles})


def _proposed(request: HttpRequest, member: Member) -> dict[str, Any]:
    calendar = member.campaign.calendar
    day = day_asked_for(calendar, request.GET.get("day", ""), member.campaign.moment.day)
    proposed = {"date": calendar.write(day), "audience": EVERYONE, "every": 1}
    if uid := request.GET.get("page"):
        proposed["page"] = name_for(member, editing.find(member, uid))
    return proposed


def _saved(member: Member, row: Occasion, step: Event | None = None) -> HttpResponse:
    """It may be in a month that is not on show."""
    undo = address_of("occasion_undo", member.campaign.slug, step.uid) if step else ""
    return done(f"Saved for {next_view_of(row, member.campaign).when}.", undo=undo)


def _asking(request: HttpRequest, form: OccasionForm, row: Occasion | None) -> HttpResponse:
    unfolded = any(form[name].value() or form[name].errors for name in ("time", "page", "note"))
    context = {"form": form, "uid": row and row.uid, "unfolded": unfolded}
    return render(request, FORM, context, status=HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK)
