from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access.guards import for_gms, for_players
from campaigns.core.members import Member
from campaigns.schedule.actions import polling
from campaigns.schedule.forms import AnswerForm, PollForm
from campaigns.schedule.models import Poll
from campaigns.schedule.plans import poll_details
from campaigns.schedule.polls import coming_starts
from campaigns.schedule.queries import evenings_of
from campaigns.schedule.views import dialog
from campaigns.schedule.zones import LocalTime, reader_zone
from foundation.web.forms import valid
from foundation.web.keys import key_of
from foundation.web.responses import done
from foundation.web.revisions import Revision


@for_gms("GET", "POST")
def new(request: HttpRequest, member: Member) -> HttpResponse:
    def save(revision: Revision) -> str:
        polling.propose(member, revision.typed, key_of(request))
        return "The dates are proposed."

    if latest := evenings_of(member.campaign).order_by("pk").last():
        like_it = Poll(zone=latest.zone, minutes=latest.minutes, place=latest.place)
        usual = poll_details(like_it, [latest.starts_at]) | {"day1": ""}
    else:
        usual = poll_details(Poll(zone=reader_zone(request), minutes=240), [])
    return dialog(request, PollForm(request.POST or None, usual), save, "Find an evening", "Propose")


@for_gms("GET", "POST")
def edit(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    def save(revision: Revision) -> str:
        polling.change(member, uid, revision, key_of(request))
        return "Saved."

    poll = get_object_or_404(Poll, campaign=member.campaign, uid=uid)
    return dialog(
        request, PollForm(request.POST or None, poll_details(poll, coming_starts(poll))), save, "Change the dates"
    )


@for_gms("POST")
def withdraw(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    polling.withdraw(member, uid, key_of(request))
    return done("The dates are withdrawn.")


@for_gms("POST")
def reopen(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    polling.reopen(member, uid, key_of(request))
    return done("The poll is open again.")


@for_players("POST")
def vote(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    polling.vote(member, uid, valid(AnswerForm(request.POST))["reply"])
    return done()


@for_gms("POST")
def choose(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    evening = polling.choose(member, uid, key_of(request))
    return done(f"Scheduled for {LocalTime(evening.starts_at, reader_zone(request))}.")
