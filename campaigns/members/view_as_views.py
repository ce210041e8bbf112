from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import view_as
from campaigns.access.guards import for_members, require_gm
from campaigns.access.view_as import viewable_by
from campaigns.core.members import Member


@for_members("GET")
def choose(request: HttpRequest, member: Member) -> HttpResponse:
    """Offers the page named by `?page` as each player sees it."""
    gm = member.watched_by or member
    require_gm(gm)
    _, front_page = view_as.split(gm.campaign.get_absolute_url())
    _, page = view_as.split(request.GET.get("page", ""))
    if not page.startswith(front_page) or not page.isprintable():
        page = front_page
    seats = sorted(viewable_by(gm), key=lambda seat: not seat.plays)
    choices = [(seat, view_as.viewed_as(seat.uid, page)) for seat in seats]
    return render(request, "viewing/choose.html", {"choices": choices})
