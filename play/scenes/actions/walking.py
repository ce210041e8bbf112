"""Where a player's token can go among walls. A GM's goes anywhere."""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from math import ceil, dist

from campaigns.log.journal import Journal
from play.scenes.actions.looking import look_in_passing
from play.scenes.actions.placing import points_along
from play.state.scenes import Scene
from play.state.sight import Figure, Sight
from rules.geometry import Point
from rules.refusal import Refusal

LOOKS_EVERY = 3  # cells, on a long walk
MOST_LOOKS = 16


def walk(journal: Journal, sight: Sight, figure: Figure, way: Sequence[Point]) -> list[Point]:
    """Returns the stops reached. To refuse the whole walk for a later one would tell of walls round a corner."""
    scene = sight.scene
    stops = [scene.land(each, figure.size) for each in way]
    if figure.at is None:
        _require_beside_the_party(sight, stops[-1])
        return stops[-1:]
    legs = list(takewhile(lambda leg: not scene.bars(*leg), pairwise([figure.at, *stops])))
    if all(start == end for start, end in legs) and len(legs) < len(stops):
        raise Refusal("Something is in the way. Drag your token round it.")
    if figure.scouts and (passed := _looks_along(legs, scene.layout.grid.size)):
        look_in_passing(journal, sight, passed, figure.token.light if figure.token else 0)
    return stops[: len(legs)]


def _looks_along(legs: Sequence[tuple[Point, Point]], cell: float) -> list[Point]:
    """Before the last stop. Each waypoint is one, unless there are very many."""
    apart = max(LOOKS_EVERY * cell, sum(dist(*leg) for leg in legs) / MOST_LOOKS)
    passed = list(dict.fromkeys([at for leg in legs for at in points_along(*leg, apart)][:-1]))
    return passed[:: ceil(len(passed) / (2 * MOST_LOOKS)) or 1]


def _require_beside_the_party(sight: Sight, at: Point) -> None:
    friends = [each.at for each in sight.figures.values() if each.at and each.in_party]
    if not friends:
        raise Refusal("A GM puts the first of the party on this map.")
    if not sight.knows(at) or all(sight.scene.bars(each, at) for each in friends):
        raise Refusal("Put your token where one of the party could walk straight to it.")


def require_a_way_back(scene: Scene, way: Sequence[Point]) -> None:
    if any(scene.bars(*leg) for leg in pairwise(way)):
        raise Refusal("Something is in the way now, so that move cannot be taken back.")
