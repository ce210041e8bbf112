"""A new scene from a Universal VTT file, or from a picture whose name gives its grid."""

from base64 import b64encode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from play.models import Scene
from play.scenes import uploads
from play.scenes.actions import building, moving, staging
from play.state.scene_layouts import DoorState
from rules.geometry import Point, Tiling
from tests.play.scenes.mapping import centre, picture_seen
from tests.rules.maps.exported import DOORWAY, EAST, WEST, exported, light, painted, portal
from tests.support.table import Seated, words


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return tmp_path


def sent(gm, content, name="crypt.dd2vtt", to="scene_new"):
    return Seated(gm).post(to, name="Crypt", picture=SimpleUploadedFile(name, content))


def imported(gm, content, name="crypt.dd2vtt"):
    assert sent(gm, content, name).status_code < 400
    return Scene.objects.latest("pk")


def entered(gm, content, character):
    staging.show(gm, (scene := imported(gm, content)).uid)
    moving.move(gm, scene.uid, character.uid, centre(3, 2))
    return scene


def test_one_step_brings_the_picture_grid_walls_doors_and_lights(gm):
    scene = imported(gm, exported(ambient="ff101010", lights=[light((2.5, 2), 4.7)]), "CRYPT.UVTT")
    layout = scene.layout
    assert (scene.width, scene.height, layout.grid.size, layout.grid.tiling) == (500, 300, 50, Tiling.SQUARES)
    assert [wall.points for wall in layout.walls][1:] == [((250, 50), (250, 100)), ((250, 150), (250, 250))]
    assert [(door.ends, door.state) for door in layout.doors] == [(((250, 100), (250, 150)), DoorState.CLOSED)]
    assert ([(each.at, each.reach) for each in layout.lights], layout.dark) == ([((125, 100), 4.7)], True)


def test_a_map_that_is_scaled_down_agrees_with_its_grid_and_walls_in_the_far_corner(gm):
    scene = imported(gm, exported([[(0, 0), (89, 3), (90, 3)]], size=(90, 3), pixels=(9000, 300)))
    assert (scene.width, scene.height, scene.layout.grid.size) == (8192, 273, 8192 / 90)
    assert scene.layout.walls[0].points[1:] == ((8100.978, 273.067), (8192, 273.067))
    assert scene.settle(Point(8191, 272)) == (8146, 228)


def test_a_crop_between_the_grids_lines_keeps_the_walls_on_them(gm):
    layout = imported(gm, exported(origin=(0.5, 0.2))).layout
    assert (layout.grid.left, layout.grid.top) == layout.walls[0].points[0] == (25, 40)


@pytest.mark.parametrize("pixels", [None, (300, 300), (10, 6)], ids=["missing", "another shape", "tiny"])
def test_a_picture_that_cannot_be_the_board_is_fitted_into_one(gm, pixels):
    scene = imported(gm, exported(pixels=pixels))
    assert (scene.width, scene.height, scene.layout.grid.size, scene.layout.picture_size) == (640, 384, 64, pixels)
    assert Seated(gm).get("scene", scene.uid).status_code == 200


def test_a_map_with_walls_and_no_lights_is_in_daylight(gm, player, okafor):
    entered(gm, exported(ambient="ff000000"), okafor)
    seen = picture_seen(Seated(player))
    assert seen.getpixel((75, 225)) == pytest.approx(WEST, abs=6)
    assert seen.getpixel((350, 125)) != pytest.approx(EAST, abs=60)


def test_an_open_portal_is_seen_and_walked_through_until_it_is_made_a_window(gm, player, okafor):
    scene, ada = entered(gm, exported(portals=[portal(DOORWAY, closed=False)]), okafor), Seated(player)
    assert picture_seen(ada).getpixel((350, 125)) == pytest.approx(EAST, abs=6)
    assert ada.post("token_move", scene.uid, okafor.uid, **centre(6, 2)._asdict()).status_code == 204
    building.set_door(gm, scene.uid, scene.layout.doors[0].id, DoorState.WINDOW)
    ada.post("token_move", scene.uid, okafor.uid, **centre(3, 2)._asdict())
    assert scene.tokens.get().x > 250


def test_a_pictures_name_fits_its_grid(gm):
    assert imported(gm, painted((700, 400)), "crypt_21x12.png").layout.grid.size == 700 / 21
    assert imported(gm, painted((700, 400)), "crypt_700x400.png").layout.grid.size == 700 / uploads.CELLS_ALONG


def test_the_preview_shows_what_would_come_and_keeps_nothing(gm, folder):
    preview = sent(gm, exported(lights=[light((2, 2)), light((-2, -2))]), to="scene_preview")
    assert "10 by 6 cells, in daylight, with 6 wall segments, 1 door and 1 light." in words(preview)
    assert "Left out, as outside the picture: 1 light." in words(preview)
    assert 'd="M5 2 5 3"' in preview.text
    assert (Scene.objects.count(), [*folder.iterdir()]) == (0, [])


@pytest.mark.parametrize("route", ["scene_new", "scene_preview"])
@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (exported()[:-40], "damaged or cut short"),
        (exported(portals=[{}]), "at portals › number 1 › bounds"),
        (exported(image=b64encode(b"Dear diary").decode()), "That map’s picture cannot be used"),
    ],
    ids=["cut short", "a door", "the picture"],
)
def test_a_damaged_file_names_its_fault_and_changes_nothing(gm, folder, route, content, fault):
    events = gm.campaign.event_set.count()
    assert fault in words(sent(gm, content, to=route))
    assert (Scene.objects.count(), gm.campaign.event_set.count(), [*folder.iterdir()]) == (0, events, [])
