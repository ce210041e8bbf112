from io import BytesIO
from zipfile import ZipFile

import pytest
import pyvips
from PIL import Image

from foundation.uploads import images, tiles, workers
from foundation.uploads.orders import Redraw
from foundation.uploads.redrawing import decoding
from tests.foundation.uploads.making import ON_ITS_SIDE, corners, cut, flat, png, quartered, saved, tiff, with_exif


def unpacked(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def pictures(content):
    return {name: Image.open(BytesIO(each)) for name, each in unpacked(content).items()}


def test_each_level_is_half_the_one_before_until_one_tile_holds_it():
    found = pictures(content := cut(saved(quartered((601, 257)), "PNG")))
    assert tiles.size_of(content) == (601, 257)
    assert {name: each.size for name, each in found.items()} == {
        **{"0/0-0.webp": (256, 256), "0/1-0.webp": (256, 256), "0/2-0.webp": (89, 256)},
        **{"0/0-1.webp": (256, 1), "0/1-1.webp": (256, 1), "0/2-1.webp": (89, 1)},
        **{"1/0-0.webp": (256, 129), "1/1-0.webp": (45, 129), "2/0-0.webp": (151, 65), "thumbnail.webp": (601, 257)},
    }
    assert corners(found["2/0-0.webp"])[1] == corners(quartered())[1]
    assert found["0/0-1.webp"].getpixel((9, 0)) == pytest.approx((0, 0, 255), abs=4)
    start, length = tiles.index_of(BytesIO(content))["1/1-0.webp"]
    assert content[start : start + length] == unpacked(content)["1/1-0.webp"]


@pytest.mark.parametrize("width", [1, 639, 640, 1278, 1279, 1280, 2557])
def test_a_picture_of_any_size_has_one_thumbnail_and_passes_vetting_unchanged(width):
    content = cut(saved(flat("red", size=(width, 3)), "PNG"))
    assert pictures(content)[tiles.THUMBNAIL].width == min(width, 640)
    assert images.vetted_tiles(content) == content


def test_a_map_is_turned_upright_stretched_if_asked_and_laid_on_paper():
    sideways = with_exif(tiff(ON_ITS_SIDE), saved(quartered().rotate(90, expand=True), "JPEG"))
    assert corners(pictures(cut(sideways))["0/0-0.webp"]) == corners(quartered())
    assert images.check(sideways, longest_side=100) == (64, 32)
    assert corners(pictures(cut(sideways, size=(100, 200)))["0/0-0.webp"]) == corners(quartered((100, 200)))
    clear = pictures(cut(saved(flat((0, 0, 0, 0), "RGBA"), "PNG")))["0/0-0.webp"]
    assert clear.getpixel((9, 9)) == pytest.approx((251, 248, 241), abs=3)


def test_a_map_is_never_in_memory_whole(monkeypatch):
    monkeypatch.setattr(workers, "MOST_MEMORY", 90 * 10**6)
    assert tiles.size_of(cut(png((4096, 4608), bytes(513 * 4608), depth=1, kind=0))) == (4096, 4608)


def test_a_map_that_needs_too_much_memory_at_its_own_size_is_stored_smaller(monkeypatch):
    monkeypatch.setattr(workers, "MOST_MEMORY", 110 * 10**6)
    assert tiles.size_of(cut(pyvips.Image.black(8192, 1536, bands=3).webpsave_buffer(effort=0))) == (4096, 768)


def test_no_memory_is_set_aside_for_scaling_a_picture_that_keeps_its_size():
    picture = decoding.decode(png((8192, 8192), interlaced=True), Redraw(tiles.LONGEST_SIDE, 120))
    assert picture.wanted_size == (8192, 8192)


def test_a_webp_is_stored_as_large_as_its_decoder_has_room_for(monkeypatch):
    monkeypatch.setattr(decoding, "MODEST_SIDE", 100)
    file = pyvips.Image.black(400, 400, bands=3).webpsave_buffer()
    sizes = []
    for room in (2_000_000, 341_000, 1000):
        monkeypatch.setattr(decoding, "ROOM", room)
        sizes.append(decoding.decode(file, Redraw(tiles.LONGEST_SIDE, 120)).wanted_size)
    assert sizes == [(400, 400), (200, 200), (100, 100)]


@pytest.mark.parametrize(
    "damage",
    [
        lambda size, parts: b"Dear diary",
        lambda size, parts: tiles.packed(size, parts.items())[:-30],
        lambda size, parts: tiles.packed((9000, 32), parts.items()),
        lambda size, parts: tiles.packed((33, 32), parts.items()),
        lambda size, parts: tiles.packed(size, [(tiles.THUMBNAIL, parts[tiles.THUMBNAIL])]),
        lambda size, parts: tiles.packed(size, (parts | {"../notes.txt": b""}).items()),
        lambda size, parts: tiles.packed(size, (parts | {"0/0-0.webp": b"<svg/>"}).items()),
    ],
    ids=["no zip", "cut short", "too large", "another size", "a tile missing", "a stranger", "no picture"],
)
def test_a_damaged_set_of_tiles_is_refused(damage):
    with pytest.raises(images.BadPicture, match="not a whole set of a map’s tiles"):
        images.vetted_tiles(damage((32, 32), unpacked(cut(saved(flat("red"), "PNG")))))
