import struct
from io import BytesIO

import pytest
import pyvips
from PIL import ExifTags, Image, ImageCms

from tests.foundation.uploads.making import RED, RED_IN_P3, chunk, display_p3, flat, flat_png, png, redrawn, saved

P3 = display_p3()
RUST, RUST_IN_ADOBE_RGB = (200, 110, 60), (179, 110, 65)


def shows(file, colour, within=3):
    result = redrawn(file)
    return result.getpixel((result.width // 2, result.height // 2)) == pytest.approx(colour, abs=within)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIC"])
def test_a_profile_is_applied_and_dropped_in_every_format(kind):
    file = saved(flat(RED_IN_P3), kind, icc_profile=P3)
    assert shows(file, RED)
    assert "icc_profile" not in redrawn(file).info


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "AVIF", "HEIC"])
def test_alpha_survives_the_conversion(kind):
    assert shows(saved(flat((*RED_IN_P3, 128), "RGBA", (200, 64)), kind, icc_profile=P3), (*RED, 128), within=4)


def test_display_p3_may_be_named_by_its_number():
    assert shows(flat_png(RED_IN_P3, before=chunk(b"cICP", bytes([12, 13, 0, 1]))), RED)
    assert shows(saved(flat(RED_IN_P3), "HEIC", color_primaries=12, transfer_characteristics=13), RED)
    assert shows(saved(flat(RED_IN_P3), "AVIF").replace(b"nclx\0\x01", b"nclx\0\x0c"), RED)


def test_adobe_rgb_may_be_named_by_a_camera_or_by_its_primaries():
    exif = Image.Exif()
    exif[ExifTags.IFD.Exif] = {ExifTags.Base.ColorSpace: 0xFFFF, ExifTags.IFD.Interop: {1: "R03"}}
    assert shows(saved(flat(RUST_IN_ADOBE_RGB), "JPEG", exif=exif), RUST, within=4)
    points = chunk(b"cHRM", struct.pack(">8I", 31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000))
    assert shows(flat_png(RUST_IN_ADOBE_RGB, before=points + chunk(b"gAMA", (45471).to_bytes(4))), RUST, within=4)


@pytest.mark.parametrize(("curve", "signal"), [(16, 0.3800), (18, 0.3779)])
def test_the_middle_grey_of_an_hdr_picture_stays_middle_grey(curve, signal):
    codes = chunk(b"cICP", bytes([9, curve, 0, 1]))
    assert shows(flat_png([round(signal * 65535)] * 3, depth=16, before=codes), (101, 101, 101))


def test_a_ramp_of_16_bit_greys_stays_a_ramp():
    result = redrawn(png((256, 8), (b"\0" + b"".join(bytes([x, x]) for x in range(256))) * 8, depth=16, kind=0))
    greys = [result.getpixel((x, 0))[0] for x in (0, result.width // 2, result.width - 1)]
    assert greys == pytest.approx([0, 128, 255], abs=6)


@pytest.mark.parametrize(
    ("samples", "colour"),
    [([64], [64] * 3), ([64, 128], [64, 64, 64, 128]), (RED, RED), ((*RED, 128), (*RED, 128))],
)
def test_16_bits_are_scaled_to_8(samples, colour):
    assert shows(flat_png([each * 257 for each in samples], depth=16), colour)


def test_deep_greys_in_a_heic_stay_grey():
    assert shows(saved(flat(64 * 257, "I;16", (201, 64)), "HEIC"), (64, 64, 64))


def test_inks_are_mixed_by_their_profile_or_else_as_a_browser_does():
    cyan, press = flat((255, 0, 0, 0), "CMYK"), bytes(pyvips.Image.profile_load("cmyk"))
    printed = ImageCms.profileToProfile(
        cyan, BytesIO(press), ImageCms.createProfile("sRGB"), 1, "RGB", flags=ImageCms.Flags.BLACKPOINTCOMPENSATION
    )
    assert shows(saved(cyan, "JPEG", icc_profile=press), printed.getpixel((0, 0)), within=4)
    assert shows(saved(cyan, "JPEG"), (0, 255, 255))


@pytest.mark.parametrize("profile", [b"junk", P3[:200], P3.replace(b"RGB ", b"CMYK", 1)], ids=len)
def test_a_broken_profile_is_ignored(profile):
    assert shows(saved(flat(RED), "JPEG", icc_profile=profile), RED)
