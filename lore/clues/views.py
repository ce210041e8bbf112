from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access.guards import for_gms, for_members, for_players
from campaigns.core.members import Member
from foundation.web.forms import valid
from foundation.web.keys import key_of
from foundation.web.responses import done, render_live
from lore.clues import actions, listing, queries
from lore.clues.forms import ListForm, WordingForm
from lore.clues.lines import lines_in
from lore.clues.visibility import ClueView, views_for
from lore.wiki.actions import editing
from lore.wiki.passages import EVERYONE
from lore.wiki.references import written
from rules.clock import counted
from rules.text.words import tidy


@for_members("GET")
def known(request: HttpRequest, member: Member) -> HttpResponse:
    """A GM gets all that is ticked off, or what one player knows."""
    after, players = request.GET.get("after", ""), queries.players_of(member) if member.is_gm else []
    knower = None if member.is_gm else member
    if (uid := request.GET.get("who")) and not (knower := next((it for it in players if it.uid == uid), knower)):
        raise Http404
    listed = listing.known_to(knower, member, after) if knower else listing.ticked_off(member, after)
    return render_live(request, "clues/known.html", "listing", {"listed": listed, "players": players, "knower": knower})


@for_members("GET")
def passages(request: HttpRequest, member: Member) -> HttpResponse:
    listed = listing.passages_told(member, request.GET.get("after", ""))
    return render_live(request, "clues/passages.html", "listing", {"listed": listed})


@for_members("GET")
def clue(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    return render_live(request, "clues/clue.html", "article", {"clue": _view(member, uid)})


def _view(member: Member, uid: str) -> ClueView:
    return views_for(member, [queries.find(member, uid)])[0]


@for_gms("GET", "POST")
def add(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        added = actions.prepare(member, lines_in(valid(ListForm(request.POST))["text"]), key_of(request))
        return done(f"{counted(len(added), 'clue')} added.")
    page = editing.find(member, uid) if (uid := request.GET.get("page")) else None
    return render(request, "clues/add.html", {"begun": f"[[{written(page.title, page.uid)}]] " if page else ""})


@for_gms("GET", "POST")
def edit(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    if request.method == "POST":
        actions.reword(member, uid, tidy(valid(WordingForm(request.POST))["text"]), key_of(request))
        return done()
    found = queries.find(member, uid)
    return render(request, "clues/edit.html", {"uid": uid, "text": found.text, "known": found.discoveries.exists()})


@for_gms("POST")
def tick(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.tick(member, uid, ticked=request.POST.get("ticked") == "yes", key=key_of(request))
    return done()


@for_gms("GET", "POST")
def reveal(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    if request.method == "POST":
        everyone = request.POST.get("to") == "everyone"
        readers = [EVERYONE] if everyone else [each for each in request.POST.getlist("readers") if each != EVERYONE]
        actions.reveal(member, uid, readers, key_of(request))
        return done("Revealed to everyone." if everyone else "Revealed.")
    shown = _view(member, uid)
    told = {each.member.pk for each in shown.discoveries if each.member}
    untold = [] if shown.everyone_knows else [each for each in queries.players_of(member) if each.pk not in told]
    return render(request, "clues/reveal.html", {"clue": shown, "untold": untold})


@for_players("POST")
def pass_on(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.pass_on(member, uid, key_of(request))
    return done("Everyone knows it now.")


@for_gms("POST")
def take_back(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.take_back(member, uid, request.POST.get("entry", ""), key_of(request))
    return done("Taken back.")


@for_gms("POST")
def delete(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.delete(member, uid, key_of(request))
    return done("The clue is deleted.")
