"""Replacing a scene's picture, and the files that a scene keeps."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaigns.pictures import files
from foundation.uploads import images
from play.models import Scene
from play.scenes.actions import staging
from play.scenes.pictures import PAINT
from play.tokens import actions as tokens
from tests.play.scenes.mapping import Mapped, centre, picture, picture_seen, shown_to, tile_addresses
from tests.rules.maps.exported import EAST, WEST, exported
from tests.support.table import Seated, words

RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture(autouse=True)
def folder(settings, tmp_path, gm):
    settings.MEDIA_ROOT = tmp_path
    return tmp_path / gm.campaign.slug


@pytest.fixture
def crypt(gm, okafor):
    """Red, 500 by 300, and fogged from 250 eastwards."""
    mapped = Mapped(gm, picture((500, 300))).put(okafor, 1, 1)
    mapped.cover(5, 0, 10, 6)
    return mapped


def replace(crypt, upload):
    return Seated(crypt.gm).post("scene_picture", crypt.uid, picture=upload)


def colour(who, tile, place):
    return Image.open(BytesIO(who.client.get(tile_addresses(shown_to(who))[tile]).content)).getpixel(place)


def near(wanted):
    return pytest.approx(wanted, abs=6)


@pytest.mark.parametrize(
    ("size", "column", "edge"),
    [((1000, 600), 1, 244), ((250, 150), 0, 125), ((200, 150), 0, 125), ((800, 200), 1, 144)],
    ids=["larger", "smaller", "narrower", "lower"],
)
def test_a_new_picture_keeps_all_else_and_is_fogged_in_the_same_place(crypt, player, okafor, size, column, edge):
    before, ada = crypt.layout, Seated(player)
    assert replace(crypt, picture(size, "blue")).status_code == 204
    after = crypt.layout
    assert after.model_copy(update={"picture": before.picture, "picture_size": None}) == before
    assert (crypt.scene.width, after.picture_size, crypt.place_of(okafor)) == (500, size, centre(1, 1))
    assert [colour(ada, (0, column, 0), (edge + step, 20)) for step in (-10, 6)] == [near(BLUE), near(PAINT)]


def test_undo_brings_the_old_picture_back_and_neither_is_at_the_others_address(crypt, gm, player):
    ada = Seated(player)
    old = tile_addresses(shown_to(ada))[0, 0, 0]
    replace(crypt, picture((1000, 600), "blue"))
    new = tile_addresses(shown_to(ada))[0, 0, 0]
    assert ada.client.get(old).status_code == 404
    assert Seated(gm).post("scene_undo", crypt.uid).status_code == 204
    assert (colour(ada, (0, 0, 0), (20, 20)), ada.client.get(new).status_code) == (near(RED), 404)


def test_a_map_file_gives_only_its_picture(crypt, gm):
    replace(crypt, SimpleUploadedFile("night.dd2vtt", exported()))
    seen = picture_seen(Seated(gm))
    assert (seen.getpixel((20, 20)), seen.getpixel((480, 20)), crypt.layout.walls) == (near(WEST), near(EAST), [])


@pytest.mark.parametrize(
    ("name", "content", "fault"),
    [("a.png", b"Dear diary", "not a picture"), ("a.uvtt", exported(pixels=None), "That map has no picture")],
    ids=["no picture", "a map without one"],
)
def test_a_bad_replacement_changes_nothing(crypt, folder, name, content, fault):
    before = crypt.layout
    assert fault in words(replace(crypt, SimpleUploadedFile(name, content)))
    assert (crypt.layout, [each.name for each in folder.iterdir()]) == (before, [before.picture])


def test_deleting_a_scene_frees_every_file_that_it_ever_had(
    crypt, gm, player, folder, django_capture_on_commit_callbacks
):
    files.default_storage.delete(folder / crypt.scene.picture)
    whole = files.store(gm.campaign, images.redraw(picture((500, 300), "blue"), longest_side=500, field=""))
    Scene.objects.update(picture=whole)  # as release 0.1.0 stored it
    assert colour(Seated(player), (0, 0, 0), (20, 20)) == near(BLUE)
    for _ in range(2):
        replace(crypt, picture((50, 30)))
    Seated(gm).post("scene_undo", crypt.uid)
    crate = tokens.add_thing(gm, crypt.uid, centre(2, 2), {"name": "Crate"}, picture((9, 9)))
    tokens.change(gm, crypt.uid, [crate], {}, picture((9, 9)))
    tokens.remove(gm, crypt.uid, [crate])
    assert len([*folder.iterdir()]) == 6
    with django_capture_on_commit_callbacks(execute=True):
        staging.delete(gm, crypt.uid)
    assert [*folder.iterdir()] == []
