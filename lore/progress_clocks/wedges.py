"""The outlines of a progress clock's segments, for an SVG with its centre at 0."""

from functools import cache
from math import asin, cos, pi, sin

RADIUS = 41


@cache
def wedges(segments: int) -> tuple[str, ...]:
    """Clockwise from the top, with straight gaps of one width between them."""
    half, gap = pi / segments, min(2.2, 20 / segments)
    shortened = asin(gap / RADIUS)
    return tuple(
        f"M{_point(middle, gap / sin(half))}L{_point(middle - half + shortened, RADIUS)}"
        f"A{RADIUS} {RADIUS} 0 0 1 {_point(middle + half - shortened, RADIUS)}Z"
        for middle in ((2 * number + 1) * half for number in range(segments))
    )


def _point(angle: float, distance: float) -> str:
    return f"{distance * sin(angle):.1f} {-distance * cos(angle):.1f}"
