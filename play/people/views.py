"""The dialogs that join a page and a sheet, from either end, and the buttons that make a page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access.guards import for_gms, for_players
from campaigns.core.members import Member
from characters.core.visibility import find
from foundation.web.forms import valid
from foundation.web.keys import key_of
from foundation.web.responses import done, go_to
from lore.people.actions import joining
from lore.people.models import Join
from lore.people.namesakes import pages_to_join
from lore.wiki.actions import editing
from lore.wiki.visibility import view_for
from play.bestiary.actions.entries import make_own
from play.bestiary.forms import NEW_FIGHT, DestinationForm
from play.fights.actions.joining import LONGEST_NAME
from play.fights.forms import SketchForm
from play.fights.joining_views import NEW_FACES, opponent_from
from play.people.actions import origins, sheets
from play.people.queries import sheets_to_join
from play.people.visibility import sheet_view
from play.state.bestiary import Bestiary
from rules.game import Created

SOURCES = {"characters": "One you have", "blank": "Blank", **NEW_FACES}


@for_gms("GET", "POST")
def give_sheet(request: HttpRequest, member: Member, uid: str, source: str = "") -> HttpResponse:
    """Without a source, it opens on the page's namesake if there is one."""
    page, campaign = editing.find(member, uid), member.campaign
    if source not in SOURCES and (source or request.method == "POST"):
        raise Http404
    if request.method == "POST":
        if source == "characters":
            return _joined(joining.join(member, uid, request.POST.get("character", ""), key_of(request)))
        blank = Created(page.title, campaign.game.blank(campaign.rulebook))
        model = blank if source == "blank" else opponent_from(campaign, source, request.POST)
        npc = sheets.give_sheet(member, uid, model, key_of(request))
        return go_to(request, npc) if source == "blank" else done(f"{npc.name} has a sheet.")
    if joined := Join.objects.filter(page=page, character__deleted_at=None).first():
        return _manage(request, member, joined)
    free = sheets_to_join(page) if source in ("", "characters") else []
    source = source or ("characters" if free and free[0].likely else "stock")
    context = {
        "page": view_for(page, member),
        "source": source,
        "sources": SOURCES,
        "sheets": free,
        "opponents": Bestiary(campaign).options if source == "stock" else (),
        "sketch": SketchForm(campaign.rulebook, initial={"called": page.title[:LONGEST_NAME]}),
    }
    return render(request, "people/give_sheet.html", context)


@for_gms("GET", "POST")
def give_page(request: HttpRequest, member: Member, key: str) -> HttpResponse:
    """`key` is a character's uid, or the id of a stock opponent, which gets a row once it has a page."""
    stock = Bestiary(member.campaign).stock.get(key)
    if request.method == "POST":
        uid = make_own(member, key).uid if stock else key
        if "page" in request.POST:
            return _joined(joining.join(member, request.POST["page"], find(member, uid).uid, key_of(request)))
        return go_to(request, joining.make_page(member, uid))
    character = None if stock else find(member, key)
    if character and (joined := Join.objects.filter(character=character, page__deleted_at=None).first()):
        return _manage(request, member, joined)
    name = stock.name if stock else character.name if character else ""
    likely, others = pages_to_join(member, name, request.GET.get("name", ""))
    context = {"name": name, "likely": likely, "others": others, "for_gms": not character or character.kind == "npc"}
    return render(request, "people/give_page.html" + "#pages" * ("name" in request.GET), context)


@for_players("POST")
def make_page(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    return go_to(request, joining.make_page(member, uid))


def _manage(request: HttpRequest, gm: Member, joined: Join) -> HttpResponse:
    return render(request, "people/joined.html", {"page": view_for(joined.page, gm), "sheet": sheet_view(joined, gm)})


def _joined(joined: Join) -> HttpResponse:
    return done("Joined." if joined.known else "Joined. Their names differ, so it is a secret from the players.")


@for_gms("GET", "POST")
def bring_in(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    character = find(member, uid)
    form = DestinationForm(member, request.POST if request.method == "POST" else None)
    if request.method != "POST":
        form.initial["hidden"] = True
        form.fields["to"].help_text = "On a map they stand in the middle, until you move them."
        context = {"name": character.name, "form": form, "is_npc": character.kind == "npc"}
        return render(request, "people/bring_in.html", context)
    entered, key = valid(form), key_of(request)
    (kind, _, place), hidden = entered["to"].partition(":"), entered["hidden"]
    if kind == NEW_FIGHT:
        return go_to(request, sheets.prepare_fight(member, uid, hidden=hidden, key=key))
    (sheets.put_on_map if kind == "scene" else sheets.put_in_fight)(member, uid, place, hidden=hidden, key=key)
    return done(f"Added {character.name}.")


@for_players("POST")
def page_of_acquaintance(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    return go_to(request, origins.page_of_acquaintance(member, uid, request.POST.get("acquaintance", "")))


@for_gms("POST")
def page_of_prop(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    return go_to(request, origins.page_of_prop(member, uid))
