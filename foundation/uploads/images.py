"""Turns whatever was uploaded into a picture that is safe to keep, or refuses it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from django.core.files.base import ContentFile, File

from foundation.uploads.orders import FORMAT_NAMES as FORMAT_NAMES
from foundation.uploads.orders import MODEST_SIDE, Cut, Redraw, TooHungry, Verify, Vet, VetTiles
from foundation.uploads.orders import BadPicture as BadPicture
from foundation.uploads.tiles import Size
from foundation.uploads.workers import Workers
from foundation.uploads.zips import SafeZip
from foundation.web.forms import refusals_about
from rules.refusal import Refusal

MOST_MEGABYTES = 25
MOST_MEGAPIXELS = 52  # a phone's camera, at its largest usual setting
ENDINGS = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".gif", ".avif", ".heic", ".heif")
MEDIA_TYPES = ("image/jpeg", "image/png", "image/webp", "image/gif", "image/avif", "image/heic", "image/heif")

_for_uploads = Workers(2)


@dataclass(frozen=True)
class Limits:
    megabytes: int
    megapixels: int


USUAL_LIMITS = Limits(MOST_MEGABYTES, MOST_MEGAPIXELS)
MAP_LIMITS = Limits(megabytes=48, megapixels=120)


def redraw(upload: "File[bytes] | None", *, longest_side: int, field: str, limits: Limits = USUAL_LIMITS) -> bytes:
    """A new WebP of the pixels alone, in sRGB and the right way up. Nothing else of the file survives."""
    with refusals_about(field):
        return _for_uploads.ask(Redraw(longest_side, limits.megapixels), _chunks(upload, limits))


def cut(file: "File[bytes] | None", *, longest_side: int, limits: Limits, size: Size | None = None) -> bytes:
    """As `redraw`, but as a set of tiles. A smaller one is made if that leaves enough memory for the decoder."""
    with suppress(TooHungry):
        return _for_uploads.ask(Cut(Redraw(longest_side, limits.megapixels), size), _chunks(file, limits))
    modest = Redraw(min(longest_side, MODEST_SIDE), limits.megapixels)
    return _for_uploads.ask(Cut(modest, size), _chunks(file, limits))


def _chunks(file: "File[bytes] | None", limits: Limits) -> Iterator[bytes]:
    if file is None:
        raise Refusal("Choose a picture first.")
    if (file.size or 0) > limits.megabytes << 20:
        raise BadPicture(f"That file is too large: the limit is {limits.megabytes} MB.")
    return file.chunks()


def unzipped(archive: SafeZip, name: str, *, most_bytes: int = MOST_MEGABYTES << 20) -> bytes:
    try:
        return archive.read(name, most_bytes=most_bytes)
    except Refusal as refusal:
        raise BadPicture(refusal.message) from None


def check(file: bytes, limits: Limits = USUAL_LIMITS, longest_side: int = 1) -> Size:
    """Far quicker than `redraw`, for a preview. Returns the size that it would have."""
    size = _for_uploads.ask(Verify(limits.megapixels, longest_side), _chunks(ContentFile(file), limits))
    width, height = map(int, size.split(b"x"))
    return width, height


def vetted(stored: bytes, *, longest_side: int, limits: Limits = USUAL_LIMITS) -> bytes:
    """Returns a picture unchanged if it is already in the stored format, since redrawing loses quality."""
    return _for_uploads.ask(Vet(Redraw(longest_side, limits.megapixels)), [stored])


def vetted_tiles(stored: bytes) -> bytes:
    return _for_uploads.ask(VetTiles(), [stored])
