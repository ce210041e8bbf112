from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaigns.access.guards import for_gms, for_members, for_players
from campaigns.core.members import Member
from characters.core.models import Character, CharacterKind, Status, document_type
from characters.core.visibility import find, view_for, views_for
from characters.roster.actions import deleting, joining, ownership
from characters.roster.queries import roster_for
from characters.sheet.shapes import shape_of
from characters.sheet.values import read_text
from foundation.web.keys import key_of
from foundation.web.responses import done, go_to, render_live, require_safe_or_POST
from rules.refusal import Refusal


@require_safe
@for_members
def roster(request: HttpRequest, member: Member) -> HttpResponse:
    context = {"roster": roster_for(member)}
    return render_live(request, "characters/roster.html", "roster", context)


@require_safe
@for_members
def party(request: HttpRequest, member: Member) -> HttpResponse:
    return render(request, "characters/party.html", {"party": views_for(member, Character.objects.party())})


@require_safe
@for_players
def new(request: HttpRequest, member: Member) -> HttpResponse:
    offered = views_for(member, Character.objects.filter(kind=CharacterKind.READY_MADE, status=Status.ACTIVE))
    return render_live(request, "characters/new.html", "offered", {"offered": offered})


@require_POST
@for_players
def blank(request: HttpRequest, member: Member) -> HttpResponse:
    try:
        name = read_text(shape_of(document_type(member.campaign), "name"), request.POST.get("name", ""))
    except Refusal as refusal:
        raise Refusal(refusal.message, field="name") from None
    character = joining.start_blank(member, name, kind_chosen(request), key_of(request))
    return go_to(request, character)


@require_POST
@for_gms
def generate(request: HttpRequest, member: Member) -> HttpResponse:
    character = joining.generate_one(member, kind_chosen(request), key_of(request))
    return done(f"Made {character.name}.")


@require_POST
@for_players
def claim(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    messages.success(request, f"{ownership.claim(member, uid).name} is yours.")
    return go_to(request, reverse("table", args=[member.campaign.slug]))


@require_POST
@for_gms
def offer(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    ownership.offer(member, uid)
    return done("On offer to the players.")


@require_POST
@for_gms
def withdraw(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    ownership.withdraw(member, uid)
    return done("Withdrawn, and kept among your NPCs.")


@require_safe_or_POST
@for_gms
def hand_over(request: HttpRequest, member: Member, uid: str, lending: bool) -> HttpResponse:
    if request.method == "POST":
        (ownership.lend if lending else ownership.give)(member, uid, request.POST.get("to", ""))
        return done("Lent." if lending else "Given.")
    character = find(member, uid)
    players = [each for each in ownership.players_beside(member) if each != character.owner]
    context = {"character": view_for(character, member), "players": players, "lending": lending}
    return render(request, "characters/hand_over.html", context)


@require_POST
@for_players
def end_loan(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    ownership.end_loan(member, uid)
    return done("The loan has ended.")


@require_POST
@for_players
def set_status(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    if (status := request.POST.get("status", "")) not in Status.values:
        raise Refusal("A character is active, retired or dead.")
    joining.set_status(member, uid, Status(status))
    return done()


@require_POST
@for_players
def delete(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    name = deleting.delete(member, uid)
    messages.success(request, f"Deleted {name}. To undo that, open More, then Deleted characters.")
    return go_to(request, reverse("characters", args=[member.campaign.slug]))


@require_safe
@for_players
def deleted(request: HttpRequest, member: Member) -> HttpResponse:
    characters = deleting.restorable_by(member).with_players().defer("stored_sheet")
    return render(
        request, "characters/deleted.html", {"page": Paginator(characters, 50).get_page(request.GET.get("page"))}
    )


@require_POST
@for_players
def restore(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    character = deleting.restore(member, uid)
    messages.success(request, f"{character.name} is back.")
    return go_to(request, character)


def kind_chosen(request: HttpRequest) -> CharacterKind:
    if (kind := request.POST.get("kind", CharacterKind.PLAYER)) not in CharacterKind.values:
        raise Refusal("Choose who the character is for.", field="kind")
    return CharacterKind(kind)
