from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns.access.guards import for_members, for_players
from campaigns.core.members import Member
from campaigns.log import actions, entries
from foundation.web.responses import done


@for_members("GET")
def older(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    return render(request, "log/page.html", {"log": entries.latest(member, before=uid)})


@for_members("GET")
def newer(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    later = entries.from_the_start(member, entries.listed_for(member), after=uid)
    return render(request, "log/at.html#later", {"later": later})


@for_members("GET")
def at(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    """The log on both sides of one entry."""
    listed = entries.listed_for(member)
    event = get_object_or_404(listed.select_related("session__campaign"), uid=uid)
    context = {
        "earlier": entries.latest(member, before=uid),
        "found": entries.entry_seen_by(member, event),
        "later": entries.from_the_start(member, listed, after=uid),
        "when": event.created_at,
        "session": event.session,
    }
    return render(request, "log/at.html", context)


@for_members("GET")
def entry(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    event = get_object_or_404(entries.listed_for(member), uid=uid)
    return HttpResponse(entries.entry_seen_by(member, event).html)


@for_players("POST")
def reveal(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.reveal(member, uid)
    return done()
