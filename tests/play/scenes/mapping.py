"""Scenes set up through the actions, with places counted in cells."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from play.models import Scene, Token
from play.scenes.actions import moving, staging
from play.scenes.board import Board
from play.state.sight import Sight
from rules.geometry import Grid, Point, Tiling

CELL = 50


def picture(size=(1500, 1000), colour="red", mode="RGB"):
    drawn = BytesIO()
    Image.new(mode, size, colour).save(drawn, "PNG", compress_level=1)
    return SimpleUploadedFile("map.png", drawn.getvalue())


def centre(column, row):
    return Point(column * CELL + CELL // 2, row * CELL + CELL // 2)


class Mapped:
    def __init__(self, gm, upload=None, *, tiling=Tiling.SQUARES, scale=2):
        self.gm = gm
        self.uid = staging.create(gm, "The hive", upload).uid
        staging.configure(gm, self.uid, "The hive", Grid(tiling=tiling, size=CELL, scale=scale))
        staging.show(gm, self.uid)

    @property
    def layout(self):
        return Scene.objects.get(uid=self.uid).layout

    def put(self, character, column, row):
        moving.move(self.gm, self.uid, character.uid, centre(column, row))
        return self

    def place_of(self, character):
        return Token.objects.get(scene__uid=self.uid, character=character).at

    def cover(self, left, top, right, bottom, *, covered=True):
        corners = Point(left * CELL, top * CELL), Point(right * CELL, bottom * CELL)
        staging.cover(self.gm, self.uid, *corners, covered=covered)

    def drag(self, who, character, column, row):
        return who.post("token_move", self.uid, character.uid, **centre(column, row)._asdict())


def shown_to(who):
    return who.get("table_part", "scene").content.decode()


def board_of(who):
    return Board(who.page.member, Sight.showing(who.page.state))


def pieces(who):
    page = who.page
    sight = Sight.showing(page.state)
    return {piece.name: piece for piece in Board(page.member, sight).pieces} if sight else {}
