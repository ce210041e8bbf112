"""The last part of a tile's address, which changes only when the known part of that tile does."""

from collections.abc import Sequence
from threading import Lock
from typing import Any

import numpy as np
import shapely
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from foundation.uploads import tiles
from foundation.uploads.tiles import Size
from play.state.terrain import SCENES_KEPT
from rules.maps.areas import Area, whole_numbers

WHOLE, NOTHING = "a", ""
MARGIN = 3  # pixels of the picture. Unknown ground as near as this has tinged a tile's rim.
_STIR = np.uint64(0x9E3779B97F4A7C15)

Marks = Sequence[Sequence[Sequence[str]]]
Numbers = NDArray[Any]


@cached(LRUCache(SCENES_KEPT), key=lambda known, *rest: (id(known), *rest), lock=Lock())
def _kept(known: Area | None, size: Size, grain: float) -> tuple[Area | None, Marks]:
    """It keeps the area too, so that no other can take its id."""
    return known, _marks(known, size, grain)


def marks_of(known: Area | None, size: Size, grain: float) -> Marks:
    return _kept(known, size, grain)[1]


def _marks(known: Area | None, size: Size, grain: float) -> Marks:
    counts = list(tiles.levels(size))
    if known is None:
        return [[[WHOLE] * across] * down for across, down in counts]
    known = shapely.transform(known, lambda points: points / grain)
    (across, down), found = counts[0], []
    rows, columns = np.indices((down, across))
    centres = (
        np.minimum((each + 0.5) * tiles.SIDE, side - 0.9) for each, side in zip((columns, rows), size, strict=True)
    )
    inside, sums = shapely.contains_xy(known, *centres), _edge_sums(known, size, (down, across))
    whole, some = inside & (sums == 0), inside | (sums != 0)
    sums = _stirred(sums, inside, rows, columns)
    for _ in counts:
        short = (_stirred(sums) >> np.uint64(24)).tolist()
        found.append(
            [
                [WHOLE if all_ else f"{sum_:x}" if any_ else NOTHING for all_, any_, sum_ in zip(*row, strict=True)]
                for row in zip(whole.tolist(), some.tolist(), short, strict=True)
            ]
        )
        whole, some, sums = (
            _fours(whole, True).all((1, 3)),
            _fours(some, False).any((1, 3)),
            _fours(sums, 0).sum((1, 3)),
        )
    return found


def _fours(grid: Numbers, beyond: int) -> Numbers:
    """The tiles that make up each of the next level's."""
    down, across = ((side + 1) // 2 for side in grid.shape)
    even = np.full((down * 2, across * 2), beyond, grid.dtype)
    even[: grid.shape[0], : grid.shape[1]] = grid
    return even.reshape(down, 2, across, 2)


def _edge_sums(known: Area, size: Size, shape: tuple[int, int]) -> Numbers:
    """For each tile, the sum of the hashes of the known area's edges that come near it."""
    points, rings = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(known)), return_index=True)
    starts, ends = points[:-1][rings[:-1] == rings[1:]], points[1:][rings[:-1] == rings[1:]]
    low, high = np.minimum(starts, ends), np.maximum(starts, ends)
    on_picture = ((high > 0.01) & (low < np.subtract(size, 0.01))).all(1)  # Its own edge hides nothing.
    starts, ends, low, high = (each[on_picture] for each in (starts, ends, low, high))

    # Each edge with every tile in the box around it.
    first, last = (
        np.clip(each // tiles.SIDE, 0, np.subtract(shape[::-1], 1)).astype(int)
        for each in (low - MARGIN, high + MARGIN)
    )
    counts = (last - first + 1).prod(1)
    edge = np.repeat(np.arange(len(counts)), counts)
    row, column = np.divmod(np.arange(len(edge)) - (np.cumsum(counts) - counts)[edge], (last - first + 1)[edge, 0])
    tile, start, end = first[edge] + np.stack([column, row], axis=1), starts[edge], ends[edge]

    along, half = end - start, tiles.SIDE / 2 + MARGIN
    centre = (tile + 0.5) * tiles.SIDE
    near = abs(along[:, 0] * (centre - start)[:, 1] - along[:, 1] * (centre - start)[:, 0]) <= half * abs(along).sum(1)
    # An upright or level edge is cut at the tile, so that a wall which is seen further along changes nothing here.
    square = (along == 0).any(1, keepdims=True)
    start, end = (np.where(square, np.clip(each, centre - half, centre + half), each) for each in (start, end))
    hashes = _stirred(*whole_numbers(start * 4).T, *whole_numbers(end * 4).T)
    sums = np.zeros(shape, np.uint64)
    np.add.at(sums, (tile[near, 1], tile[near, 0]), hashes[near])
    return sums


def _stirred(*parts: Numbers) -> Numbers:
    hashes: Numbers = np.ones(parts[0].shape, np.uint64)
    for part in parts:
        hashes = (hashes + part.astype(np.uint64)) * _STIR
        hashes ^= hashes >> np.uint64(29)
    return hashes
