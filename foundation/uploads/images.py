"""Turns whatever was uploaded into a picture that is safe to keep, or refuses it."""

from dataclasses import dataclass

from django.core.files import File
from django.core.files.uploadedfile import UploadedFile

from foundation.uploads.orders import FORMAT_NAMES as FORMAT_NAMES
from foundation.uploads.orders import BadPicture as BadPicture
from foundation.uploads.orders import Cover, Redraw, Verify, Vet
from foundation.uploads.workers import Workers
from foundation.uploads.zips import SafeZip
from foundation.web.forms import refusals_about
from rules.refusal import Refusal

MOST_MEGABYTES = 25
MOST_MEGAPIXELS = 52  # a phone's camera, at its largest usual setting
ENDINGS = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".gif", ".avif", ".heic", ".heif")
MEDIA_TYPES = ("image/jpeg", "image/png", "image/webp", "image/gif", "image/avif", "image/heic", "image/heif")

_for_uploads = Workers(2)
_for_covering = Workers(1)  # Separate, so that a map in play never queues behind uploads.


@dataclass(frozen=True)
class Limits:
    megabytes: int
    megapixels: int


USUAL_LIMITS = Limits(MOST_MEGABYTES, MOST_MEGAPIXELS)


def redraw(
    upload: UploadedFile[bytes] | None, *, longest_side: int, field: str, limits: Limits = USUAL_LIMITS
) -> bytes:
    """A new WebP of the pixels alone, in sRGB and the right way up. Nothing else of the file survives."""
    with refusals_about(field):
        if upload is None:
            raise Refusal("Choose a picture first.")
        if (upload.size or 0) > limits.megabytes << 20:
            raise BadPicture(f"That file is too large: the limit is {limits.megabytes} MB.")
        return _for_uploads.ask(Redraw(longest_side, limits.megapixels), upload.chunks())


def unzipped(archive: SafeZip, name: str, *, most_bytes: int = MOST_MEGABYTES << 20) -> bytes:
    try:
        return archive.read(name, most_bytes=most_bytes)
    except Refusal as refusal:
        raise BadPicture(refusal.message) from None


def check(file: bytes) -> None:
    """Far quicker than `redraw`, for a preview."""
    _for_uploads.ask(Verify(MOST_MEGAPIXELS), [file])


def vetted(stored: bytes, *, longest_side: int, limits: Limits = USUAL_LIMITS) -> bytes:
    """Returns a picture unchanged if it is already in the stored format, since redrawing loses quality."""
    return _for_uploads.ask(Vet(Redraw(longest_side, limits.megapixels)), [stored])


def covered(stored: "File[bytes]", cover: Cover) -> bytes:
    return _for_covering.ask(cover, stored.chunks())
