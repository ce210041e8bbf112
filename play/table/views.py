from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import trigger_client_event

from campaigns.access.guards import for_members, for_players
from campaigns.core.members import Member
from campaigns.log import entries
from campaigns.log.topics import Topic
from campaigns.stream.regions import REGIONS
from characters.core.visibility import find_editable
from foundation.web.responses import done
from play.random_tables.models import RandomTable
from play.state.actions import remember
from play.state.roll_preferences import as_shown
from play.table.page import TablePage


@for_members("GET")
def table(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "play/table/table.html", {"log": entries.latest(member)})


@for_members("GET")
def part(request: HttpRequest, member: Member, name: str) -> HttpResponse:
    """One region alone, as the stream would send it."""
    if name not in set(REGIONS):
        raise Http404
    return HttpResponse(str(REGIONS[name].draw(member)))


@for_members("GET")
def shared_tables(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "play/table/shared_tables.html", {"any": RandomTable.objects.visible_to(member).exists()})


@for_players("POST")
def set_secrecy(request: HttpRequest, member: Member) -> HttpResponse:
    shown = as_shown(member, request.POST)
    remember(member, audience=shown.audience, real_dice=shown.real_dice)
    return done()


@for_players("POST")
def choose_character(request: HttpRequest, member: Member) -> HttpResponse:
    uid = request.POST.get("character", "")
    remember(
        member, Topic.PANEL, character=uid and find_editable(member, uid).uid, chosen_during=TablePage.of(member).turn
    )
    return trigger_client_event(done(), "live:awaited")
