"""What everyone at the table does with a scene."""

from dataclasses import asdict

from django.http import FileResponse, Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from campaigns.access.guards import for_members, for_players
from campaigns.core.members import Member
from campaigns.pictures import files
from characters.core.visibility import find_editable
from foundation.uploads.tiles import Tile
from foundation.web.forms import valid
from foundation.web.keys import key_of
from foundation.web.responses import done
from lore.wiki.passages import Parted
from lore.wiki.reading import text_for
from play.scenes.actions import marking, moving
from play.scenes.forms import BlastForm, MarkerForm, ShapeForm, point_in, points_in
from play.scenes.pictures import Tiles
from play.scenes.queries import find_sight
from play.scenes.ranging import Ruler


def picture_response(picture: bytes) -> HttpResponse:
    return HttpResponse(picture, content_type="image/webp", headers={"Cache-Control": files.CACHING})


@for_members("GET")
def tile(
    request: HttpRequest, member: Member, uid: str, edition: str, level: int, column: int, row: int, mark: str
) -> HttpResponse:
    sight = find_sight(member, uid)
    tiles = Tiles(sight.scene, None if member.is_gm else sight.known)
    if edition != tiles.edition:
        raise Http404
    return picture_response(tiles.picture(Tile(level, column, row), mark))


@for_members("GET")
def portrait(request: HttpRequest, member: Member, uid: str, character: str, name: str) -> FileResponse:
    """Players may see a token's art for as long as they see the token."""
    sight = find_sight(member, uid)
    figure = sight.figures.get(character)
    if not (figure and name == figure.art and sight.reaches(member, figure)):
        raise Http404
    return files.serve(member.campaign, name)


@for_players("POST")
def move(request: HttpRequest, member: Member, uid: str, character: str) -> HttpResponse:
    via = points_in(request.POST, "via", least=0)
    others, response = request.POST.get("with", "").split(), done()
    if moving.move(member, uid, character, point_in(request.POST), via, others):
        response["X-Stopped-Short"] = "yes"
    return response


@for_players("POST")
def take_back(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    moving.take_back(member, uid, key_of(request))
    return done()


@for_players("POST")
def ping(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    marking.ping(member, uid, point_in(request.POST))
    return done()


@for_players("GET")
def blast(request: HttpRequest, member: Member, uid: str, character: str) -> JsonResponse:
    ruler, actor = Ruler(member, find_sight(member, uid)), find_editable(member, character)
    return JsonResponse(asdict(ruler.blast(actor, point_in(request.GET), valid(BlastForm(request.GET))["radius"])))


@for_players("GET", "POST")
def new_marker(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    find_sight(member, uid)
    if request.method == "POST":
        entered, at = valid(MarkerForm(member, uid, request.POST)), point_in(request.POST)
        marking.add_marker(member, uid, at=at, **entered, key=key_of(request))
        return done()
    return render(request, "play/scenes/marker.html", {"form": MarkerForm(member, uid), "at": point_in(request.GET)})


@for_players("GET", "POST")
def marker(request: HttpRequest, member: Member, uid: str, marker_id: str) -> HttpResponse:
    if request.method != "POST":
        found = marking.find_marker(member, find_sight(member, uid), marker_id)
        # A GM may have put a link into a player's marker.
        initial = {"label": text_for(member, Parted(found.label)), "secret": found.secret, "scene": found.scene}
        form = MarkerForm(member, uid, initial=initial)
        beyond = {"uid": found.scene, "name": form.scenes[found.scene]} if found.scene in form.scenes else None
        return render(request, "play/scenes/marker.html", {"form": form, "beyond": beyond})
    if "remove" in request.POST:
        marking.remove_marker(member, uid, marker_id)
    else:
        marking.change_marker(member, uid, marker_id, **valid(MarkerForm(member, uid, request.POST)))
    return done()


@for_players("GET", "POST")
def new_shape(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    """A GET asks for the words of a text."""
    find_sight(member, uid)
    data = request.POST if request.method == "POST" else request.GET
    entered, points = valid(ShapeForm(data)), points_in(data)
    if request.method != "POST":
        return render(request, "play/scenes/text.html", {"form": ShapeForm(initial=entered), "at": points[0]})
    marking.add_shape(member, uid, points=points, **entered, key=key_of(request))
    return done()


@for_players("POST")
def erase_shapes(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    marking.erase_shapes(member, uid, *points_in(request.POST, least=2)[:2])
    return done()
