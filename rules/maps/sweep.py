"""What an eye sees among straight pieces of wall that do not cross."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
NARROWEST = 1e-9  # in radians. A narrower gap is a rounding error at a joint.


def _cross(one: Floats, other: Floats) -> Floats:
    return one[:, 0] * other[:, 1] - one[:, 1] * other[:, 0]


def _towards(angles: Floats) -> Floats:
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)


def sweep(pieces: Floats) -> tuple[Floats, NDArray[np.intp]]:
    """The outline of what is seen from (0, 0), and the numbers of the pieces that it touches.

    Each piece has two ends, and some must surround the eye. The ends cut the view into wedges, and within one wedge
    the same piece is nearest throughout.
    """
    backwards = _cross(pieces[:, 0], pieces[:, 1]) < 0
    pieces = np.where(backwards[:, None, None], pieces[:, ::-1], pieces)
    along, bearings = pieces[:, 1] - pieces[:, 0], np.arctan2(pieces[..., 1], pieces[..., 0])
    moments = _cross(pieces[:, 0], along)
    starts = np.unique(bearings)
    ends = np.append(starts[1:], starts[0] + 2 * np.pi)

    def reach(piece: NDArray[np.intp], directions: Floats) -> Floats:
        return moments[piece] / _cross(directions, along[piece])

    # Every piece with every wedge that it spans. One that is seen edge on spans none.
    first, last = np.searchsorted(starts, bearings).T
    width = (bearings[:, 1] - bearings[:, 0]) % (2 * np.pi)
    spans = np.where((width > NARROWEST) & (width < np.pi), (last - first) % len(starts), 0)
    piece = np.repeat(np.arange(len(pieces)), spans)
    wedge = (np.repeat(first - np.cumsum(spans) + spans, spans) + np.arange(len(piece))) % len(starts)

    distances = reach(piece, _towards((starts + ends) / 2)[wedge])
    least, nearest = np.full(len(starts), np.inf), np.zeros(len(starts), np.intp)
    np.minimum.at(least, wedge, distances)
    wins = distances == least[wedge]
    nearest[wedge[wins]] = piece[wins]

    wide = ends - starts > NARROWEST
    nearest, starts = nearest[wide], starts[wide]
    changes = nearest != np.roll(nearest, 1)
    nearest, rays = nearest[changes], _towards(starts[changes])
    corners = [rays * reach(each, rays)[:, None] for each in (np.roll(nearest, 1), nearest)]
    outline = np.stack(corners, axis=1).reshape(-1, 2)
    return outline[np.hypot(*(outline - np.roll(outline, 1, axis=0)).T) > 1e-6], nearest
