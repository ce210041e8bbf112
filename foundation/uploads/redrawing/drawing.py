"""Carries out each kind of order."""

import re
from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import product
from zipfile import ZipFile

import pyvips

from foundation.uploads import tiles
from foundation.uploads.orders import NOT_A_PICTURE, BadPicture, Cut, Order, Redraw, Verify, Vet, VetTiles
from foundation.uploads.redrawing import headers
from foundation.uploads.redrawing.colours import in_srgb
from foundation.uploads.redrawing.decoding import Size, decode, loaded
from foundation.uploads.redrawing.encoding import encode
from foundation.uploads.redrawing.exif import upright
from rules.refusal import Refusal

MOST_PIXELS_IN_MEMORY = 2 * 10**6
PAPER = [251, 248, 241]  # under a map's transparent parts
PLAIN_WEBP = {b"VP8 ", b"VP8L", b"VP8X", b"ALPH"}
NO_ROOM = "The server has no room to work on that picture. Tell its administrator."


def carry_out(order: Order, take_file: Callable[[], bytes]) -> bytes:
    match order:
        case Redraw():
            return encode(_redrawn(take_file(), order))
        case Verify():
            return b"%dx%d" % _read_through(take_file(), Redraw(order.longest_side, order.megapixels))
        case Vet():
            return _vetted(take_file(), order.redraw)
        case Cut():
            return _cut(_redrawn(take_file(), order.redraw), order.size)
        case VetTiles():
            with ZipFile(BytesIO(take_file())) as archive:
                return tiles.packed(tiles.size_of(archive), _vetted_tiles(archive))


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


def _cut(image: pyvips.Image, size: Size | None) -> bytes:
    image = image.flatten(background=PAPER) if image.hasalpha() else image
    if size and size != (image.width, image.height):
        image = _worked_out(image.thumbnail_image(size[0], height=size[1], size="force"))
    return tiles.packed((image.width, image.height), _tiles_of(image))


def _tiles_of(image: pyvips.Image) -> Iterator[tuple[str, bytes]]:
    thumbnail = image
    for level, (across, down) in enumerate(tiles.levels((image.width, image.height))):
        if level:
            # A plain average, so that no pixel owes anything to ground beyond its own, which may be secret.
            even = image.embed(0, 0, image.width + image.width % 2, image.height + image.height % 2, extend="copy")
            image = _worked_out(even.shrink(2, 2))
        if max(image.width, image.height) >= tiles.THUMBNAIL_SIDE:
            thumbnail = image
        for row, column in product(range(down), range(across)):
            left, top = column * tiles.SIDE, row * tiles.SIDE
            part = image.crop(left, top, min(tiles.SIDE, image.width - left), min(tiles.SIDE, image.height - top))
            yield tiles.Tile(level, column, row).name, encode(part)
    yield tiles.THUMBNAIL, encode(thumbnail.thumbnail_image(tiles.THUMBNAIL_SIDE, size="down"))


def _vetted_tiles(archive: ZipFile) -> Iterator[tuple[str, bytes]]:
    names = archive.namelist()
    if len(names) > tiles.MOST_TILES or not all(re.fullmatch(tiles.NAME, name) for name in names):
        raise BadPicture(NOT_A_PICTURE)
    for name in dict.fromkeys(names):
        with archive.open(name) as file:
            side = tiles.THUMBNAIL_SIDE if name == tiles.THUMBNAIL else tiles.SIDE
            yield name, _vetted(file.read(side * side * 3), Redraw(side, megapixels=1))
