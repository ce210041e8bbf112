"""Reads a Universal VTT file, as Dungeondraft, Dungeon Alchemist, Dungeon Fog and Arkenforge export it."""

import json
import re
from binascii import a2b_base64
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from math import dist
from typing import Annotated, Any, NamedTuple

import numpy as np
import shapely
from pydantic import BaseModel, FailFast, Field, ValidationError, model_validator

from rules.maps.areas import Spot
from rules.maps.walls import CRACK, ON_A_WALL, Segment, Walls, chained, clear_of, lines_of, require_workable
from rules.refusal import Refusal
from rules.text.complaints import complaint

ENDINGS = (".dd2vtt", ".df2vtt", ".uvtt")
MOST_MEGABYTES = 64
MOST_VALUES = 500_000  # A cropped map still lists the walls of the whole.
MOST_CELLS = 300  # along a side
FINE = 1_000  # Sight is worked out in pixels, so a cell is taken to have this many.
SLACK = 1e-4  # in cells: what lies on the picture's edge is inside it
COLOUR = re.compile(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", re.IGNORECASE)  # AARRGGBB

Cells = Annotated[float, Field(ge=-1e6, le=1e6)]
Side = Annotated[float, Field(ge=1, le=MOST_CELLS)]


class _Part(BaseModel, allow_inf_nan=False):
    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: Any) -> Any:
        return {key: each for key, each in given.items() if each is not None} if isinstance(given, dict) else given


class _Point(_Part):
    x: Cells
    y: Cells


_Chain = Annotated[list[_Point], FailFast()]


class _Size(_Part):
    x: Side
    y: Side


class _Resolution(_Part):
    map_origin: _Point = _Point(x=0, y=0)
    map_size: _Size


class _Portal(_Part):
    bounds: tuple[_Point, _Point]
    closed: bool = True


class _Light(_Part):
    position: _Point
    range: Annotated[float, Field(ge=0, le=1e6)]


class _Environment(_Part):
    ambient_light: Any = ""

    @property
    def is_dim(self) -> bool:
        """Whatever is not a colour is daylight, and no reason to refuse a map."""
        colour = COLOUR.fullmatch(str(self.ambient_light))
        return colour is not None and max(bytes.fromhex(colour[1])) < 128


class _File(_Part):
    resolution: _Resolution
    line_of_sight: Annotated[list[_Chain], FailFast()] = []
    objects_line_of_sight: Annotated[list[_Chain], FailFast()] = []
    portals: Annotated[list[_Portal], FailFast()] = []
    lights: Annotated[list[_Light], FailFast()] = []
    environment: _Environment = _Environment()
    image: str = ""


class Portal(NamedTuple):
    ends: Segment
    open: bool


class Lamp(NamedTuple):
    at: Spot
    range: float


@dataclass(frozen=True)
class MapFile:
    """Lengths are in cells, from the picture's top left corner."""

    size: Spot
    grid_shift: Spot  # to the first lines of the grid, if the picture was cropped between two
    chains: list[tuple[Spot, ...]]  # of walls
    doors: list[Portal]
    lights: list[Lamp]
    dark: bool
    picture: bytes
    warnings: list[str]

    @property
    def segments(self) -> list[Segment]:
        return [segment for chain in self.chains for segment in pairwise(chain)]

    def seen_from(self, eye: Spot) -> list[Spot]:
        """The outline, in daylight."""
        if not _is_within(eye, self.size):
            raise Refusal(f"That place is off the map, which is {self.size[0]:g} by {self.size[1]:g} cells.")
        closed = [*self.segments, *(door.ends for door in self.doors if not door.open)]
        walls = Walls(np.multiply(closed, FINE).tolist(), (self.size[0] * FINE, self.size[1] * FINE), FINE)
        x, y = (min(max(at * FINE, 0), side * FINE - 1) for at, side in zip(eye, self.size, strict=True))
        parts = shapely.get_parts(shapely.set_precision(walls.seen_from((x, y)), 0.1))  # so that rounding makes no loop
        outline = shapely.get_coordinates(max(parts, key=shapely.area, default=None))
        return [(x, y) for x, y in abs(outline[:-1] / FINE).round(4).tolist()]

    def fits(self, width: int, height: int) -> bool:
        """Given its picture's size, at any scale. Half a cell is allowed for rounding."""
        cell = max(width, height) / max(self.size)
        return max(abs(width / cell - self.size[0]), abs(height / cell - self.size[1])) <= 0.5

    def checked_against(self, width: int, height: int) -> "MapFile":
        misfit = (
            f"Its picture is not the shape of its {self.size[0]:g} by {self.size[1]:g} cells. "
            "It is fitted in from the top left corner, so the walls may not line up."
        )
        return self if self.fits(width, height) else replace(self, warnings=[*self.warnings, misfit])


def require_size(size: int) -> None:
    if size > MOST_MEGABYTES << 20:
        raise Refusal(f"That file is too large: the limit is {MOST_MEGABYTES} MB. Export it as WebP or JPEG.")


