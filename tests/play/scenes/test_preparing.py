import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from play.models import Scene
from play.scenes.actions import staging
from rules.geometry import Grid, Tiling
from tests.play.fights.fighting import Staged
from tests.play.scenes.mapping import Mapped, picture, pieces, shown_to
from tests.support.table import head_of, words

SETTINGS = {"name": "Hall", "tiling": "hex-rows", "across": 20, "scale": 1.5, "left": 4, "top": 0}


def test_a_blank_board_reaches_the_players_only_once_it_is_shown(greta, pavel, okafor, campaign):
    since = head_of(campaign)
    greta.post("scene_new", name="The queen's lair")
    uid = Scene.objects.get().uid
    assert (pavel.streamed(since), "<svg" in shown_to(pavel)) == ("", False)
    greta.post("scene_show", uid)
    assert '"scene"' in pavel.streamed(since)
    assert pieces(pavel)["Okafor"].waiting
    assert "lair" not in shown_to(pavel)
    greta.post("scene_put_away", uid)
    assert "<svg" not in shown_to(pavel)


def test_showing_one_scene_puts_the_other_away(gm, hall):
    second = Mapped(gm)
    assert [each.uid for each in Scene.objects.filter(showing=True)] == [second.uid]


def test_a_map_of_ten_thousand_pixels_is_scaled(greta):
    greta.post("scene_new", name="Vast", picture=picture((10_000, 6_000), 1, "1"))
    assert Scene.objects.values_list("width", "height").get() == (8192, 4915)


@pytest.mark.parametrize(
    ("upload", "reason"),
    [
        (lambda: SimpleUploadedFile("map.png", b"%PDF-1.7"), "not a picture"),
        (lambda: SimpleUploadedFile("map.png", b""), "not a picture"),
        (lambda: SimpleUploadedFile("map.png", bytes((48 << 20) + 1)), "the limit is 48 MB"),
        (lambda: picture((16_000, 16_000), 1, "1"), "the limit is 120 megapixels"),
    ],
)
def test_a_bad_picture_is_refused_with_the_reason(greta, upload, reason):
    response = greta.post("scene_new", name="Hall", picture=upload())
    assert (response.status_code, Scene.objects.count()) == (422, 0)
    assert reason in words(response)


def test_a_preview_of_the_grid_stores_nothing_until_it_is_saved(greta, hall):
    assert b'data-tiling="hex-rows"' in greta.get("scene_settings", hall.uid, **SETTINGS).content
    assert hall.layout.grid.tiling is Tiling.SQUARES
    greta.post("scene_settings", hall.uid, **SETTINGS)
    assert hall.layout.grid == Grid(tiling=Tiling.HEX_ROWS, size=75, left=4, scale=1.5)


@pytest.mark.parametrize(("field", "value"), [("across", 0), ("scale", "nan"), ("scale", -1), ("fight", "x")])
def test_bad_settings_are_refused_beside_the_field(greta, hall, field, value):
    before = hall.layout
    assert (
        f'data-field="{field}"' in greta.post("scene_settings", hall.uid, **SETTINGS | {field: value}).content.decode()
    )
    assert hall.layout == before


def test_opponents_placed_before_their_fight_appear_when_it_starts(gm, pavel, hall, campaign):
    staged, since = Staged(gm), head_of(campaign)
    (drone,) = staged.add()
    staging.configure(gm, hall.uid, "The hive", hall.layout.grid, staged.uid)
    hall.put(drone, 9, 9)
    assert (pavel.streamed(since), list(pieces(pavel))) == ("", ["Okafor", "Lind"])
    staged.start()
    assert pieces(pavel)["Drone"].at == (475, 475)


def test_the_gms_pages_list_a_scene_until_it_is_deleted(greta, pavel, hall):
    assert "The hive At the table" in words(greta.get("scenes"))
    assert "Yards per cell" in words(greta.get("scene", hall.uid))
    greta.post("scene_delete", hall.uid)
    assert "No scenes yet" in words(greta.get("scenes"))
    assert "<svg" not in shown_to(pavel)
