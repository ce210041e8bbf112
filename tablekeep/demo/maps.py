"""The demo's scenes, and the pictures that it draws for them."""

from collections.abc import Sequence
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageDraw

from campaigns.core.members import Member
from characters.core.models import Character
from play.scenes.actions import moving, staging
from rules.geometry import Grid, Point
from tablekeep.demo.scripts import Ground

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


DRAWINGS = {"pump_hall": pump_hall}


def lay_out(gm: Member, name: str, ground: Ground, fight: str, cast: Sequence[Character]) -> None:
    drawn = BytesIO()
    DRAWINGS[ground.drawing]().save(drawn, "PNG")
    scene = staging.create(gm, name, SimpleUploadedFile("map.png", drawn.getvalue())).uid
    staging.configure(gm, scene, name, Grid(size=CELL, scale=ground.scale), fight)
    for character, cell in zip(cast, ground.places, strict=True):
        moving.move(gm, scene, character.uid, _pixel(cell, CELL // 2))
    for sign in ground.markers:
        staging.add_marker(gm, scene, sign.label, _pixel(sign.at, CELL // 2), secret=sign.secret)
    for corner, opposite in ground.covered:
        staging.cover(gm, scene, _pixel(corner), _pixel(opposite), covered=True)
    staging.show(gm, scene)


def _pixel(cell: Point, inset: int = 0) -> Point:
    return Point(cell.x * CELL + inset, cell.y * CELL + inset)
