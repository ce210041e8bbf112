"""Walks the parts of a JPEG, PNG or WebP, for what libvips does not tell or would trip over."""

import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress

from foundation.uploads.redrawing.colours import MOST_PROFILE_BYTES, SRGB, Colours, Space, coded_space, power

JPEG_MARKER = re.compile(rb"\xff([\xc0-\xcf\xd9-\xfe])")  # those that have a length, and the end
JPEG_SCAN, JPEG_END, JPEG_EXIF = 0xDA, 0xD9, 0xE1
JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
PNG_END = b"\0\0\0\0IEND\xaeB`\x82"
PNG_PIXELS = {b"IHDR", b"PLTE", b"tRNS", b"IDAT"}
PNG_NOTES = {b"eXIf", b"cICP", b"iCCP", b"sRGB", b"cHRM", b"gAMA"}
PNG_TEXTS = {b"tEXt", b"zTXt", b"iTXt"}
PNG_EXIF_TEXT = re.compile(rb"Raw profile type (?:exif|APP1)\0")  # as ImageMagick and GIMP have written it
MOST_EXIF_TEXT = 1 << 20


def jpeg_segments(file: bytes) -> Iterator[tuple[int, bytes]]:
    """Those before the first scan. Like browsers, it steps over junk between them."""
    at = 2
    while (found := JPEG_MARKER.search(file, at)) and (marker := found[1][0]) not in (JPEG_SCAN, JPEG_END):
        start = found.end()
        at = start + max(2, int.from_bytes(file[start : start + 2]))
        yield marker, file[start + 2 : at]


def jpeg_exif(file: bytes) -> bytes:
    """The first, since some editors add a second."""
    return next((body for marker, body in jpeg_segments(file) if marker == JPEG_EXIF and body[:4] == b"Exif"), b"")


def jpeg_samples_per_pixel(file: bytes) -> float:
    frame = next(body for marker, body in jpeg_segments(file) if marker in JPEG_FRAMES)
    shares = [(factors >> 4) * (factors & 15) for factors in frame[7::3]]
    return sum(shares) / max(shares)


def is_webp(file: bytes) -> bool:
    return file.startswith(b"RIFF") and file[8:12] == b"WEBP"


def webp_chunks(file: bytes) -> Iterator[tuple[bytes, memoryview]]:
    at = 12
    while at < len(file):
        size = int.from_bytes(file[at + 4 : at + 8], "little")
        yield file[at : at + 4], memoryview(file)[at + 8 : at + 8 + size]
        at += 8 + size + size % 2


def png_parted(file: bytes) -> tuple[bytearray, dict[bytes, bytes]]:
    """A PNG of the pixels alone, and its notes on colour and orientation. Text may unpack to gigabytes."""
    pixels, notes, at = bytearray(PNG_SIGNATURE), dict[bytes, bytes](), len(PNG_SIGNATURE)
    while at + 8 <= len(file) and (name := file[at + 4 : at + 8]) != b"IEND":
        end = at + 12 + int.from_bytes(file[at : at + 4])
        if name in PNG_PIXELS:
            pixels += memoryview(file)[at:end]
        elif name in PNG_NOTES:
            notes.setdefault(name, file[at + 8 : end - 4])
        elif name in PNG_TEXTS and b"text" not in notes and (keyword := PNG_EXIF_TEXT.match(file, at + 8)):
            notes[b"text"] = _hexadecimal(name, file[keyword.end() : end - 4])
        at = end
    pixels += PNG_END
    return pixels, notes


def _hexadecimal(name: bytes, body: bytes) -> bytes:
    """After a name and a length come the digits."""
    if name == b"zTXt":
        body = _inflated(body[1:], MOST_EXIF_TEXT)
    elif name == b"iTXt":
        text = body[2:].split(b"\0", 2)[-1]
        body = _inflated(text, MOST_EXIF_TEXT) if body.startswith(b"\1") else text
    with suppress(ValueError):
        return bytes.fromhex(body[:MOST_EXIF_TEXT].split(maxsplit=2)[-1].decode("ascii")) if body.strip() else b""
    return b""


def png_exif(notes: dict[bytes, bytes]) -> bytes:
    return notes.get(b"eXIf") or notes.get(b"text", b"")


def png_colours(notes: dict[bytes, bytes]) -> Colours:
    """In the order of precedence that the PNG standard gives."""
    if len(codes := notes.get(b"cICP", b"")) == 4 and (space := coded_space(codes[0], codes[1])):
        return space
    if profile := _inflated(notes.get(b"iCCP", b"").partition(b"\0")[2][1:], MOST_PROFILE_BYTES):
        return profile
    if b"sRGB" in notes or not (gamma := int.from_bytes(notes.get(b"gAMA", b"")[:4]) / 100_000):
        return None
    primaries = SRGB.primaries
    if len(points := notes.get(b"cHRM", b"")) == 32:
        white_x, white_y, *colours = (each / 100_000 for each in struct.unpack(">8I", points))
        primaries = (*colours, white_x, white_y)
    usual = all(abs(one - other) < 0.002 for one, other in zip(primaries, SRGB.primaries, strict=True))
    # Many programs mean sRGB by a gamma of 2.2.
    return None if usual and abs(1 / gamma - 2.2) < 0.05 else Space(primaries, power(1 / gamma))


def _inflated(packed: bytes, most_bytes: int) -> bytes:
    try:
        return zlib.decompressobj().decompress(packed, most_bytes)
    except zlib.error:
        return b""
