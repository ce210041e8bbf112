"""Reads a Universal VTT file, as Dungeondraft, Dungeon Alchemist, Dungeon Fog and Arkenforge export it."""

import binascii
import json
from base64 import b64decode
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Any, NamedTuple

import numpy as np
import shapely
from pydantic import BaseModel, Field, ValidationError, model_validator

from rules.maps.areas import Spot
from rules.maps.walls import Segment, Walls, chained, lines_of, require_workable
from rules.refusal import Refusal
from rules.text.complaints import complaint

ENDINGS = (".dd2vtt", ".df2vtt", ".uvtt")
MOST_MEGABYTES = 64
MOST_VALUES = 500_000  # A cropped map still lists the walls of the whole.
MOST_CELLS = 300  # along a side
FINE = 1_000  # Sight is worked out in pixels, so a cell is taken to have this many.
SLACK = 1e-4  # in cells: what lies on the picture's edge is inside it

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
    ambient_light: Annotated[str, Field(pattern=r"^(#?([0-9a-fA-F]{2}){3,4})?$")] = ""

    @property
    def is_dim(self) -> bool:
        return bool(self.ambient_light) and max(bytes.fromhex(self.ambient_light[-6:])) < 128


class _File(_Part):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] = []
    objects_line_of_sight: list[list[_Point]] = []
    portals: list[_Portal] = []
    lights: list[_Light] = []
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
        outline = shapely.get_coordinates(max(shapely.get_parts(walls.seen_from((x, y))), key=shapely.area))
        return [(x, y) for x, y in abs(outline[:-1] / FINE).round(4).tolist()]

    def require_fit(self, width: int, height: int) -> None:
        """Given its picture's size, at any scale. Half a cell is allowed for rounding."""
        cell = max(width, height) / max(self.size)
        if max(abs(width / cell - self.size[0]), abs(height / cell - self.size[1])) > 0.5:
            raise Refusal(
                f"That map’s picture is not the shape of its {self.size[0]:g} by {self.size[1]:g} cells, "
                "so the walls would not line up. Export it again."
            )


def require_size(size: int) -> None:
    if size > MOST_MEGABYTES << 20:
        raise Refusal(f"That file is too large: the limit is {MOST_MEGABYTES} MB. Export it as WebP or JPEG.")


def read(content: bytes) -> MapFile:
    file = _parsed(content)
    origin, size = file.resolution.map_origin, (file.resolution.map_size.x, file.resolution.map_size.y)

    def spot(point: _Point) -> Spot:
        return round(point.x - origin.x, 6), round(point.y - origin.y, 6)

    drawn = [[*map(spot, chain)] for chain in (*file.line_of_sight, *file.objects_line_of_sight)]
    walls = _cropped([segment for chain in drawn for segment in pairwise(chain) if segment[0] != segment[1]], size)
    openings = _cropped([(spot(each.bounds[0]), spot(each.bounds[1])) for each in file.portals], size)
    doors = [Portal(ends, not each.closed) for ends, each in zip(openings, file.portals, strict=True) if ends]
    lamps = [Lamp(spot(each.position), min(each.range, MOST_CELLS)) for each in file.lights]
    lights = [each for each in lamps if _is_within(each.at, size)]
    kept = [each for each in walls if each]
    require_workable(kept, [door.ends for door in doors], len(lights), cell=1)

    warnings = []
    outside = {"wall segment": walls.count(None), "door": openings.count(None), "light": len(lamps) - len(lights)}
    if dropped := [f"{count:,} {noun}{'s' * (count > 1)}" for noun, count in outside.items() if count]:
        warnings.append(f"Left out, as outside the picture: {', '.join(dropped)}.")
    if not kept:
        warnings.append("It has no walls, so only fog will hide anything." if not doors else "It has no walls.")
    if not file.image:
        warnings.append("It has no picture, so the board will be blank.")
    if file.environment.is_dim and not lights:
        warnings.append("It was exported dark but has no lights, so it is in daylight.")
    dark = file.environment.is_dim and bool(lights)
    return MapFile(size, chained(kept), doors, lights, dark, _picture(file.image), warnings)


def _parsed(content: bytes) -> _File:
    require_size(len(content))
    if content.count(b",") > MOST_VALUES:
        raise Refusal(f"That file holds too much: the limit is {MOST_VALUES:,} values besides its picture.")
    try:
        tree = json.loads(content, strict=False)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"That is not a Universal VTT file, or it is cut short: its JSON breaks off at line {error.lineno:,}, "
            f"column {error.colno:,}. Export it again."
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
        return b64decode(text.rpartition(",")[2])  # Some write it as a data address.
    except (binascii.Error, ValueError):
        raise Refusal("That map’s picture is damaged: “image” is not whole Base64. Export it again.") from None


def _is_within(spot: Spot, size: Spot) -> bool:
    return -SLACK <= spot[0] <= size[0] + SLACK and -SLACK <= spot[1] <= size[1] + SLACK


def _cropped(segments: list[Segment], size: Spot) -> list[Segment | None]:
    """The part of each that is on the picture."""
    board = shapely.box(0, 0, *size)

    def cut(segment: Segment) -> Segment | None:
        (x, y), (end_x, end_y) = segment
        if _is_within(segment[0], size) and _is_within(segment[1], size):
            return segment if segment[0] != segment[1] else None
        if max(x, end_x) < 0 or max(y, end_y) < 0 or min(x, end_x) > size[0] or min(y, end_y) > size[1]:
            return None
        if (part := lines_of([segment])[0] & board).length < SLACK:
            return None
        start, end = ((round(x, 6), round(y, 6)) for x, y in part.coords)
        return start, end

    return [cut(segment) for segment in segments]
