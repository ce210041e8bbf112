"""A scene's picture as players get it, with the covered parts painted out."""

import threading
from collections.abc import Sequence
from hashlib import sha256

from django.core.cache import cache

from campaigns.pictures import files
from foundation.uploads import images
from foundation.uploads.orders import Cover
from play.state.scene_layouts import Patch
from play.state.scenes import Scene

PAINT = (24, 22, 28)
KEPT_SECONDS = 6 * 3600

_painting = threading.Lock()


def edition(scene: Scene, patches: Sequence[Patch]) -> str:
    """A hash of the picture and its cover, for an address that browsers may cache for ever."""
    shapes = [(each.left, each.top, each.right, each.bottom, each.covered) for each in patches]
    return sha256(f"{scene.picture}{shapes}".encode()).hexdigest()[:24]


def painted(scene: Scene, patches: Sequence[Patch]) -> bytes:
    """Only a scene's latest edition is kept. Imported campaigns may have pictures of the same name."""
    key, wanted = f"scene:{scene.campaign_id}:{scene.picture}", edition(scene, patches)
    if picture := _kept(key, wanted):
        return picture
    with _painting:  # The whole table asks at once, and the first paints it for all.
        if not (picture := _kept(key, wanted)):
            picture = _paint(scene, patches)
            cache.set(key, (wanted, picture), KEPT_SECONDS)
    return picture


def _kept(key: str, wanted: str) -> bytes | None:
    kept: tuple[str, bytes] | None = cache.get(key)
    return kept[1] if kept and kept[0] == wanted else None


def _paint(scene: Scene, patches: Sequence[Patch]) -> bytes:
    rectangles = [(each.left, each.top, each.right, each.bottom, each.covered) for each in patches]
    with files.opened(scene.campaign, scene.picture) as file:
        return images.covered(file, Cover(PAINT, (scene.width, scene.height), rectangles))
