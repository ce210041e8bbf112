"""Opens each format, once its header shows that it fits the limits. Where it can, libvips reads row by row."""

from dataclasses import dataclass
from io import BytesIO
from math import sqrt
from typing import Any

import pillow_heif
import pyvips
from PIL import AvifImagePlugin

from foundation.uploads.orders import MODEST_SIDE, NOT_A_PICTURE, BadPicture, Redraw, TooHungry
from foundation.uploads.redrawing import headers, heic
from foundation.uploads.redrawing.colours import ADOBE_RGB, Colours, coded_space
from foundation.uploads.redrawing.exif import orientation_in

LOADERS = ("Jpeg", "Png", "Webp", "Nsgif")
LONGEST_SIDE = 32_000  # Memory grows with the length of a row.
ROOM = 255 * 10**6  # what a worker has left once Python and the libraries are loaded
MOST_SCANS = 1000  # Each is a pass over the whole picture. A usual progressive JPEG has ten.

Size = tuple[int, int]


@dataclass(frozen=True)
class Decoded:
    pixels: pyvips.Image  # They may already be partly scaled down.
    wanted_size: Size
    colours: Colours = None
    orientation: int = 1
    source: object = None  # Keeps alive the buffer that libvips reads from.


def prepare_decoders() -> None:
    pyvips.operation_block_set("VipsForeignLoad", True)
    for name in LOADERS:
        pyvips.operation_block_set(f"VipsForeignLoad{name}", False)
    pillow_heif.options.THUMBNAILS = pillow_heif.options.DEPTH_IMAGES = pillow_heif.options.AUX_IMAGES = False
    pillow_heif.options.DECODE_THREADS = AvifImagePlugin.DEFAULT_MAX_THREADS = 2


def decode(file: bytes, order: Redraw) -> Decoded:
    """The caller must keep `file` until it has used the pixels."""
    if file.startswith(b"\xff\xd8\xff"):
        return _jpeg(file, order)
    if file.startswith(headers.PNG_SIGNATURE):
        return _png(file, order)
    if headers.is_webp(file):
        return _webp(file, order)
    if file.startswith((b"GIF87a", b"GIF89a")):
        return _gif(file, order)
    if file[4:8] == b"ftyp":
        brands = file[8 : int.from_bytes(file[:4])]
        return _avif(file, order) if b"avif" in brands or b"avis" in brands else _heic(file, order)
    raise BadPicture(NOT_A_PICTURE)


def _jpeg(file: bytes, order: Redraw) -> Decoded:
    header = loaded("jpeg", file, unlimited=True)  # Otherwise libvips rejects flawed files that browsers show.
    size = _wanted_size(_size(header), order)
    if _field(header, "jpeg-multiscan"):
        cost, besides = (
            2 * headers.jpeg_samples_per_pixel(file),
            len(file) + _scaling(_size(header), size, header.bands),
        )
        _require_room(_size(header), "A progressive JPEG", cost, besides)
        if file.count(b"\xff\xda") > MOST_SCANS:
            raise BadPicture(f"That JPEG has more than the limit of {MOST_SCANS:,} scans. Save it again.")
    # The decoder's own shrinking is quick but coarse, so it leaves the last halving alone.
    shrink = next((by for by in (8, 4, 2) if header.width >= 2 * by * size[0] and header.height >= 2 * by * size[1]), 1)
    colours = _field(header, "icc-profile-data")
    if not colours and str(_field(header, "exif-ifd4-InteroperabilityIndex")).startswith("R03"):
        colours = ADOBE_RGB  # Cameras name it there, and embed no profile.
    pixels = loaded("jpeg", file, unlimited=True, shrink=shrink)
    return Decoded(pixels, size, colours, orientation_in(headers.jpeg_exif(file)))


def _png(file: bytes, order: Redraw) -> Decoded:
    size = _wanted_size((int.from_bytes(file[16:20]), int.from_bytes(file[20:24])), order)
    bare, notes = headers.png_parted(file)
    pixels = loaded("png", bare, fail_on="truncated")
    if _field(pixels, "interlaced"):
        cost = pixels.bands * (2 if pixels.format == "ushort" else 1)
        besides = 2 * len(file) + _scaling(_size(pixels), size, pixels.bands)
        _require_room(_size(pixels), "An interlaced PNG", cost, besides)
    return Decoded(pixels, size, headers.png_colours(notes), orientation_in(headers.png_exif(notes)), bare)


