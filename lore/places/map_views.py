from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access.guards import for_members, for_players
from campaigns.core.members import Member
from foundation.web.addresses import address_of
from foundation.web.forms import valid
from foundation.web.keys import key_of
from foundation.web.responses import go_to, render_live
from lore.places import actions
from lore.places.forms import MapForm, PinForm, SpotForm
from lore.relations import queries
from lore.relations.actions import editing
from lore.relations.card import maps_among, order_of
from lore.relations.models import LONGEST_WORDS, FactKind
from lore.relations.picking import picked
from lore.relations.views import choices, undoable
from lore.relations.visibility import views_of
from lore.relations.web_views import latest_steps
from lore.wiki.actions import editing as wiki
from lore.wiki.models import PageKind
from lore.wiki.visibility import view_for


@for_members("GET")
def place_map(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    place = queries.find(member, uid, FactKind.MAP).source
    facts = views_of(member, queries.among(member, source=place, kind__in=(FactKind.MAP, FactKind.PIN)))
    maps = maps_among(sorted(facts, key=order_of))
    if not (shown := next((each for each in maps if each.fact.uid == uid), None)):  # It has just been removed.
        raise Http404
    context = {"map": shown, "maps": maps, "steps": latest_steps(member, place.uid)}
    return render_live(request, "places/map.html", "map", context)


@for_players("GET", "POST")
def add_map(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    if request.method != "POST":
        page = view_for(wiki.find_editable(member, uid), member)
        return render(request, "places/new_map.html", {"page": page, "longest": LONGEST_WORDS})
    sent, upload = valid(MapForm(request.POST)), request.FILES.get("picture")
    fact = actions.add_map(member, uid, upload, sent["words"], secret=sent["secret"], key=key_of(request))
    return go_to(request, address_of("place_map", member.campaign.slug, fact.uid))


@for_players("POST")
def replace_picture(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    return undoable(member, actions.replace_picture(member, uid, request.FILES.get("picture"), key_of(request)))


@for_players("GET", "POST")
def add_pin(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    place = editing.find_editable(member, uid, FactKind.MAP).source
    if request.method != "POST":
        at = spot.cleaned_data if (spot := SpotForm(request.GET)).is_valid() else {"x": 50, "y": 50}
        context = choices(member, place, PageKind.PLACE) | {"at": at}
        unpinned = queries.among(member, target=place, kind=FactKind.IN).exclude(
            source__in=queries.among(member, source=place, on_map=uid).values("target")
        )
        if here := views_of(member, unpinned.order_by("source__sort_key", "pk")[: queries.MOST_MATCHES]):
            context["matches"] = list(dict.fromkeys(each.source for each in here))
        return render(request, "places/new_pin.html", context)
    sent, key = valid(PinForm(request.POST)), key_of(request)
    target = picked(member, sent, kind=PageKind.PLACE, besides=place, key=key)
    return undoable(
        member, actions.add_pin(member, uid, target, (sent["x"], sent["y"]), secret=sent["secret"], key=key)
    )


@for_players("POST")
def move_pin(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    sent = valid(SpotForm(request.POST))
    return undoable(member, actions.move_pin(member, uid, (sent["x"], sent["y"]), key_of(request)))
