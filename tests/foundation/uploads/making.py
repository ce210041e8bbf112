"""Pictures made in code, and what the site makes of them."""

import struct
import zlib
from io import BytesIO

import pillow_heif
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageCms

from foundation.uploads import images, tiles
from foundation.uploads.images import USUAL_LIMITS, redraw

RED, RED_IN_P3 = (220, 30, 30), (202, 53, 44)


def stored(file, longest_side=100, limits=USUAL_LIMITS):
    return redraw(SimpleUploadedFile("picture", file), longest_side=longest_side, field="picture", limits=limits)


def cut(file, **options):
    return images.cut(ContentFile(file), longest_side=tiles.LONGEST_SIDE, limits=images.MAP_LIMITS, **options)


def redrawn(file, longest_side=100):
    return Image.open(BytesIO(stored(file, longest_side)))


def saved(image, kind, **options):
    encoded = BytesIO()
    if kind == "HEIC":
        pillow_heif.from_pillow(image).save(encoded, quality=95, enc_params={"preset": "ultrafast"}, **options)
    else:
        image.save(encoded, kind, **{"quality": 95} | options)
    return encoded.getvalue()


def flat(colour, mode="RGB", size=(32, 32)):
    return Image.new(mode, size, colour)


def quartered(size=(64, 32)):
    """Red, green, blue and white, as one reads."""
    corners = Image.frombytes("RGB", (2, 2), bytes([255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 255, 255]))
    return corners.resize(size, Image.Resampling.NEAREST)


def corners(image):
    places = [(image.width * x // 4, image.height * y // 4) for y in (1, 3) for x in (1, 3)]
    return image.size, [tuple(each > 127 for each in image.getpixel(place)) for place in places]


def chunk(name, body=b""):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def png(size, rows=b"", *, depth=8, kind=2, interlaced=False, before=b""):
    head = chunk(b"IHDR", struct.pack(">IIBBBBB", *size, depth, kind, 0, 0, interlaced))
    return b"\x89PNG\r\n\x1a\n" + head + before + chunk(b"IDAT", zlib.compress(rows, 1)) + chunk(b"IEND")


def flat_png(samples, *, depth=8, before=b""):
    pixel = b"".join(each.to_bytes(depth // 8) for each in samples)
    kind = {1: 0, 2: 4, 3: 2, 4: 6}[len(samples)]
    return png((200, 8), (b"\0" + pixel * 200) * 8, depth=depth, kind=kind, before=before)


def display_p3():
    """Little CMS's own sRGB profile, with the primaries of Display P3."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {b"r": (0.5151, 0.2412, -0.0011), b"g": (0.2920, 0.6922, 0.0419), b"b": (0.1571, 0.0666, 0.7841)}
    for name, xyz in primaries.items():
        at = struct.unpack_from(">I", profile, profile.index(name + b"XYZ", 132) + 4)[0]
        struct.pack_into(">3i", profile, at + 8, *(round(each * 65536) for each in xyz))
    return bytes(profile)


def tiff(*entries, count=None):
    packed = b"".join(struct.pack(">HHI4s", *entry) for entry in entries)
    return b"MM\0*\0\0\0\x08" + (count or len(entries)).to_bytes(2) + packed


def with_exif(exif, jpeg):
    return jpeg[:2] + b"\xff\xe1" + (len(exif) + 8).to_bytes(2) + b"Exif\0\0" + exif + jpeg[2:]


ON_ITS_SIDE = (0x112, 3, 1, b"\0\x06")
MISTYPED = tiff((0x10F, 2, 4, b"Pav"), ON_ITS_SIDE, (0x11A, 2, 3, b"72"))  # Its resolution is text.
