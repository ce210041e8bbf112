"""Carries out each kind of order."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZipFile

import pyvips

from foundation.uploads import tiles
from foundation.uploads.orders import BadPicture, Cut, Order, Redraw, Verify, Vet, VetTiles
from foundation.uploads.redrawing import cutting, headers
from foundation.uploads.redrawing.colours import in_srgb
from foundation.uploads.redrawing.decoding import Decoded, Size, decode, loaded
from foundation.uploads.redrawing.encoding import encode
from foundation.uploads.redrawing.exif import SIDEWAYS, upright
from rules.refusal import Refusal

MOST_PIXELS_IN_MEMORY = 2 * 10**6
MOST_TILE_BYTES = 1 << 20
PLAIN_WEBP = {b"VP8 ", b"VP8L", b"VP8X", b"ALPH"}
DAMAGED_TILES = "It is not a whole set of a map’s tiles."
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
            with _needing_disk(), TemporaryFile() as pixels:
                size = _laid_out(take_file(), order, pixels)
                return tiles.packed(size, cutting.tiles_in(pixels, size))
        case VetTiles():
            return _vetted_tiles(take_file())


def _redrawn(file: bytes, order: Redraw) -> pyvips.Image:
    shrunk, orientation = _shrunk(file, order)
    return shrunk if orientation == 1 else _worked_out(upright(shrunk, orientation))


def _shrunk(file: bytes, order: Redraw) -> tuple[pyvips.Image, int]:
    picture = decode(file, order)
    return _worked_out(_fitted(picture)), picture.orientation


def _laid_out(file: bytes, order: Cut, pixels: IO[bytes]) -> Size:
    picture = decode(file, order.redraw)
    image, orientation = _fitted(picture), picture.orientation
    if orientation != 1 or order.size not in (None, picture.wanted_size):
        image = upright(_worked_out(cutting.opaque(image)), orientation)
        del picture, file  # Their memory is needed for the turning.
        image = image.thumbnail_image(order.size[0], height=order.size[1], size="force") if order.size else image
    return cutting.lay_out(image, pixels)


def _fitted(picture: Decoded) -> pyvips.Image:
    return in_srgb(_resized(picture.pixels, *picture.wanted_size), picture.colours)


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
    with _needing_disk():
        image.write(result := pyvips.Image.new_temp_file("%s.v"))
    return result


@contextmanager
def _needing_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno:  # Pillow's faults with a file have none.
            raise Refusal(NO_ROOM) from None
        raise
    except pyvips.Error as error:
        if "unix error" in error.detail or "system error" in error.detail or "windows error" in error.detail:
            raise Refusal(NO_ROOM) from None
        raise


def _read_through(file: bytes, order: Redraw) -> Size:
    picture = decode(file, order)
    picture.pixels.avg()
    width, height = picture.wanted_size
    return (height, width) if picture.orientation in SIDEWAYS else (width, height)


def _vetted(file: bytes, order: Redraw) -> bytes:
    if headers.is_webp(file) and all(name in PLAIN_WEBP for name, _ in headers.webp_chunks(file)):
        header = loaded("webp", file)
        if _read_through(file, order) == (header.width, header.height):
            return file
    return encode(_redrawn(file, order))


def _vetted_tiles(file: bytes) -> bytes:
    try:
        size = tiles.size_of(file)
        if min(size) < 1 or max(size) > tiles.LONGEST_SIDE:
            raise BadPicture(DAMAGED_TILES)
        with ZipFile(BytesIO(file)) as archive:
            wanted = {tile.name: each for tile, each in tiles.tile_sizes(size)}
            if sorted(names := archive.namelist()) != sorted([*wanted, tiles.THUMBNAIL]):
                raise BadPicture(DAMAGED_TILES)
            return tiles.packed(size, ((name, _vetted_tile(archive, name, wanted.get(name))) for name in names))
    except Exception:  # The zip, its comment and the decoders each raise errors of their own.
        raise BadPicture(DAMAGED_TILES) from None


def _vetted_tile(archive: ZipFile, name: str, size: Size | None) -> bytes:
    with archive.open(name) as file:
        picture = _vetted(file.read(MOST_TILE_BYTES), Redraw(tiles.THUMBNAIL_SIDE, megapixels=1))
    header = loaded("webp", picture)
    if size not in (None, (header.width, header.height)):
        raise BadPicture(DAMAGED_TILES)
    return picture
