from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaigns.access.guards import for_gms, for_members
from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from campaigns.log import entries
from campaigns.schedule.queries import is_about_now, next_evening
from campaigns.schedule.zones import LocalTime, reader_zone
from campaigns.sessions import actions, transcripts
from campaigns.sessions.forms import CorrectionForm, StartForm
from campaigns.sessions.queries import attendance, find_session, latest_session, next_number, sessions_of
from foundation.web.forms import valid
from foundation.web.keys import key_of
from foundation.web.responses import attachment, done, go_to, render_live

SESSIONS_A_PAGE = 20


@for_members("GET")
def sessions(request: HttpRequest, member: Member) -> HttpResponse:
    played = sessions_of(member.campaign).prefetch_related("attendees")
    context = {"sessions": Paginator(played, SESSIONS_A_PAGE).get_page(request.GET.get("page"))}
    return render_live(request, "campaigns/sessions.html", "listing", context)


@for_members("GET")
def bar(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "campaigns/session_bar.html")


@for_gms("GET", "POST")
def start(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method != "POST":
        context = _start_dialog(request, member) | {"last": latest_session(member.campaign)}
        return render(request, "campaigns/session_start.html", context)
    asked = valid(StartForm(request.POST))
    evening, previously = request.POST.get("evening", ""), "previously" in request.POST
    started = actions.start(member, asked["number"], asked["title"], key_of(request), evening, previously=previously)
    return done(f"Session {started.number} is live.")


def _start_dialog(request: HttpRequest, member: Member) -> dict[str, object]:
    form = StartForm(initial={"number": next_number(member.campaign)}, auto_id="session-%s")
    if not (evening := next_evening(member.campaign)):
        return {"form": form}
    if due := is_about_now(evening):
        form.initial["title"] = evening.title
    return {"form": form, "evening": evening, "due": due, "start": LocalTime(evening.starts_at, reader_zone(request))}


@for_gms("POST")
def end(request: HttpRequest, member: Member) -> HttpResponse:
    ended = actions.end(member, request.POST.get("session", ""), key_of(request))
    messages.success(request, f"Session {ended.number} has ended.")
    return go_to(request, reverse("recap_edit", args=[member.campaign.slug, ended.uid]))


@for_gms("POST")
def resume(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.resume(member, uid, key_of(request))
    return redirect("session", member.campaign.slug, uid)


@for_members("GET")
def session(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    shown = find_session(member.campaign, uid)
    context = {
        "session": shown,
        "attendees": attendance(shown),
        "earlier": sessions_of(member.campaign).filter(started_at__lt=shown.started_at).first(),
        "later": sessions_of(member.campaign).filter(started_at__gt=shown.started_at).last(),
        "log": _log(member, shown),
    }
    return render(request, "campaigns/session.html", context)


@for_members("GET")
def log_after(request: HttpRequest, member: Member, uid: str, after: str) -> HttpResponse:
    shown = find_session(member.campaign, uid)
    return render(request, "campaigns/session.html#entries", {"session": shown, "log": _log(member, shown, after)})


@for_members("GET")
def download(request: HttpRequest, member: Member, uid: str, ending: str) -> HttpResponse:
    shown = find_session(member.campaign, uid)
    write, media_type = transcripts.FORMATS[ending]
    return attachment(write(member, shown), f"{member.campaign.slug}-session-{shown.number}.{ending}", media_type)


def _log(member: Member, shown: GameSession, after: str = "") -> entries.LogPage:
    return entries.from_the_start(member, entries.listed_for(member).filter(session=shown), after)


@for_gms("GET", "POST")
def edit(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    shown = find_session(member.campaign, uid)
    form = CorrectionForm(shown, request.POST or None)
    if form.is_valid():
        with form.revising() as revision:
            actions.correct(member, uid, revision, key_of(request))
            messages.success(request, "The session is saved.")
            return redirect(shown)
    return render(request, "campaigns/session_edit.html", {"session": shown, "form": form})
