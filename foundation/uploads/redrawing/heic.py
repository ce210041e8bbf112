"""Decodes a HEIC with libheif, since libvips's wheels have no decoder for it.

Cameras store a grid of tiles, and libheif holds up to three copies of the whole. pillow-heif has no call for one tile,
so each tile in turn is marked as the file's main image. That also keeps the contrast of Sony's files, which misstate
their range of brightness: libheif gets it right for a tile, and wrong for a grid.
"""

from collections.abc import Iterator

import pillow_heif
import pyvips
from pillow_heif import HeifFile

MOST_TILES = 1024
HIDDEN = 1
SAMPLES_BY_CHROMA = {420: 1.5, 422: 2, 444: 3}  # for each pixel

Span = tuple[int, int]


def opened(file: bytes) -> HeifFile:
    return pillow_heif.open_heif(file, remove_stride=False)


def bytes_per_pixel(heif: HeifFile) -> float:
    """What decoding it whole takes: brightness and colour, those again in 8 bits, and then red, green and blue."""
    samples: float = SAMPLES_BY_CHROMA.get(heif.info.get("chroma", 0), 1) + heif.has_alpha
    return samples * (3 if heif.info["bit_depth"] > 8 else 1) + len(heif.mode)


def tile_pixels(file: bytes, heif: HeifFile) -> int:
    """Of one tile, or 0 if it cannot be read tile by tile."""
    grid = heif.info.get("tiling")
    if not grid or heif.mode != "RGB" or grid["num_columns"] * grid["num_rows"] > MOST_TILES:
        return 0
    return 0 if any(name == "clap" for name, _ in _changes(file)) else grid["tile_width"] * grid["tile_height"]


def whole(heif: HeifFile) -> pyvips.Image:
    deep = heif.mode == "I;16"  # Only greys keep more than eight bits.
    bands, samples = (1, heif.stride // 2) if deep else (len(heif.mode), heif.stride)
    rows = pyvips.Image.new_from_memory(heif.data, samples, heif.size[1], 1, "ushort" if deep else "uchar")
    pixels = rows.crop(0, 0, heif.size[0] * bands, heif.size[1]).bandfold(factor=bands)
    pixels = pixels.copy(interpretation="grey16" if deep else "b-w" if bands < 3 else "srgb")
    return pixels.unpremultiply().cast("uchar") if heif.premultiplied_alpha else pixels


def tile_by_tile(file: bytes, heif: HeifFile) -> pyvips.Image:
    changes = _changes(file)
    sideways = sum(value for name, value in changes if name == "irot") % 180
    width, height = heif.size[::-1] if sideways else heif.size
    pixels = pyvips.Image.new_from_memory(_joined(_tiles(file), width, height), width, height, 3, "uchar")
    for name, value in changes:
        pixels = (
            pixels.rot(f"d{-value % 360}") if name == "irot" else pixels.flip("horizontal" if value else "vertical")
        )
    return pixels.copy(interpretation="srgb")


def _changes(file: bytes) -> list[tuple[str, int]]:
    """The main picture's rotations in degrees, mirrorings and crops, in order."""
    _, parts, main = _meta(file)
    inner = dict(_boxes(file, *parts[b"iprp"]))
    properties, (start, end) = list(_boxes(file, *inner[b"ipco"])), inner[b"ipma"]
    id_size, index_size, at = 4 if file[start] else 2, 1 + (file[start + 3] & 1), start + 8
    while at < end:  # Each item has its number, a count, and that many places in `properties`, counted from 1.
        first, item = at + id_size + 1, file[at : at + id_size]
        at = first + file[first - 1] * index_size
        if int.from_bytes(item) == int.from_bytes(file[main]):
            top_bit = 1 << (8 * index_size - 1)  # It marks a property as essential.
            places = (int.from_bytes(file[each : each + index_size]) % top_bit for each in range(first, at, index_size))
            own = (properties[place - 1] for place in places if place)
            return [
                (name.decode(), file[span[0]] % 4 * 90 if name == b"irot" else file[span[0]] % 2)
                for name, span in own
                if name in (b"irot", b"imir", b"clap")
            ]
    return []


def _meta(file: bytes) -> tuple[int, dict[bytes, Span], slice]:
    """Where the description of the items ends, its parts, and where it names the main picture."""
    start, end = next(span for name, span in _boxes(file, 0, len(file)) if name == b"meta")
    parts = dict(_boxes(file, start + 4, end))
    return end, parts, slice(parts[b"pitm"][0] + 4, parts[b"pitm"][1])


def _joined(tiles: Iterator[HeifFile], width: int, height: int) -> memoryview:
    canvas, left, top = memoryview(bytearray(3 * width * height)), 0, 0
    for tile in tiles:
        rows, stride, length = tile.data, tile.stride, 3 * min(tile.size[0], width - left)
        for row in range(min(tile.size[1], height - top)):
            at = 3 * ((top + row) * width + left)
            canvas[at : at + length] = rows[row * stride : row * stride + length]
        left, top = (left + tile.size[0], top) if left + tile.size[0] < width else (0, top + tile.size[1])
        del rows
    if top < height:
        raise ValueError("The tiles do not fill the picture.")
    return canvas


def _tiles(file: bytes) -> Iterator[HeifFile]:
    end, parts, main = _meta(file)
    entries = _entries(file, *parts[b"iinf"])
    for tile in _tiles_of(int.from_bytes(file[main]), file, *parts[b"iref"]):
        head = bytearray(file[:end])
        head[main] = tile.to_bytes(main.stop - main.start)
        head[entries[tile] + 3] &= ~HIDDEN
        yield opened(b"".join((head, memoryview(file)[end:])))


def _entries(file: bytes, start: int, end: int) -> dict[int, int]:
    """Where each item is described, by its number. In every box here, a later version has longer numbers."""
    starts = (at for _, (at, _) in _boxes(file, start + (8 if file[start] else 6), end))
    return {int.from_bytes(file[at + 4 : at + (8 if file[at] > 2 else 6)]): at for at in starts}


def _tiles_of(grid: int, file: bytes, start: int, end: int) -> list[int]:
    size = 4 if file[start] else 2
    for name, (first, last) in _boxes(file, start + 4, end):
        if name == b"dimg" and int.from_bytes(file[first : first + size]) == grid:
            return [int.from_bytes(file[at : at + size]) for at in range(first + size + 2, last, size)]
    return []


def _boxes(file: bytes, at: int, end: int) -> Iterator[tuple[bytes, Span]]:
    while at + 8 <= end:
        size, head = int.from_bytes(file[at : at + 4]) or end - at, 8
        if size == 1:
            size, head = int.from_bytes(file[at + 8 : at + 16]), 16
        yield file[at + 4 : at + 8], (at + head, min(at + size, end))
        at += max(size, head)