def _webp(file: bytes, order: Redraw) -> Decoded:
    header = loaded("webp", file)
    size = _wanted_size(_size(header), order)
    parts = {name for name, _ in headers.webp_chunks(file) if name in (b"VP8L", b"ALPH")}
    # The decoder holds its result twice, so a large one is scaled down further than was asked.
    held = len(file) + header.width * header.height * (4 if b"VP8L" in parts else 2 if parts else 0)
    most_pixels = max(min((ROOM - len(file)) / 8.5, (ROOM - held) / 4.5), 0)
    share = min(1, max(sqrt(most_pixels / (size[0] * size[1])), MODEST_SIDE / max(size)))
    size = max(1, round(size[0] * share)), max(1, round(size[1] * share))
    frames = 4 * size[0] * size[1]
    if b"VP8L" in parts:
        _require_room(_size(header), "A lossless WebP", 4, len(file) + frames)
    elif b"ALPH" in parts:
        _require_room(_size(header), "A transparent WebP", 2, len(file) + frames)
    scale = max(size[0] / header.width, size[1] / header.height)
    pixels = loaded("webp", file, scale=scale, fail_on="truncated")
    return Decoded(pixels, size, _field(header, "icc-profile-data"), orientation_in(_field(header, "exif-data") or b""))


def _gif(file: bytes, order: Redraw) -> Decoded:
    _wanted_size((int.from_bytes(file[6:8], "little"), int.from_bytes(file[8:10], "little")), order)
    pixels = loaded("gif", file)  # Its first frame may overhang the size that the header gives.
    size = _wanted_size(_size(pixels), order)
    _require_room(_size(pixels), "A GIF", 4, len(file) + _scaling(_size(pixels), size, pixels.bands))
    return Decoded(pixels, size)


def _heic(file: bytes, order: Redraw) -> Decoded:
    """libheif returns the picture upright, so its EXIF orientation is ignored."""
    heif = heic.opened(file)
    size, cost, tile = _wanted_size(heif.size, order), heic.bytes_per_pixel(heif), heic.tile_pixels(file, heif)
    if tile:
        besides = max(3 * len(file) + tile * cost, len(file) + _scaling(heif.size, size, 3))
        _require_room(heif.size, "A HEIC", 3, besides)
        return Decoded(heic.tile_by_tile(file, heif), size, _heif_colours(heif.info))
    _require_room(heif.size, "A HEIC", cost, 2 * len(file))
    return Decoded(heic.whole(heif), size, _heif_colours(heif.info))


def _avif(file: bytes, order: Redraw) -> Decoded:
    """Pillow's decoder takes half the memory of libvips's, but does not tell of nclx colours."""
    image = AvifImagePlugin.AvifImageFile(BytesIO(file))
    size, bands = _wanted_size(image.size, order), len(image.mode)
    info = pillow_heif.open_heif(file).info if b"avif" in file[8:64] else image.info
    samples = heic.SAMPLES_BY_CHROMA.get(info.get("chroma", 0), 1.5) + (bands == 4)
    cost = samples * (2 if info.get("bit_depth", 8) > 8 else 1) + bands + 5.5  # The last is Pillow's own, as measured.
    _require_room(image.size, "An AVIF", cost, 2 * len(file))
    rows, kind = bytearray(), "b-w" if bands < 3 else "srgb"
    for top in range(0, image.height, 64):  # All at once would take two further copies.
        rows += image.crop((0, top, image.width, min(top + 64, image.height))).tobytes()
    pixels = pyvips.Image.new_from_memory(rows, *image.size, bands, "uchar").copy(interpretation=kind)
    return Decoded(pixels, size, _heif_colours(info), orientation_in(image.info.get("exif", b"")))


def _heif_colours(info: dict[Any, Any]) -> Colours:
    codes = info.get("nclx_profile")
    space = coded_space(codes["color_primaries"], codes["transfer_characteristics"]) if codes else None
    return info.get("icc_profile") or space


def _wanted_size(size: Size, order: Redraw) -> Size:
    width, height = size
    if width * height > order.megapixels * 10**6:
        raise BadPicture(f"That picture has too many pixels: the limit is {order.megapixels} megapixels.")
    if max(size) > LONGEST_SIDE:
        raise BadPicture(f"That picture is too long: the limit is {LONGEST_SIDE:,} pixels a side.")
    scale = order.longest_side / max(*size, order.longest_side)
    return max(1, round(width * scale)), max(1, round(height * scale))


def _scaling(size: Size, wanted: Size, bands: int) -> int:
    """The memory that scaling takes beside the decoder's, as measured."""
    return 5 * 10**6 + wanted[0] * (3_000 if size == wanted else 14_000 if bands in (2, 4) else 8_000)


def _require_room(size: Size, kind: str, bytes_per_pixel: float, besides: float) -> None:
    """For the decoders that hold a whole picture at once."""
    megapixels = max(0, int((ROOM - besides) / bytes_per_pixel / 10**6))
    if size[0] * size[1] > megapixels * 10**6:
        raise TooHungry(
            f"{kind} takes much memory to read, so the limit for this one is {megapixels} megapixels. "
            "Scale it down, or save it as a JPEG that is not progressive or a PNG that is not interlaced."
        )


def loaded(kind: str, file: bytes | bytearray, **options: object) -> pyvips.Image:
    source = pyvips.Source.new_from_memory(file)
    return pyvips.Operation.call(f"{kind}load_source", source, access="sequential", **options)


def _size(image: pyvips.Image) -> Size:
    return image.width, image.height


def _field(image: pyvips.Image, name: str) -> Any:
    return image.get(name) if image.get_typeof(name) else None
