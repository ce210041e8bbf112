from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access.guards import for_members, for_players
from campaigns.core.members import Member
from campaigns.pictures import files
from characters.core.visibility import find, find_editable, view_for
from characters.history.queries import portraits_of
from characters.portraits import actions
from foundation.uploads import images
from foundation.web.keys import key_of
from foundation.web.responses import done


@for_members("GET")
def portrait(request: HttpRequest, member: Member, uid: str, name: str) -> FileResponse:
    character = find(member, uid)
    if name != character.portrait and not (character.answers_to(member) and name in portraits_of(character, member)):
        raise Http404
    return files.serve(member.campaign, name)


@for_players("GET", "POST")
def change(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    if request.method == "POST":
        actions.set_portrait(member, uid, request.FILES.get("picture"), key_of(request))
        return done("Portrait saved.")
    context = {"character": view_for(find_editable(member, uid), member), "megabytes": images.MOST_MEGABYTES}
    return render(request, "characters/portrait.html", context)


@for_players("POST")
def remove(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.remove_portrait(member, uid)
    return done("Portrait removed.")
