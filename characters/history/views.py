import re

from django.http import HttpRequest, HttpResponse

from campaigns.access.guards import for_players
from campaigns.core.members import Member
from characters.core.visibility import find_editable, view_for
from characters.history import actions
from characters.history.queries import EVENTS_A_PAGE, history_page
from foundation.web.keys import key_of
from foundation.web.responses import done, render_live


@for_players("GET")
def history(request: HttpRequest, member: Member, uid: str, before: str = "") -> HttpResponse:
    character = find_editable(member, uid)
    context = {"character": view_for(character, member), "page": history_page(character, member, before)}
    return render_live(request, "characters/history.html", "lines", context | {"before": before})


@for_players("POST")
def revert(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    path = re.sub(r"[^\w.-]", "", request.POST.get("path", ""))
    events = re.findall(r"[a-z0-9]+", request.POST.get("events", ""))[:EVENTS_A_PAGE]
    restoring = "restore" in request.POST
    actions.revert(member, uid, path, events, key_of(request), restoring=restoring)
    return done("Restored." if restoring else "Reverted.")
