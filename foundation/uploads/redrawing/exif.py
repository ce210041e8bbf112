"""Reads which way up a picture goes. EXIF is often malformed, so this looks at that one tag and trusts nothing."""

import re
from typing import Literal

import pyvips

START = re.compile(rb"II\*\0|MM\0\*")
ORIENTATION = 0x0112
TEXT = 2
WIDTH_OF_TYPE = {1: 1, 3: 2, 4: 4, 6: 1, 7: 1, 8: 2, 9: 4}  # It should be type 3, but any whole number will do.
TURNS = {3: "d180", 4: "d180", 5: "d90", 6: "d90", 7: "d270", 8: "d270"}
MIRRORED, SIDEWAYS = {2, 4, 5, 7}, {5, 6, 7, 8}


def orientation_in(exif: bytes) -> int:
    if not (start := START.search(exif, 0, 32)):
        return 1
    tiff = exif[start.start() :]
    order: Literal["little", "big"] = "little" if tiff.startswith(b"II") else "big"
    first = int.from_bytes(tiff[4:8], order) + 2
    for at in range(first, first + 12 * int.from_bytes(tiff[first - 2 : first], order), 12):
        if int.from_bytes(tiff[at : at + 2], order) == ORIENTATION:
            kind, value = int.from_bytes(tiff[at + 2 : at + 4], order), tiff[at + 8 : at + 12]
            if kind == TEXT and value[:1].isdigit():
                return int(value[:1])
            return int.from_bytes(value[: WIDTH_OF_TYPE.get(kind, 0)], order) or 1
    return 1


def upright(image: pyvips.Image, orientation: int) -> pyvips.Image:
    turned = image.rot(TURNS.get(orientation, "d0"))
    return turned.fliphor() if orientation in MIRRORED else turned
