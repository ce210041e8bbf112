from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access.guards import for_gms, for_players
from campaigns.core.members import Member
from foundation.web.forms import valid
from foundation.web.keys import key_of
from foundation.web.responses import done
from lore.objectives import actions, queries
from lore.objectives.actions import NewObjective
from lore.objectives.forms import EditForm, MoveForm, ObjectiveForm, OutcomeForm


@for_players("POST")
def add(request: HttpRequest, member: Member, page: str) -> HttpResponse:
    actions.add(member, page, NewObjective(**valid(ObjectiveForm(request.POST))), key_of(request))
    return done()


@for_players("GET", "POST")
def edit(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    if request.method == "POST":
        sent = valid(EditForm(request.POST))
        secret = None if sent["secret"] == sent["was_secret"] else sent["secret"]
        actions.edit(member, uid, sent["text"], secret=secret, key=key_of(request))
        return done()
    found = queries.find_editable(member, uid)
    text = queries.mask_for(member, found.text).over(found.text)
    return render(request, "objectives/edit.html", {"uid": uid, "text": text, "secret": found.secret})


@for_gms("POST")
def reveal(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.reveal(member, uid, key_of(request))
    return done("Revealed.")


@for_players("POST")
def settle(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.settle(member, uid, valid(OutcomeForm(request.POST))["outcome"], key_of(request))
    return done()


@for_players("POST")
def move(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.move(member, uid, up=valid(MoveForm(request.POST))["way"] == "up", key=key_of(request))
    return done()


@for_players("POST")
def delete(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.delete(member, uid, key_of(request))
    return done("The objective is deleted.")
