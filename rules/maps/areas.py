"""Parts of a board, as shapely's polygons in its pixels."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray
from pydantic import StringConstraints
from shapely.geometry.base import BaseGeometry

Area: TypeAlias = BaseGeometry
Spot: TypeAlias = tuple[float, float]
AreaText = Annotated[str, StringConstraints(pattern=r"^(MULTIPOLYGON [-(), .0-9]+)?$")]  # WKT, or empty

NOWHERE: Area = shapely.MultiPolygon()
# Every point is judged a hair away from where it is, so that one on a wall or an edge is on one side of it.
NUDGE = np.array([0.0137, 0.0071])
FINENESS = 0.1  # of a stored area
# Many corners lie exactly halfway between two roundings. Without this, float noise from an unseen wall would decide.
TIE = 1.37e-4


def whole_numbers(points: NDArray[Any]) -> NDArray[np.int_]:
    return np.asarray(np.rint(points + TIE), int)


def holds_each(area: Area, spots: Sequence[Spot]) -> list[bool]:
    nudged = np.reshape(spots, (-1, 2)) + NUDGE
    found: list[bool] = shapely.contains_xy(area, nudged[:, 0], nudged[:, 1]).tolist()
    return found


def holds(area: Area, spot: Spot) -> bool:
    return not area.is_empty and holds_each(area, [spot])[0]


def solid(shape: BaseGeometry) -> Area:
    """Without the lines and points that are left where two areas only touch."""
    if isinstance(shape, shapely.Polygon | shapely.MultiPolygon):
        return shape
    parts = shapely.get_parts(shapely.get_parts(shape))
    return shapely.MultiPolygon([each for each in parts if isinstance(each, shapely.Polygon)])


def enclosed(corners: Sequence[Spot]) -> Area:
    """The outline may cross itself."""
    if len(corners) < 3:
        return NOWHERE
    return solid(shapely.make_valid(shapely.Polygon(corners), method="structure", keep_collapsed=False))


def joined(areas: Iterable[Area]) -> Area:
    return solid(shapely.union_all(list(areas)))


def plain(area: Area) -> Area:
    """Without corners that lie on a straight edge. One would show where an unseen wall or a secret door meets it."""
    return solid(shapely.simplify(area, FINENESS / 2, preserve_topology=False))


def as_text(area: Area) -> str:
    stored = shapely.set_precision(shapely.transform(area, lambda points: points + TIE), FINENESS)
    return "" if stored.is_empty else str(shapely.to_wkt(shapely.multipolygons(shapely.get_parts(stored)), 1))


def from_text(text: str) -> Area:
    return shapely.from_wkt(text) if text else NOWHERE


def svg_path(shape: BaseGeometry) -> str:
    """In whole pixels, and the same for equal shapes however they were made. Areas need the even-odd rule."""
    parts = shapely.get_parts(shapely.normalize(shape))
    lines = [*shapely.get_rings(parts), *(each for each in parts if isinstance(each, shapely.LineString))]
    points, owners = shapely.get_coordinates(lines, return_index=True)
    whole, counts = whole_numbers(points), np.bincount(owners)
    steps, firsts = np.diff(whole, axis=0, prepend=0), np.cumsum(counts) - counts
    steps[firsts] = whole[firsts]
    pattern = "".join("M%d %dl" + " %d %d" * (count - 1) for count in counts.tolist())
    return (pattern % tuple(steps.ravel().tolist())).replace(" -", "-")
