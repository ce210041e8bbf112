"""The pages on which a GM prepares scenes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django_htmx.http import trigger_client_event

from campaigns.access.guards import for_gms
from campaigns.core.members import Member
from foundation.web.forms import valid
from foundation.web.keys import key_of
from foundation.web.responses import done, go_to, render_live
from play.scenes.actions import moving, staging
from play.scenes.board import Board
from play.scenes.forms import GridForm, NewSceneForm, SceneSettingsForm, point_in
from play.scenes.views import find_sight
from play.state.sight import Sight
from play.state.table import table_to_read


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
    context = {"form": NewSceneForm(), "limits": staging.LIMITS, "longest_side": staging.LONGEST_SIDE}
    return render(request, "play/scenes/new.html", context)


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
    context = {"board": Board(member, found), "map": "scene"}
    if request.method != "POST":
        preview = {"grid": GridForm(found.scene, request.GET).grid(), "previewing": True}
        return render(request, "play/scenes/grid.html", context | preview)
    form = SceneSettingsForm(found.scene, request.POST)
    grid = form.grid()
    staging.configure(member, uid, form.cleaned_data["name"], grid, form.cleaned_data["fight"])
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
    corners = point_in(request.POST, "from"), point_in(request.POST, "to")
    staging.cover(member, uid, *corners, covered=request.POST.get("tool") != "uncover")
    return done()


@for_gms("POST")
def place_the_rest(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    moving.place_the_rest(member, uid)
    return done()
