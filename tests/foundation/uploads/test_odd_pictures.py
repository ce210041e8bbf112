import zlib

import pytest
from PIL import Image, ImageOps

from tests.foundation.uploads.making import (
    MISTYPED,
    ON_ITS_SIDE,
    chunk,
    corners,
    quartered,
    redrawn,
    saved,
    stored,
    tiff,
    with_exif,
)

TURNED = corners(quartered().transpose(Image.Transpose.ROTATE_270))
JPEG, PNG = saved(quartered(), "JPEG"), saved(quartered(), "PNG")


@pytest.mark.parametrize(
    ("kind", "orientation"), [*(("JPEG", each) for each in range(10)), ("WEBP", 6), ("AVIF", 5), ("HEIC", 6)]
)
def test_every_orientation_is_turned_upright_once(kind, orientation):
    image = quartered()
    image.getexif()[0x112] = orientation
    file = saved(quartered(), kind, exif=image.getexif().tobytes())
    assert corners(redrawn(file)) == corners(ImageOps.exif_transpose(image))


@pytest.mark.parametrize(
    "exif",
    [
        MISTYPED,
        tiff((0x112, 4, 1, b"\0\0\0\x06")),
        tiff((0x112, 2, 2, b"6")),
        tiff((0x10F, 2, 1 << 30, b"\xff\xff\xff\xff"), ON_ITS_SIDE),
        tiff(ON_ITS_SIDE, (0x8769, 4, 1, b"\0\0\0\x08"), (0x11A, 99, 1, b"")),
        tiff(ON_ITS_SIDE, count=500),
    ],
    ids=["another tag", "long", "text", "past the end", "a loop", "cut short"],
)
def test_odd_exif_still_turns_a_picture(exif):
    text = b"Raw profile type exif\0\0" + zlib.compress(b"\nexif\n %d\n%s\n" % (len(exif), exif.hex().encode()))
    for file in (
        with_exif(exif, JPEG),
        PNG[:33] + chunk(b"eXIf", b"Exif\0\0" + exif) + PNG[33:],
        PNG[:-12] + chunk(b"eXIf", exif) + PNG[-12:],
        PNG[:33] + chunk(b"zTXt", text) + PNG[33:],
    ):
        assert corners(redrawn(file)) == TURNED


@pytest.mark.parametrize(
    "file",
    [
        with_exif(b"nonsense", JPEG),
        JPEG[:-2],
        JPEG + b"a motion photo's film",
        JPEG.replace(b"\xff\xdb", b"junk\0\xff\xff\xdb"),
        JPEG[:20] + b"junk\xff\xfe\0\x02" * 200 + JPEG[20:],
        saved(quartered(), "MPO", save_all=True, append_images=[Image.new("RGB", (8, 8))]),
        PNG[:-12],
        PNG[:33] + chunk(b"eXIf", b"nonsense") + chunk(b"tEXt", b"a\0b")[:-1] + b"?" + PNG[33:],
        PNG[:33] + chunk(b"zTXt", b"Comment\0\0" + zlib.compress(bytes(5 << 20), 1)) * 60 + PNG[33:],
    ],
    ids=len,
)
def test_what_a_browser_shows_is_taken(file):
    assert corners(redrawn(file)) == corners(quartered())


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_that_is_cut_short_keeps_what_it_has(progressive):
    file = saved(quartered((800, 800)), "JPEG", progressive=progressive)
    assert corners(redrawn(file[: len(file) * 2 // 3]))[1][:2] == corners(quartered())[1][:2]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIC"])
def test_where_and_by_whom_it_was_taken_is_not_kept(kind):
    exif = Image.Exif()
    exif[0x13B], exif[0x8825] = "Pavel", {1: "N", 28: b"Pavel's street"}
    result = stored(saved(quartered(), kind, exif=exif.tobytes(), xmp=b"<x>Pavel</x>"))
    assert (result[12:16], len(result)) == (b"VP8 ", 20 + int.from_bytes(result[16:20], "little"))
