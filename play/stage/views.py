from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from campaigns.access.guards import for_gms, for_members
from campaigns.core.members import Member
from campaigns.pictures import files
from foundation.web.keys import key_of
from foundation.web.responses import done
from lore.wiki.models import Picture
from play.stage import actions, choices
from play.stage.arrangement import Backdrop, arrangement_of, backdrop_of


@for_gms("GET")
def chooser(request: HttpRequest, member: Member) -> HttpResponse:
    shelves = {
        "scenes": choices.scenes(member),
        "recaps": choices.recaps(member),
        "props": choices.props(member),
        "pages": choices.prepared_pages(member),
        "wiki": choices.other_pages(member),
        "handouts": choices.handouts(member),
    }
    things = [tile for tiles in shelves.values() for tile in tiles]
    context = {
        **shelves,
        "count": len(things) + 1,  # with the party
        "wiki_is_cut": len(shelves["wiki"]) == choices.MOST_PAGES,
        "anything_shown": any(tile.on_stage for tile in things),
        "backdrop": backdrop_of(member.campaign),
        "backdrops": choices.backdrops(member),
        "pictures": choices.other_pictures(member),
    }
    return render(request, "play/stage/chooser.html", context)


@for_members("GET")
def picture(request: HttpRequest, member: Member, uid: str) -> FileResponse:
    if uid != arrangement_of(member.campaign).picture:
        raise Http404
    return files.serve(member.campaign, get_object_or_404(Picture, campaign=member.campaign_id, uid=uid).file)


@for_gms("POST")
def set_backdrop(request: HttpRequest, member: Member, backdrop: Backdrop) -> HttpResponse:
    actions.set_backdrop(member, backdrop)
    return done()


@for_gms("POST")
def hang_picture(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.hang_picture(member, uid)
    return done()


@for_gms("POST")
def upload_backdrop(request: HttpRequest, member: Member) -> HttpResponse:
    actions.upload_backdrop(member, request.FILES.get("picture"), key_of(request))
    return done()


@for_gms("POST")
def discard_backdrop(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.discard_backdrop(member, uid)
    return done("The backdrop is removed.")


@for_gms("POST")
def show_party(request: HttpRequest, member: Member) -> HttpResponse:
    actions.show_party(member)
    return done()


@for_gms("POST")
def show_prop(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.show_prop(member, uid)
    return done()


@for_gms("POST")
def show_handout(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.show_handout(member, uid, key_of(request))
    return done()


@for_gms("POST")
def show_recap(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.show_recap(member, uid)
    return done()


@for_gms("POST")
def put_handout_away(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    actions.put_handout_away(member, uid)
    return done("Put away. It is kept under Stage.")
