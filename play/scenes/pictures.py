"""A scene's picture as players get it, with the covered parts painted out."""

from collections.abc import Sequence
from hashlib import sha256
from io import BytesIO

from django.core.cache import cache
from PIL import Image, ImageDraw

from campaigns.uploads import files
from play.scenes.layouts import Patch
from play.scenes.models import Scene

PAINT = (24, 22, 28, 255)
KEPT_SECONDS = 6 * 3600


def edition(scene: Scene, patches: Sequence[Patch]) -> str:
    """Names the picture under one cover, so that a browser may keep it for ever."""
    shapes = [(each.left, each.top, each.right, each.bottom, each.covered) for each in patches]
    return sha256(f"{scene.picture}{shapes}".encode()).hexdigest()[:24]


def painted(scene: Scene, patches: Sequence[Patch]) -> bytes:
    """Only a scene's latest edition is kept. Imported campaigns may have pictures of the same name."""
    key, wanted = f"scene:{scene.campaign_id}:{scene.picture}", edition(scene, patches)
    kept: tuple[str, bytes] | None = cache.get(key)
    if kept is None or kept[0] != wanted:
        kept = wanted, _paint(scene, patches)
        cache.set(key, kept, KEPT_SECONDS)
    return kept[1]


def _paint(scene: Scene, patches: Sequence[Patch]) -> bytes:
    with files.opened(scene.campaign, scene.picture) as file, Image.open(file) as picture:
        mask = Image.new("1", picture.size)
        pen = ImageDraw.Draw(mask)
        for patch in patches:
            pen.rectangle((patch.left, patch.top, patch.right - 1, patch.bottom - 1), fill=int(patch.covered))
        picture.paste(PAINT[: len(picture.getbands())], mask=mask)
        encoded = BytesIO()
        picture.save(encoded, "WEBP", quality=85, method=0)  # The quickest, since the table is waiting.
        return encoded.getvalue()
