"""The demo's scenes, and the pictures that it draws for them."""

from collections.abc import Sequence
from io import BytesIO
from itertools import product

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageDraw

from campaigns.core.members import Member
from characters.core.models import Character
from play.fights.actions.joining import from_bestiary
from play.scenes.actions import building, fogging, marking, moving, staging
from play.state.scene_layouts import DoorState
from play.tokens import actions as tokens
from rules.geometry import Grid, Point
from tablekeep.demo.scripts import Floor, Ground

CELL = 64
ROCK, WALL, WATER, RIPPLE, DECK, STEEL, RUST = (
    "#1b1d20",
    "#59626a",
    "#27494d",
    "#35605f",
    "#6d7272",
    "#8e9aa0",
    "#a2612f",
)
FLOORS = (DECK, "#647073", "#77726a", "#5f6b62")


def _at(*cells: float) -> list[float]:
    return [each * CELL for each in cells]


def pump_hall() -> Image.Image:
    picture = Image.new("RGB", (24 * CELL, 14 * CELL), ROCK)
    pen = ImageDraw.Draw(picture)
    pen.rectangle(_at(0.8, 0.8, 20.2, 13.2), fill=WATER, outline=WALL, width=13)
    pen.polygon(_at(19.9, 6, 21, 6.4, 21.6, 4.4, 23.4, 4, 23.7, 8.6, 22, 10, 20.9, 8.7, 19.9, 9), fill="#46503a")
    for x, y in ((22.4, 5.2), (23, 6.4), (22.2, 7.2), (22.7, 8.3)):  # eggs
        pen.circle(_at(x, y), 22, fill="#b9bd8a", outline=ROCK, width=3)
    for number in range(44):
        x, y = 5.5 + number * 5.3 % 13.3, 1.6 + number * 3.7 % 10.7
        pen.arc(_at(x, y, x + 0.9, y + 0.35), 20, 160, fill=RIPPLE, width=3)
    for deck in ((0, 6, 1, 8), (1, 1, 5, 13), (5, 6, 16, 8)):
        pen.rectangle(_at(*deck), fill=DECK)
    pen.line(_at(5, 1, 5, 6, 16, 6), fill="#d9b23c", width=6)
    pen.line(_at(5, 13, 5, 8, 16, 8), fill="#d9b23c", width=6)
    for y, wall in ((3.5, 1), (10.5, 13)):
        pen.line(_at(8.5, y, 20, y), fill=RUST, width=22)
        for x in (8.5, 13.5, 17.5):
            pen.line(_at(x, y, x, wall), fill=RUST, width=30)
            for radius, colour in ((84, WALL), (66, STEEL), (24, RUST)):
                pen.circle(_at(x, y), radius, fill=colour, outline=ROCK, width=4)
    for x, y in ((1.2, 10.2), (1.2, 11.6), (2.6, 11.6), (1.2, 1.2)):  # crates
        pen.rectangle(_at(x, y, x + 1.2, y + 1.2), fill="#7d6b48", outline=ROCK, width=4)
    return picture


def pump_hall_plan() -> Image.Image:
    """As the mine's own plans have it, without what has been dug since."""
    return pump_hall().crop((0, 0, 20 * CELL, 14 * CELL))


DRAWINGS = {"pump_hall": pump_hall, "pump_hall_plan": pump_hall_plan}


def deck(floor: Floor) -> Image.Image:
    picture = Image.new("RGB", _pixel(floor.size), ROCK)
    pen = ImageDraw.Draw(picture)
    for number, (corner, opposite) in enumerate(floor.rooms):
        pen.rectangle(_at(*corner, *opposite), fill=FLOORS[number % len(FLOORS)])
        for x, y in product(range(corner.x, opposite.x), range(corner.y, opposite.y)):
            pen.rounded_rectangle(_at(x + 0.1, y + 0.1, x + 0.9, y + 0.9), 5, outline=WALL, width=1 + (x * y % 7 == 3))
    for corner, opposite in floor.rooms:
        pen.rectangle(
            _at(corner.x - 0.16, corner.y - 0.16, opposite.x + 0.16, opposite.y + 0.16), outline=STEEL, width=21
        )
    for start, end, state in floor.doors:
        if state is not DoorState.SECRET:
            pen.line(_at(*start, *end), fill=WATER if state is DoorState.WINDOW else RUST, width=23)
    return picture


def _scene_of(gm: Member, name: str, picture: Image.Image, scale: int, fight: str = "") -> str:
    picture.save(drawn := BytesIO(), "PNG", compress_level=1)
    scene = staging.create(gm, name, SimpleUploadedFile("map.png", drawn.getvalue())).uid
    staging.configure(gm, scene, name, Grid(size=CELL, scale=scale), fight)
    return scene


def build(gm: Member, floor: Floor, scale: int) -> str:
    scene = _scene_of(gm, floor.name, deck(floor), scale)
    for (left, top), (right, bottom) in (map(_pixel, room) for room in floor.rooms):
        building.add_walls(gm, scene, [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])
    for start, end, state in floor.doors:
        building.add_door(gm, scene, (_pixel(start), _pixel(end)), state)
    for name, cell in floor.things.items():
        tokens.add_thing(gm, scene, _pixel(cell, CELL // 2), {"name": name})
    for each in floor.foes:
        tokens.add_opponents(
            gm, scene, from_bestiary(gm.campaign, each.opponent), each.count, _pixel(each.at, CELL // 2), {}
        )
    moving.place_the_rest(gm, scene, *[_pixel(floor.start, CELL // 2)] * 2)
    return scene


def lay_out(gm: Member, name: str, ground: Ground, fight: str, cast: Sequence[Character], beyond: Floor | None) -> None:
    later = beyond and build(gm, beyond, ground.scale)
    scene = _scene_of(gm, name, DRAWINGS[ground.drawing](), ground.scale, fight)
    if beyond and later:
        marking.add_marker(gm, scene, "Ladder down", _pixel(beyond.way_in, CELL // 2), secret=True, scene=later)
    for character, cell in zip(cast, ground.places, strict=True):
        moving.move(gm, scene, character.uid, _pixel(cell, CELL // 2))
    for sign in ground.markers:
        marking.add_marker(gm, scene, sign.label, _pixel(sign.at, CELL // 2), secret=sign.secret)
    for corner, opposite in ground.covered:
        fogging.cover(gm, scene, _pixel(corner), _pixel(opposite), covered=True)
    staging.show(gm, scene)


def _pixel(cell: Point, inset: int = 0) -> Point:
    return Point(cell.x * CELL + inset, cell.y * CELL + inset)
