"""Walls, doors and lights. Players only open and close doors."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access.guards import for_gms, for_players
from campaigns.core.members import Member
from foundation.web.forms import valid
from foundation.web.keys import key_of
from foundation.web.responses import done
from play.scenes.actions import building
from play.scenes.forms import DoorForm, LightForm, point_in, points_in, spots_in
from play.scenes.queries import find_sight, with_id


@for_gms("POST")
def new_walls(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    building.add_walls(member, uid, spots_in(request.POST, least=2))
    return done()


@for_gms("POST")
def move_corner(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    building.move_corner(member, uid, *spots_in(request.POST, least=2)[:2])
    return done()


@for_gms("POST")
def erase(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    building.erase(member, uid, *points_in(request.POST, least=2)[:2])
    return done()


@for_gms("POST")
def new_door(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    start, end, *_ = spots_in(request.POST, least=2)
    building.add_door(member, uid, (start, end), valid(DoorForm(request.POST))["state"])
    return done()


@for_players("POST")
def set_door(request: HttpRequest, member: Member, uid: str, door_id: str) -> HttpResponse:
    state = None if "remove" in request.POST else valid(DoorForm(request.POST))["state"]
    building.set_door(member, uid, door_id, state)
    return done()


@for_gms("GET")
def door(request: HttpRequest, member: Member, uid: str, door_id: str) -> HttpResponse:
    found = with_id(find_sight(member, uid).scene.layout.doors, door_id)
    return render(request, "play/scenes/door.html", {"uid": uid, "door": found, "form": DoorForm()})


@for_gms("GET", "POST")
def new_light(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    scene = find_sight(member, uid).scene
    if request.method != "POST":
        context = {"form": LightForm(scene), "at": point_in(request.GET), "dark": scene.layout.dark}
        return render(request, "play/scenes/light.html", context)
    reach = valid(LightForm(scene, request.POST))["reach"]
    building.add_light(member, uid, point_in(request.POST), reach, key_of(request))
    return done()


@for_gms("GET", "POST")
def light(request: HttpRequest, member: Member, uid: str, light_id: str) -> HttpResponse:
    sight = find_sight(member, uid)
    if request.method != "POST":
        form = LightForm(sight.scene, cells=with_id(sight.scene.layout.lights, light_id).reach)
        return render(request, "play/scenes/light.html", {"form": form, "dark": sight.scene.layout.dark})
    reach = None if "remove" in request.POST else valid(LightForm(sight.scene, request.POST))["reach"]
    building.set_light(member, uid, light_id, reach)
    return done()


@for_gms("POST")
def set_dark(request: HttpRequest, member: Member, uid: str) -> HttpResponse:
    building.set_dark(member, uid, dark=request.POST.get("dark") == "yes")
    return done()
