from collections.abc import Callable
from functools import partial
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django_htmx.http import trigger_client_event

from campaigns.access.guards import for_members, for_players
from campaigns.access.receipts import saved
from campaigns.core.members import Member
from characters.core.visibility import find, find_editable, view_for
from characters.sheet import stock
from characters.sheet.actions import editing
from characters.sheet.paper import Paper, SheetField
from foundation.web.keys import key_of
from foundation.web.responses import done
from rules.refusal import Clash


@never_cache  # Back must not bring up figures from before the last edit.
@for_members("GET")
def sheet(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    return render(request, "characters/sheet/page.html", sheet_context(member, uid))


@for_members("GET")
def live(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    return render(request, "characters/sheet/body.html", sheet_context(member, uid))


@for_players("POST")
def save_field(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    return answer_field(request, partial(editing.save_field, member, uid))


def answer_field(request: HttpRequest, save: Callable[[str, str, str, list[str]], SheetField]) -> HttpResponse:
    path, typed, seen = (request.POST.get(name, "") for name in ("path", "value", "seen"))
    try:
        return saved(_field_state(save(path, typed, seen, request.POST.getlist("unanswered"))))
    except Clash as clash:
        return _field_state(clash.current, HTTPStatus.CONFLICT)


@for_players("GET")
def browse_stock(request: HttpRequest, member: Member, uid: str, path: str) -> HttpResponse:
    part = "#stock" if "search" in request.GET else ""
    context = _stock_context(member, uid, path, request.GET.get("search", ""))
    return render(request, f"characters/sheet/add.html{part}", context)


@for_players("POST")
def add_entry(request: HttpRequest, member: Member, uid: str, path: str) -> HttpResponse:
    stock_id = request.POST.get("stock", "")
    typed = {name: request.POST.get(name, "") for name in request.POST}
    toast = f"Added {editing.add_entry(member, uid, path, typed, key_of(request), stock_id).name}."
    if not stock_id:
        return done(toast)
    # The dialog stays open, since people usually add several things.
    context = _stock_context(member, uid, path, request.POST.get("search", ""))
    response = render(request, "characters/sheet/add.html#stock", context)
    return trigger_client_event(response, "toast", toast)  # type: ignore[arg-type]


@for_players("POST")
def remove_entry(request: HttpRequest, member: Member, uid: str, path: str, entry: str) -> HttpResponse:
    removed = editing.remove_entry(member, uid, path, entry, key_of(request))
    return done(f"Removed {removed.name}. The history can bring it back.")


def sheet_context(member: Member, uid: str, *, printed: bool = False) -> dict[str, object]:
    row = find(member, uid)
    character = view_for(row, member)
    context: dict[str, object] = {"character": character, "paper": Paper(member.campaign, character, printed)}
    if character.sheet is None:
        return context
    game, book = member.campaign.game, member.campaign.rulebook
    return context | {
        "sheet": character.sheet,
        "layout": game.layout(book, character.sheet),
        "broken_rules": game.broken_rules(book, character.sheet),
        "secrets": game.secret_figures(book, row.as_actor()) if member.is_gm else (),
        "game_sheet": f"games/{game.slug}/sheet.html",
    }


def _stock_context(member: Member, uid: str, path: str, sought: str) -> dict[str, object]:
    character = view_for(find_editable(member, uid), member)
    listed = Paper(member.campaign, character).entries(path)
    return {
        "character": character,
        "listed": listed,
        "offers": stock.search(member.campaign, listed, sought[:120]),
        "questions": stock.questions(listed).items(),
    }


def _field_state(place: SheetField, status: HTTPStatus = HTTPStatus.OK) -> JsonResponse:
    return JsonResponse({"seen": place.fingerprint, "text": place.text, "words": place.words}, status=status)
