from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.pictures import files
from play.models import Scene
from play.scenes import pictures
from play.scenes.actions import staging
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
    return lambda cast: made(cast) | {"edition": pictures.edition(Scene.objects.latest("pk"), [])}


def a_token(cast):
    return shown(cast) | {"character": cast.character.uid}


def a_portrait(cast):
    cast.character.portrait = files.store(cast.campaign, b"a face")
    cast.character.save()
    return a_token(cast) | {"name": cast.character.portrait}


def a_marker(cast):
    parameters = shown(cast)
    staging.add_marker(cast.owner, parameters["uid"], "Hatch", Point(5, 5))
    return parameters | {"marker_id": Scene.objects.latest("pk").layout.markers[0].id}


def a_spot(cast):
    return {"x": 20, "y": 20, "radius": 3, "label": "Hatch"}


def a_grid(cast):
    return {"name": "Hall", "tiling": "squares", "across": 12, "scale": 1, "left": 0, "top": 0}


def an_area(cast):
    return {"from-x": 0, "from-y": 0, "to-x": 50, "to-y": 50}


BOTH = ("GET", "POST")
ROUTES = [
    Route("scenes", GMS),
    Route("scene", GMS, parameters=shown),
    *(Route("scene_new", GMS, method, data=lambda cast: {"name": "Hall"}) for method in BOTH),
    *(Route("scene_settings", GMS, method, shown, a_grid) for method in BOTH),
    *(Route(f"scene_{verb}", GMS, "POST", shown) for verb in ("show", "put_away", "delete", "place")),
    Route("scene_cover", GMS, "POST", shown, an_area),
    Route("scene_picture", MEMBERS, parameters=its_picture(shown)),
    Route("scene_picture", GMS, parameters=its_picture(a_scene)),
    Route("scene_undo", PLAYERS, "POST", shown),
    Route("scene_ping", PLAYERS, "POST", shown, a_spot),
    Route("scene_ping", GMS, "POST", a_scene, a_spot),
    *(Route("marker_new", PLAYERS, method, shown, a_spot) for method in BOTH),
    *(Route("marker", OWNER_AND_GM, method, a_marker, a_spot) for method in BOTH),
    Route("token_move", OWNER_AND_GM, "POST", a_token, a_spot),
    Route("token_blast", OWNER_AND_GM, "GET", a_token, a_spot),
    Route("token_portrait", MEMBERS, parameters=a_portrait),
]
