import pillow_heif
import pytest
from PIL import Image

from foundation.uploads.redrawing import heic
from tests.foundation.uploads.making import quartered, saved


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_grid_read_tile_by_tile_is_the_picture_that_libheif_gives(monkeypatch, orientation):
    monkeypatch.setattr(pillow_heif.options, "GRID_TILE_SIZE", 64)
    exif = Image.Exif()
    exif[0x112] = orientation
    file = saved(quartered((160, 100)), "HEIC", exif=exif.tobytes())
    assert heic.tile_pixels(file, heic.opened(file)) == 64 * 64
    tiled, whole = heic.tile_by_tile(file, heic.opened(file)), heic.whole(heic.opened(file))
    assert (tiled.width, tiled.height) == (whole.width, whole.height)
    assert (tiled - whole).abs().avg() < 1
