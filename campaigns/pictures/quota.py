"""How much room a campaign's pictures take, and how much the site gives them. The folder itself is the record."""

import os
from contextlib import suppress
from dataclasses import dataclass

from django.core.files.storage import default_storage

from campaigns.core.campaigns import Campaign
from campaigns.core.users import Site
from rules.refusal import Refusal

MEGABYTE = 2**20


@dataclass(frozen=True)
class Storage:
    used: int
    allowed: int


def storage_of(campaign: Campaign) -> Storage:
    used = 0
    with suppress(FileNotFoundError), os.scandir(default_storage.path(campaign.slug)) as files:
        for file in files:
            with suppress(FileNotFoundError):  # A purge may be at work.
                used += file.stat().st_size
    return Storage(used, allowance())


def allowance() -> int:
    return Site.current().storage_megabytes * MEGABYTE


def require_room(campaign: Campaign, size: int) -> None:
    """The refusal omits the space used, which would hint at the GMs' secret pictures."""
    storage = storage_of(campaign)
    if storage.used + size > storage.allowed:
        raise Refusal(
            f"There is no room for that in this campaign’s {storage.allowed // MEGABYTE:,} MB of pictures. "
            "A GM can delete old scenes, or ask the site’s administrator for more.",
            field="picture",
        )
