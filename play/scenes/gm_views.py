"""The pages on which a GM prepares scenes."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django_htmx.http import trigger_client_event

from campaigns.access.guards import for_gms
from campaigns.core.members import Member
from foundation.uploads import images, tiles
from foundation.web.forms import valid
from foundation.web.keys import key_of
from foundation.web.responses import done, go_to, render_live
from play.scenes import pictures, uploads
from play.scenes.actions import fogging, moving, staging
from play.scenes.actions.place_maps import scene_from_map
from play.scenes.board import Board
from play.scenes.forms import BrushForm, GridForm, NewSceneForm, SceneSettingsForm, points_in
from play.scenes.queries import find_sight
from play.scenes.views import picture_response
from play.state.sight import Sight
from play.state.table import table_to_read
from rules.maps import universal_vtt

UPLOADING = {
    "limits": images.MAP_LIMITS,
    "endings": ",".join(universal_vtt.ENDINGS),
    "map_megabytes": universal_vtt.MOST_MEGABYTES,
}


@for_gms("GET")
def scenes(request: HttpRequest, member: Member) -> HttpResponse:
    table = table_to_read(member)
    boards = [Board(member, Sight(table, scene)) for scene in member.campaign.scene_set.all()]
    return render_live(request, "play/scenes/scenes.html", "scenes", {"scenes": boards})


@for_gms("GET", "POST")
def new(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        name = valid(NewSceneForm(request.POST))["name"]
        scene = staging.create(member, name, request.FILES.get("picture"), key_of(request))
        return go_to(request, scene)
    context = {"form": NewSceneForm(), **UPLOADING}
    return render(request, "play/scenes/new.html", context)


@for_gms("POST")
def from_map(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    return go_to(request, scene_from_map(member, uid, key_of(request)))


@for_gms("POST")
def preview(request: HttpRequest, member: Member) -> HttpResponse:
    """Of a Universal VTT file. Nothing is kept."""
    file = uploads.map_file_in(request.FILES.get("picture"))
    return render(request, "play/scenes/preview.html", {"preview": file and uploads.Preview.of(file)})


@for_gms("GET", "POST")
def picture(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    find_sight(member, uid)
    if request.method != "POST":
        return render(request, "play/scenes/replace.html", UPLOADING)
    staging.replace_picture(member, uid, request.FILES.get("picture"), key_of(request))
    return done()


@for_gms("GET")
def thumbnail(request: HttpRequest, member: Member, uid: str, edition: str) -> HttpResponse:
    found = find_sight(member, uid).scene
    if edition != pictures.Tiles(found, None).edition:
        raise Http404
    return picture_response(pictures.stored(found, tiles.THUMBNAIL))


@for_gms("GET")
def scene(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    found = find_sight(member, uid)
    # The form is made only if the template draws it, which no live region does.
    context = {"board": Board(member, found), "form": SimpleLazyObject(lambda: SceneSettingsForm(found.scene))}
    return render_live(request, "play/scenes/scene.html", "board", context, others=["heading"])


@for_gms("GET", "POST")
def settings(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    """Answers with the grid, which a GET only previews."""
    found = find_sight(member, uid)
    context = {"width": found.scene.width, "height": found.scene.height, "map": "scene"}
    if request.method != "POST":
        preview = {"grid": GridForm(found.scene, request.GET).grid(), "previewing": True}
        return render(request, "play/scenes/grid.html", context | preview)
    form = SceneSettingsForm(found.scene, request.POST)
    grid = form.grid()
    staging.configure(member, uid, form.cleaned_data["name"], grid, *form.cleaned_data["fight"])
    return trigger_client_event(render(request, "play/scenes/grid.html", context | {"grid": grid}), "toast", "Saved.")  # type: ignore[arg-type]


@for_gms("POST")
def show(request: HttpRequest, member: Member, uid: str, showing: bool) -> HttpResponse:
    staging.show(member, uid, showing=showing)
    return done("The table can see it now." if showing else "Put away. It is kept under Scenes.")


@for_gms("POST")
def delete(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    staging.delete(member, uid)
    return go_to(request, reverse("scenes", args=[member.campaign.slug]))


@for_gms("POST")
def cover(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    points, radius = points_in(request.POST), valid(BrushForm(request.POST))["radius"] or 0
    if (tool := request.POST.get("tool")) == "chart":
        fogging.chart(member, uid, *points, radius=radius)
    else:
        fogging.cover(member, uid, *points, covered=tool != "uncover", radius=radius)
    return done()


@for_gms("POST")
def forget(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    fogging.forget(member, uid)
    return done()


@for_gms("POST")
def place_the_rest(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    """The party goes to the first point, and the others to the last."""
    points = points_in(request.POST)
    moving.place_the_rest(member, uid, points[0], points[-1], fight=request.POST.get("fight", ""))
    return done()
