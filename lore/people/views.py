from collections.abc import Callable
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access.guards import for_gms, for_players
from campaigns.core.members import Member
from foundation.uploads import images
from foundation.web.forms import valid
from foundation.web.keys import key_of
from foundation.web.responses import done
from lore.people.actions import editing, joining
from lore.people.forms import FactsForm
from lore.people.queries import sheet_sharing_with
from lore.wiki.actions.editing import find_editable
from lore.wiki.visibility import view_for

RULINGS: dict[str, Callable[[Member, str], None]] = {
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
        editing.change(member, uid, form.changes, upload, secret=secret, key=key_of(request))
        return done()
    sheet = sheet_sharing_with(row, member)
    context = {
        "page": page,
        "form": FactsForm(page, for_gm=member.is_gm),
        "sheet_name": sheet and sheet.name,
        "megabytes": images.MOST_MEGABYTES,
    }
    return render(request, "people/facts_form.html", context)


@for_players("POST")
def remove_picture(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    editing.remove_picture(member, uid)
    return done()


@for_gms("POST")
def rule(request: HttpRequest, member: Member, uid: str, verb: str) -> HttpResponse:
    if verb not in RULINGS:
        raise Http404
    RULINGS[verb](member, uid)
    return done()
