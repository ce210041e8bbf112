from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.pictures import files
from play.models import Scene
from play.scenes import pictures
from play.scenes.actions import building, marking, moving, staging
from play.state.scene_layouts import DoorState
from rules.geometry import Point
from tests.access.routes import GMS, MEMBERS, OWNER_AND_GM, PLAYERS, Route


def a_scene(cast):
    drawn = BytesIO()
    Image.new("RGB", (240, 160)).save(drawn, "PNG")
    return {"uid": staging.create(cast.gm, "Pump hall", SimpleUploadedFile("map.png", drawn.getvalue())).uid}


def shown(cast):
    parameters = a_scene(cast)
    staging.show(cast.gm, parameters["uid"])
    return parameters


def its_picture(made):
    return lambda cast: made(cast) | {"edition": pictures.Tiles(Scene.objects.latest("pk"), None).edition}


def a_token(cast):
    return shown(cast) | {"character": cast.character.uid}


def a_portrait(cast):
    cast.character.portrait = files.store(cast.campaign, b"a face")
    cast.character.save()
    return a_token(cast) | {"name": cast.character.portrait}


def a_marker(cast):
    parameters = shown(cast)
    marking.add_marker(cast.owner, parameters["uid"], "Hatch", Point(5, 5))
    return parameters | {"marker_id": Scene.objects.latest("pk").layout.markers[0].id}


def a_spot(cast):
    return {"x": 20, "y": 20, "radius": 3, "label": "Hatch"}


def a_grid(cast):
    return {"name": "Hall", "tiling": "squares", "across": 12, "scale": 1, "left": 0, "top": 0}


def an_area(cast):
    return {"points": "10,10 50,50", "kind": "text", "colour": "red", "text": "Hatch", "state": "open", "reach": 4}


def a_tile(made):
    return lambda cast: its_picture(made)(cast) | {"level": 0, "column": 0, "row": 0, "mark": "a"}


def a_door(cast):
    parameters = shown(cast)
    building.add_door(cast.gm, parameters["uid"], ((30, 20), (30, 30)), DoorState.CLOSED)
    moving.move(cast.gm, parameters["uid"], cast.character.uid, Point(25, 25))
    return parameters | {"door_id": Scene.objects.latest("pk").layout.doors[0].id}


def a_light(cast):
    parameters = shown(cast)
    building.add_light(cast.gm, parameters["uid"], Point(5, 5), 2)
    return parameters | {"light_id": Scene.objects.latest("pk").layout.lights[0].id}


def the_token(cast):
    return {"token": cast.character.uid, "size": 2, "name": "Crate", "x": 20, "y": 20, "reach": 4}


BOTH = ("GET", "POST")
ROUTES = [
    Route("scenes", GMS),
    Route("scene", GMS, parameters=shown),
    *(Route("scene_new", GMS, method, data=lambda cast: {"name": "Hall"}) for method in BOTH),
    *(Route("scene_settings", GMS, method, shown, a_grid) for method in BOTH),
    Route("scene_preview", GMS, "POST"),
    *(Route(f"scene_{verb}", GMS, "POST", shown) for verb in ("show", "put_away", "delete", "forget", "dark")),
    *(Route(name, GMS, "POST", shown, an_area) for name in ("scene_cover", "scene_place", "door_new")),
    *(Route(f"wall_{verb}", GMS, "POST", shown, an_area) for verb in ("new", "corner", "erase")),
    *(Route("scene_picture", GMS, method, shown) for method in BOTH),
    Route("scene_thumbnail", GMS, parameters=its_picture(shown)),
    Route("scene_tile", MEMBERS, parameters=a_tile(shown)),
    Route("scene_tile", GMS, parameters=a_tile(a_scene)),
    Route("door", GMS, parameters=a_door),
    Route("door_state", PLAYERS, "POST", a_door, an_area),
    Route("door_state", GMS, "POST", a_door, lambda cast: {"state": "locked"}),
    *(Route("light_new", GMS, method, shown, the_token) for method in BOTH),
    *(Route("light", GMS, method, a_light, the_token) for method in BOTH),
    *(Route("shape_new", PLAYERS, method, shown, an_area) for method in BOTH),
    Route("shape_erase", PLAYERS, "POST", shown, an_area),
    *(Route("token_add", GMS, method, lambda cast: shown(cast) | {"source": "thing"}, the_token) for method in BOTH),
    Route("token_menu", MEMBERS, "GET", shown, the_token),
    Route("token_ruling", GMS, "POST", lambda cast: shown(cast) | {"verb": "change"}, the_token),
    Route("scene_undo", PLAYERS, "POST", shown),
    Route("scene_ping", PLAYERS, "POST", shown, a_spot),
    Route("scene_ping", GMS, "POST", a_scene, a_spot),
    *(Route("marker_new", PLAYERS, method, shown, a_spot) for method in BOTH),
    *(Route("marker", OWNER_AND_GM, method, a_marker, a_spot) for method in BOTH),
    Route("token_move", OWNER_AND_GM, "POST", a_token, a_spot),
    Route("token_blast", OWNER_AND_GM, "GET", a_token, a_spot),
    Route("token_portrait", MEMBERS, parameters=a_portrait),
]
