from collections.abc import Sequence
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access.guards import for_gms
from campaigns.core.members import Member
from foundation.web.forms import InputsForm
from foundation.web.keys import key_of
from foundation.web.responses import done
from play.clock import actions
from play.clock.forms import MOST_DAYS, PARTY, SpanForm, exceptions_for, read_interval
from play.clock.plans import Interval, plan_for
from play.state.table import table_to_read
from rules.calendars.calendar import Calendar
from rules.inputs import Input
from rules.refusal import Clash, Refusal

PREVIEW = "play/clock/pass_time.html#preview"


@for_gms("GET")
def ask(request: HttpRequest, member: Member) -> HttpResponse:
    inputs = _inputs(member)
    context = {
        "quick_spans": _quick_spans(member.campaign.calendar),
        "most_days": MOST_DAYS,
        "span": SpanForm(auto_id="time-%s"),
        "party": InputsForm(inputs, prefix=PARTY),
        "exceptions": exceptions_for(inputs, table_to_read(member).in_play(member)) if inputs else [],
    }
    return render(request, "play/clock/pass_time.html", context)


@for_gms("POST")
def preview(request: HttpRequest, member: Member) -> HttpResponse:
    interval = _interval(request, member)
    plan = plan_for(table_to_read(member), member, interval) if interval.seconds else None
    return render(request, PREVIEW, {"plan": plan, "most_days": MOST_DAYS})


@for_gms("POST")
def confirm(request: HttpRequest, member: Member) -> HttpResponse:
    if not (interval := _interval(request, member)).seconds:
        raise Refusal("Say how much time passes.", field="days")
    try:
        actions.pass_time(member, interval, request.POST.get("previewed", ""), key_of(request))
    except Clash as clash:
        return render(request, PREVIEW, {"plan": clash.current, "warning": clash.message}, status=HTTPStatus.CONFLICT)
    return done()


@for_gms("POST")
def undo(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.undo(member, uid)
    return done()


def _quick_spans(calendar: Calendar) -> list[tuple[str, str, int]]:
    return [
        ("10 minutes", "minutes", 10),
        ("1 hour", "hours", 1),
        ("8 hours", "hours", 8),
        ("1 day", "days", 1),
        ("1 week", "days", calendar.week_length),
        ("30 days", "days", 30),
    ]


def _inputs(member: Member) -> Sequence[Input]:
    return member.campaign.game.time_inputs(member.campaign.rulebook)


def _interval(request: HttpRequest, member: Member) -> Interval:
    return read_interval(_inputs(member), table_to_read(member).in_play(member), request.POST)
