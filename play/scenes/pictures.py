"""A scene's picture, tile by tile. A player gets each with whatever the party does not know painted out."""

import threading
from collections.abc import Sequence
from functools import cached_property
from hashlib import blake2b
from io import BytesIO
from pathlib import PurePath

import numpy as np
import shapely
from cachetools import LRUCache, cached
from django.db.models import Q
from django.http import Http404
from PIL import Image, ImageDraw

from campaigns.core.campaigns import Campaign
from campaigns.log.models import Change
from campaigns.pictures import files
from foundation.uploads import images, tiles
from foundation.uploads.tiles import LONGEST_SIDE, Size, Tile
from play.scenes.tile_marks import MARGIN, WHOLE, marks_of
from play.state.scenes import Scene, Token
from rules.maps import areas
from rules.maps.areas import Area

PAINT = (24, 22, 28)
QUALITY = 82
MASKED_BYTES_KEPT = 8_000_000


class Tiles:
    """Those of one scene, for a reader who knows that much of it. None is all of it."""

    def __init__(self, scene: Scene, known: Area | None) -> None:
        self.scene, self.known = scene, known

    @property
    def size(self) -> Size:
        return self.scene.layout.picture_size or (self.scene.width, self.scene.height)

    @property
    def grain(self) -> float:
        """The board's pixels for each of the picture's. One of another shape is fitted inside the board."""
        return min(self.scene.width / self.size[0], self.scene.height / self.size[1])

    @property
    def edition(self) -> str:
        """Changes with the picture, whose own name players are not told."""
        return blake2b(self.scene.picture.encode(), digest_size=6).hexdigest()

    @cached_property
    def marks(self) -> Sequence[Sequence[Sequence[str]]]:
        """By level, row and column."""
        return marks_of(self.known, self.size, self.grain)

    def picture(self, tile: Tile, mark: str) -> bytes:
        """Raises 404 unless that is the tile's mark now, so an old address gives nothing."""
        try:
            wanted = WHOLE if self.known is None else self.marks[tile.level][tile.row][tile.column]
        except IndexError:
            raise Http404 from None
        if mark != wanted:
            raise Http404
        return stored(self.scene, tile.name) if mark == WHOLE else _masked(self, tile, mark)


def _tiles_name(picture: str) -> str:
    return PurePath(picture).stem + files.TILES


def stored(scene: Scene, name: str) -> bytes:
    if not scene.picture or (place := _index(scene).get(name)) is None:
        raise Http404
    with files.opened(scene.campaign, _tiles_name(scene.picture)) as file:
        file.seek(place[0])
        return bytes(file.read(place[1]))


def _file_key(scene: Scene) -> tuple[str, str, str]:
    """Imported campaigns may have pictures of the same name."""
    return scene.campaign.slug, str(scene.campaign.created_at), scene.picture


@cached(LRUCache(32), key=_file_key, condition=threading.Condition())
def _index(scene: Scene) -> dict[str, tuple[int, int]]:
    campaign, name = scene.campaign, _tiles_name(scene.picture)
    if not files.exists(campaign, name):  # The map is stored as one picture, as those of release 0.1.0 are.
        with files.opened(campaign, scene.picture) as file:
            cut = images.cut(
                file, longest_side=LONGEST_SIDE, limits=images.MAP_LIMITS, size=(scene.width, scene.height)
            )
        files.store_as(campaign, name, cut)
    with files.opened(campaign, name) as file:
        return tiles.index_of(file)


@cached(
    LRUCache(MASKED_BYTES_KEPT, len),
    key=lambda of, tile, mark: (_file_key(of.scene), tile, mark),
    condition=threading.Condition(),  # The whole table asks at once, and the first paints it for all.
)
def _masked(of: Tiles, tile: Tile, mark: str) -> bytes:
    """It is decoded in this process, since it is a WebP of our own making."""
    assert of.known is not None
    picture = Image.open(BytesIO(stored(of.scene, tile.name)), formats=["WEBP"]).convert("RGB")
    pixel, corner = of.grain * 2**tile.level, np.array([tile.column, tile.row]) * tiles.SIDE
    around = shapely.box(*(corner * pixel - MARGIN * of.grain), *((corner + picture.size) * pixel + MARGIN * of.grain))
    unknown = areas.solid((around & of.scene.terrain.board) - (around & of.known))
    # Compression smears colours over the next pixel or two, so the paint goes that far past the edge.
    painted = shapely.transform(unknown, lambda points: points / pixel - corner - 0.5).buffer(2, quad_segs=2)
    picture.paste(PAINT, mask=_stencil(painted, picture.size))
    picture.save(file := BytesIO(), "WEBP", quality=QUALITY, method=0)
    return file.getvalue()


def _stencil(area: Area, size: Size) -> Image.Image:
    pen = ImageDraw.Draw(stencil := Image.new("1", size))
    # The largest first, since a polygon may lie in the hole of another.
    for polygon in sorted(shapely.get_parts(area), key=lambda each: -each.envelope.area):
        for place, ring in enumerate(shapely.get_rings(polygon)):
            pen.polygon(np.rint(shapely.get_coordinates(ring)).ravel().tolist(), fill=not place, outline=1)
    return stencil


def uploads_of(campaign: Campaign, scenes: Sequence[Scene]) -> set[str]:
    """Their pictures and their things' art, with the earlier ones that Undo may bring back."""
    things = Token.objects.filter(scene__in=scenes, character=None)
    pictures = Q(model=Scene.label(), subject__in=[each.uid for each in scenes], path="picture")
    art = Q(model=Token.label(), subject__in=things.values("uid"), path="art")
    pairs = Change.objects.filter(pictures | art, campaign=campaign).values_list("before", "after")
    now = [*(each.picture for each in scenes), *things.values_list("art", flat=True)]
    return {*now, *(str(name) for pair in pairs for name in pair)} - {""}


def files_of(scene: Scene) -> set[str]:
    names = uploads_of(scene.campaign, [scene])
    return names | set(map(_tiles_name, names))
