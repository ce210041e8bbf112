from collections.abc import Callable
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access.guards import for_gms, for_players
from campaigns.core.members import Member
from campaigns.log.models import Event
from foundation.uploads import images
from foundation.web.addresses import address_of
from foundation.web.forms import valid
from foundation.web.keys import key_of
from foundation.web.responses import done
from lore.people.actions import editing, joining, undoing
from lore.people.forms import FactsForm
from lore.people.queries import known_sheet, would_tell
from lore.wiki.actions.editing import find_editable
from lore.wiki.visibility import view_for

RULINGS: dict[str, Callable[[Member, str], Event | None]] = {
    "reveal-status": editing.reveal_status,
    "reveal-picture": editing.reveal_picture,
    "hide-picture": editing.hide_picture,
    "remove-secret-picture": partial(editing.remove_picture, secret=True),
    "make-known": partial(joining.make_known, known=True),
    "make-secret": partial(joining.make_known, known=False),
    "rename-page": joining.rename_page,
    "rename-sheet": joining.rename_sheet,
    "part": joining.part,
}


@for_players("GET", "POST")
def facts(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    page = view_for(row := find_editable(member, uid), member)
    if request.method == "POST":
        valid(form := FactsForm(page, request.POST, for_gm=member.is_gm))
        upload, secret = request.FILES.get("picture"), "secret" in request.POST
        return _undoable(member, editing.change(member, uid, form.changes, upload, secret=secret, key=key_of(request)))
    sheet = known_sheet(row, member)
    context = {
        "page": page,
        "form": FactsForm(page, for_gm=member.is_gm),
        "sheet_name": sheet and sheet.name,
        "stays_off_sheet": sheet and would_tell(row, sheet, member),
        "megabytes": images.MOST_MEGABYTES,
    }
    return render(request, "people/facts_form.html", context)


@for_players("POST")
def remove_picture(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    return _undoable(member, editing.remove_picture(member, uid))


@for_gms("POST")
def rule(request: HttpRequest, member: Member, uid: str, verb: str) -> HttpResponse:
    if verb not in RULINGS:
        raise Http404
    return _undoable(member, RULINGS[verb](member, uid))


@for_players("POST")
def undo(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    undoing.undo(member, uid, key_of(request))
    return done("Undone.")


def _undoable(member: Member, step: Event | None) -> HttpResponse:
    return done("Saved.", undo=address_of("page_facts_undo", member.campaign.slug, step.uid)) if step else done()
