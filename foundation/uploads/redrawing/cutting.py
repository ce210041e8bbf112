"""Cuts a picture into tiles, one row of them at a time, so that memory grows only with its width."""

from collections.abc import Iterator
from math import ceil
from tempfile import TemporaryFile
from typing import IO

import pyvips

from foundation.uploads import tiles
from foundation.uploads.redrawing.encoding import encode
from foundation.uploads.tiles import SIDE, Size, Tile

PAPER = [251, 248, 241]  # under a map's transparent parts


def opaque(image: pyvips.Image) -> pyvips.Image:
    return image.flatten(background=PAPER) if image.hasalpha() else image


def lay_out(image: pyvips.Image, pixels: IO[bytes]) -> Size:
    """Writes its bare pixels. A file of libvips's own would be mapped into memory whole."""
    opaque(image).rawsave_target(pyvips.Target.new_to_descriptor(pixels.fileno()))
    return image.width, image.height


def tiles_in(pixels: IO[bytes], size: Size, level: int = 0) -> Iterator[tuple[str, bytes]]:
    """Those of the picture that `lay_out` wrote, from this level up."""
    (width, height), longest = size, max(size)
    if longest < 2 * tiles.THUMBNAIL_SIDE - 1 and (level == 0 or longest >= tiles.THUMBNAIL_SIDE):
        pixels.seek(0)
        yield tiles.THUMBNAIL, encode(_rows(pixels, *size).thumbnail_image(tiles.THUMBNAIL_SIDE, size="down"))
    pixels.seek(0)
    with TemporaryFile() as half:
        for row, top in enumerate(range(0, height, SIDE)):
            strip = _rows(pixels, width, min(SIDE, height - top))
            for column, left in enumerate(range(0, width, SIDE)):
                yield Tile(level, column, row).name, encode(strip.crop(left, 0, min(SIDE, width - left), strip.height))
            half.write(_halved(strip).write_to_memory())
        if longest > SIDE:
            yield from tiles_in(half, (ceil(width / 2), ceil(height / 2)), level + 1)


def _rows(pixels: IO[bytes], width: int, count: int) -> pyvips.Image:
    rows = pyvips.Image.new_from_memory(pixels.read(3 * width * count), width, count, 3, "uchar")
    return rows.copy(interpretation="srgb")


def _halved(image: pyvips.Image) -> pyvips.Image:
    """A plain average, so that no pixel owes anything to ground beyond its own, which may be secret."""
    even = image.embed(0, 0, image.width + image.width % 2, image.height + image.height % 2, extend="copy")
    return even.shrink(2, 2)
