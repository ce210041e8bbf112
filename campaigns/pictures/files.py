"""Each campaign's pictures, in a folder of its own. Whoever calls `serve` has checked who is asking."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from django.core.files.base import ContentFile, File
from django.core.files.storage import default_storage
from django.db import transaction
from django.http import FileResponse, Http404

from campaigns.core.campaigns import Campaign
from campaigns.pictures.quota import require_room
from foundation.ids import random_id
from foundation.uploads.flushing import flush

# File names are never reused, so browsers may cache a picture for ever.
CACHING = "private, max-age=31536000, immutable"
NAME_PATTERN = r"[a-z0-9]{1,32}\.webp"
TILES = ".tiles"  # ends the name of a map, which is a zip of small pictures
TILES_PATTERN = r"[a-z0-9]{1,32}\.tiles"


def new_name(ending: str = ".webp") -> str:
    return random_id(24) + ending


def store(campaign: Campaign, picture: bytes, name: str = "") -> str:
    """Keeps what `images.redraw` made, and returns its name. Call it under the campaign's lock."""
    require_room(campaign, len(picture))
    return store_as(campaign, name or new_name(), picture)


def store_as(campaign: Campaign, name: str, picture: bytes) -> str:
    """Skips the quota check, which an import makes once for all of an archive's pictures."""
    default_storage.delete(_path(campaign, name))  # A failed attempt may have left part of a file.
    try:
        flush(Path(default_storage.path(default_storage.save(_path(campaign, name), ContentFile(picture)))))
    except OSError:
        default_storage.delete(_path(campaign, name))  # A partial file would waste a full disk.
        raise
    return name


def opened(campaign: Campaign, name: str) -> "File[bytes]":
    try:
        return default_storage.open(_path(campaign, name))
    except FileNotFoundError:
        raise Http404 from None


def exists(campaign: Campaign, name: str) -> bool:
    return default_storage.exists(_path(campaign, name))


def serve(campaign: Campaign, name: str) -> FileResponse:
    return FileResponse(opened(campaign, name), content_type="image/webp", headers={"Cache-Control": CACHING})


def discard(campaign: Campaign, names: Iterable[str]) -> None:
    for name in names:
        transaction.on_commit(partial(default_storage.delete, _path(campaign, name)), robust=True)


def _path(campaign: Campaign, name: str) -> str:
    return f"{campaign.slug}/{name}"
