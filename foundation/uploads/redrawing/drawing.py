"""Carries out each kind of order."""

from collections.abc import Callable
from math import ceil

import pyvips
from PIL import Image, ImageDraw

from foundation.uploads.orders import Cover, Order, Redraw, Verify, Vet
from foundation.uploads.redrawing import headers
from foundation.uploads.redrawing.colours import in_srgb
from foundation.uploads.redrawing.decoding import Size, decode, loaded
from foundation.uploads.redrawing.encoding import encode
from foundation.uploads.redrawing.exif import upright
from rules.refusal import Refusal

MOST_PIXELS_IN_MEMORY = 2 * 10**6
PLAIN_WEBP = {b"VP8 ", b"VP8L", b"VP8X", b"ALPH"}
NO_ROOM = "The server has no room to work on that picture. Tell its administrator."


def carry_out(order: Order, take_file: Callable[[], bytes]) -> bytes:
    match order:
        case Redraw():
            return encode(_redrawn(take_file(), order))
        case Verify():
            _read_through(take_file(), Redraw(1, order.megapixels))
            return b""
        case Vet():
            return _vetted(take_file(), order.redraw)
        case Cover():
            return encode(_covered(take_file(), order), quickly=True)  # The table is waiting.


def _redrawn(file: bytes, order: Redraw) -> pyvips.Image:
    shrunk, orientation = _shrunk(file, order)
    return shrunk if orientation == 1 else _worked_out(upright(shrunk, orientation))


def _shrunk(file: bytes, order: Redraw) -> tuple[pyvips.Image, int]:
    picture = decode(file, order)
    return _worked_out(in_srgb(_resized(picture.pixels, *picture.wanted_size), picture.colours)), picture.orientation


def _resized(image: pyvips.Image, width: int, height: int) -> pyvips.Image:
    if (width, height) == (image.width, image.height):
        return image
    if not image.hasalpha():
        return _scaled(image, width, height)
    opaque, deep = 65535 if image.format == "ushort" else 255, "grey16" if image.bands == 2 else "rgb16"
    # Weighted by opacity, or the colour of what cannot be seen would bleed into the edges.
    weighted = (image.premultiply(max_alpha=opaque) * (65535 / opaque)).cast("ushort")  # half the size of floats
    return _scaled(weighted, width, height).unpremultiply(max_alpha=65535).cast("ushort").copy(interpretation=deep)


def _scaled(image: pyvips.Image, width: int, height: int) -> pyvips.Image:
    """Narrowed first, a few rows at a time, because scaling downwards holds hundreds of rows."""
    narrow = image.resize(width / image.width, vscale=1).sequential(tile_height=4)
    return narrow.resize(1, vscale=height / image.height)


def _worked_out(image: pyvips.Image) -> pyvips.Image:
    """Forces libvips's lazy pipeline to run. A large result goes to disk, to keep peak memory down."""
    if image.width * image.height <= MOST_PIXELS_IN_MEMORY:
        result = pyvips.Image.new_from_memory(image.write_to_memory(), image.width, image.height, image.bands, "uchar")
        return result.copy(interpretation="srgb")
    try:
        image.write(result := pyvips.Image.new_temp_file("%s.v"))
    except pyvips.Error as error:
        if "unix error" in error.detail or "system error" in error.detail or "windows error" in error.detail:
            raise Refusal(NO_ROOM) from None
        raise
    return result


def _read_through(file: bytes, order: Redraw) -> Size:
    picture = decode(file, order)
    picture.pixels.avg()
    return picture.wanted_size


def _vetted(file: bytes, order: Redraw) -> bytes:
    if headers.is_webp(file) and all(name in PLAIN_WEBP for name, _ in headers.webp_chunks(file)):
        header = loaded("webp", file)
        if _read_through(file, order) == (header.width, header.height):
            return file
    return encode(_redrawn(file, order))


def _covered(file: bytes, cover: Cover) -> pyvips.Image:
    picture = loaded("webp", file)
    mask = Image.new("L", (picture.width, picture.height))
    pen = ImageDraw.Draw(mask)
    across, down = picture.width / cover.size[0], picture.height / cover.size[1]
    for left, top, right, bottom, covered in cover.rectangles:
        box = left * across, top * down, ceil(right * across) - 1, ceil(bottom * down) - 1
        pen.rectangle([int(each) for each in box], fill=int(covered))
    where = pyvips.Image.new_from_memory(mask.tobytes(), picture.width, picture.height, 1, "uchar")
    mask.close()
    return _worked_out(where.ifthenelse([*cover.colour, 255][: picture.bands], picture))