def read(content: bytes) -> MapFile:
    file = _parsed(content)
    origin, size = file.resolution.map_origin, (file.resolution.map_size.x, file.resolution.map_size.y)

    def spot(point: _Point) -> Spot:
        return round(point.x - origin.x, 6), round(point.y - origin.y, 6)

    drawn = [[*map(spot, chain)] for chain in (*file.line_of_sight, *file.objects_line_of_sight)]
    walls = [_cropped(segment, size) for chain in drawn for segment in pairwise(chain) if segment[0] != segment[1]]
    portals = [((spot(each.bounds[0]), spot(each.bounds[1])), not each.closed) for each in file.portals]
    openings = [(_cropped(ends, size), is_open) for ends, is_open in portals if ends[0] != ends[1]]
    doors = [Portal(ends, is_open) for ends, is_open in openings if ends]
    lamps = [Lamp(spot(each.position), min(each.range, MOST_CELLS)) for each in file.lights]
    lights = [each for each in lamps if _is_within(each.at, size)]
    kept = [each for each in walls if each]
    require_workable(kept, [door.ends for door in doors], len(lights), cell=1)

    outside = {
        "wall segment": len(walls) - len(kept),
        "door": len(openings) - len(doors),
        "light": len(lamps) - len(lights),
    }
    # Some exporters leave the wall whole behind a door, which could then never be passed.
    doors = _without_frames(doors)
    kept = clear_of([door.ends for door in doors], kept, ON_A_WALL)
    require_workable(kept, [door.ends for door in doors], len(lights), cell=1)
    shift = round(-origin.x % 1, 6) % 1, round(-origin.y % 1, 6) % 1
    dark, warnings = file.environment.is_dim and bool(lights), [*_warnings(file, outside, kept, doors, lights)]
    return MapFile(size, shift, chained(kept), doors, lights, dark, _picture(file.image), warnings)


def _without_frames(portals: list[Portal]) -> list[Portal]:
    """A door's frame can be a portal too, which would stay shut when the door opens. A closed one is kept first."""
    lines = lines_of([each.ends for each in portals])
    pairs = shapely.STRtree(lines).query(lines, "dwithin", CRACK)
    alike = pairs.T[shapely.hausdorff_distance(*lines[pairs]) <= CRACK].tolist()
    spare = {one for one, other in alike if (portals[one].open, one) > (portals[other].open, other)}
    return [each for place, each in enumerate(portals) if place not in spare]


def _warnings(
    file: _File, outside: dict[str, int], walls: list[Segment], doors: list[Portal], lights: list[Lamp]
) -> Iterator[str]:
    if dropped := [f"{count:,} {noun}{'s' * (count > 1)}" for noun, count in outside.items() if count]:
        yield f"Left out, as outside the picture: {', '.join(dropped)}."
    if not walls:
        yield "It has no walls." if doors else "It has no walls, so only fog will hide anything."
    if not file.image:
        yield "It has no picture, so the board will be blank."
    if file.environment.is_dim and not lights:
        yield "It was exported dark but has no lights, so it is in daylight."


def _parsed(content: bytes) -> _File:
    require_size(len(content))
    if not content:
        raise Refusal("That file is empty. Export it again.")
    if content.count(b",") > MOST_VALUES:
        raise Refusal(f"That file holds too much: the limit is {MOST_VALUES:,} values besides its picture.")
    try:
        tree = json.loads(content, strict=False)
    except json.JSONDecodeError as error:
        raise Refusal(
            "That is not a Universal VTT file, or it is damaged or cut short: "
            f"it stops being JSON at line {error.lineno:,}, column {error.colno:,}. Export it again."
        ) from None
    except (ValueError, RecursionError):
        raise Refusal("That is not a Universal VTT file: it is not JSON text.") from None
    if not isinstance(tree, dict) or "resolution" not in tree:
        raise Refusal("That is not a Universal VTT file: it has no “resolution”.")
    try:
        return _File.model_validate(tree)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        place = " › ".join(f"number {step + 1}" if isinstance(step, int) else step for step in fault["loc"])
        raise Refusal(f"That map cannot be read, at {place}. {complaint(fault)}") from None


def _picture(text: str) -> bytes:
    try:
        return a2b_base64(text.rpartition(",")[2])  # Some write it as a data address.
    except ValueError:
        raise Refusal("That map’s picture is damaged: “image” is not whole Base64. Export it again.") from None


def _is_within(spot: Spot, size: Spot) -> bool:
    return -SLACK <= spot[0] <= size[0] + SLACK and -SLACK <= spot[1] <= size[1] + SLACK


def _cropped(segment: Segment, size: Spot) -> Segment | None:
    """The part that is on the picture, by Liang and Barsky's method."""
    start, end = segment
    if _is_within(start, size) and _is_within(end, size):
        return segment
    enters, leaves = 0.0, 1.0
    for first, last, side in zip(start, end, size, strict=True):
        if first != last:
            low, high = sorted((-first / (last - first), (side - first) / (last - first)))
            enters, leaves = max(enters, low), min(leaves, high)
        elif not -SLACK <= first <= side + SLACK:
            return None

    def at(share: float) -> Spot:
        x, y = (round(first + (last - first) * share, 6) + 0.0 for first, last in zip(start, end, strict=True))
        return x, y

    return (at(enters), at(leaves)) if (leaves - enters) * dist(start, end) >= SLACK else None
