"""Writes a WebP within the memory that a worker has."""

import struct

import pyvips

from foundation.uploads.redrawing import headers
from foundation.uploads.redrawing.alpha import alpha_chunk

QUALITY = 85
EFFORT = 2  # The usual 4 takes twice as long, and over 300 MB for a map, to save a few per cent.
LARGE_PIXELS = 2400**2  # Past this, libwebp's packing of alpha may take over 300 MB.
HAS_ALPHA = 0x10


def encode(image: pyvips.Image) -> bytes:
    if not image.hasalpha() or image[3].min() == 255:
        return _saved(image[:3])
    if image.width * image.height <= LARGE_PIXELS:
        return _saved(image)
    colours = _saved(image[3].ifthenelse(image[:3], 0))  # What cannot be seen is not kept.
    frame = next(body for name, body in headers.webp_chunks(colours) if name == b"VP8 ")
    canvas = (image.width - 1).to_bytes(3, "little") + (image.height - 1).to_bytes(3, "little")
    parts = {b"VP8X": struct.pack("<I", HAS_ALPHA) + canvas, b"ALPH": alpha_chunk(image[3]), b"VP8 ": bytes(frame)}
    return _chunk(b"RIFF", b"WEBP" + b"".join(_chunk(name, body) for name, body in parts.items()))


def _saved(image: pyvips.Image) -> bytes:
    saved: bytes = image.webpsave_buffer(Q=QUALITY, effort=EFFORT, keep="none")
    return saved


def _chunk(name: bytes, body: bytes) -> bytes:
    return name + struct.pack("<I", len(body)) + body + bytes(len(body) % 2)
