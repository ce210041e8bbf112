"""Scenes set up through the actions, with places counted in cells."""

import re
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from foundation.uploads.tiles import SIDE, levels
from play.models import Scene, Token
from play.scenes.actions import building, fogging, moving, staging
from play.scenes.board import Board
from play.state.scene_layouts import DoorState
from play.state.sight import Sight
from play.state.table import TableState
from play.tokens import actions as tokens
from rules.game import Created
from rules.geometry import Grid, Point, Tiling
from tests.play.fights.fighting import RIFLE, Staged
from tests.rules.games.bughunters.squad import trooper
from tests.support.cast import fresh

CELL = 50


def picture(size=(1500, 1000), colour="red", mode="RGB"):
    drawn = BytesIO()
    Image.new(mode, size, colour).save(drawn, "PNG", compress_level=1)
    return SimpleUploadedFile("map.png", drawn.getvalue())


def centre(column, row):
    return Point(column * CELL + CELL // 2, row * CELL + CELL // 2)


def listed(points):
    return " ".join(f"{x},{y}" for x, y in points)


class Mapped:
    def __init__(self, gm, upload=None, *, tiling=Tiling.SQUARES, scale=2):
        self.gm = gm
        self.uid = staging.create(gm, "The hive", upload).uid
        staging.configure(gm, self.uid, "The hive", Grid(tiling=tiling, size=CELL, scale=scale))
        staging.show(gm, self.uid)

    @property
    def scene(self):
        return Scene.objects.get(uid=self.uid)

    @property
    def layout(self):
        return self.scene.layout

    @property
    def sight(self):
        return Sight.find(TableState(fresh(self.gm.campaign)), self.gm, self.uid)

    def knows(self, column, row):
        """Whether the party does."""
        return self.sight.knows(centre(column, row))

    def wall(self, *corners):
        building.add_walls(self.gm, self.uid, [(x * CELL, y * CELL) for x, y in corners])
        return self

    def room(self, left, top, right, bottom):
        return self.wall((left, top), (right, top), (right, bottom), (left, bottom), (left, top))

    def door(self, start, end, state="closed"):
        """Returns its id."""
        building.add_door(self.gm, self.uid, tuple((x * CELL, y * CELL) for x, y in (start, end)), DoorState(state))
        return self.layout.doors[-1].id

    def set_door(self, door, state):
        building.set_door(self.gm, self.uid, door, DoorState(state))

    def darken(self):
        building.set_dark(self.gm, self.uid, dark=True)
        return self

    def foes(self, name, column, row, count=1, **looks):
        """They stand there with no fight."""
        return tokens.add_opponents(self.gm, self.uid, Created(name, trooper(RIFLE)), count, centre(column, row), looks)

    def stand(self, npc, column, row):
        tokens.add_characters(self.gm, self.uid, [npc.uid], centre(column, row), {})
        return self

    def thing(self, name, column, row, **looks):
        """Returns its uid."""
        return tokens.add_thing(self.gm, self.uid, centre(column, row), {"name": name, **looks})

    def change(self, character, **looks):
        tokens.change(self.gm, self.uid, [character.uid], looks)

    def put(self, character, column, row):
        moving.move(self.gm, self.uid, character.uid, centre(column, row))
        return self

    def place_of(self, character):
        return Token.objects.get(scene__uid=self.uid, character=character).at

    def cover(self, left, top, right, bottom, *, covered=True):
        corners = Point(left * CELL, top * CELL), Point(right * CELL, bottom * CELL)
        fogging.cover(self.gm, self.uid, *corners, covered=covered)

    def drag(self, who, character, column, row, via=()):
        return who.post(
            "token_move",
            self.uid,
            character.uid,
            via=listed(centre(*each) for each in via),
            **centre(column, row)._asdict(),
        )


class Crypt(Mapped):
    """Three rooms in a row, six cells square. The doors are in row 3.

    A closed one leads from the porch (columns 1 to 6) to the nave (7 to 12), and a secret one to the vault (13 to 18).
    """

    def __init__(self, gm, upload=None):
        super().__init__(gm, upload)
        self.room(1, 1, 19, 7).wall((7, 1), (7, 7)).wall((13, 1), (13, 7))
        self.nave_door, self.vault_door = self.door((7, 3), (7, 4)), self.door((13, 3), (13, 4), "secret")

    def fight(self, *foes):
        tokens.fight_with(self.gm, self.uid, [each.uid for each in foes])
        return Staged(self.gm, uid=self.sight.fight.uid)


def shown_to(who):
    return who.get("table_part", "scene").content.decode()


def tile_addresses(markup):
    """By level, column and row, as a browser works them out from the scene's markup."""
    found = dict(re.findall(r'data-(\w+)="([^"]*)"', re.search(r'<g [^>]*class="map-picture"[^>]*>', markup)[0]))
    sizes = levels((int(found["width"]), int(found["height"])))
    everything = [[["a"] * across] * down for across, down in sizes]
    marks = [[row.split(",") for row in level.split(" ")] for level in found["marks"].split(";")]
    return {
        (level, column, row): f"{found['address']}{level}/{column}-{row}-{mark}.webp"
        for level, rows in enumerate(marks if found["marks"] else everything)
        for row, cells in enumerate(rows)
        for column, mark in enumerate(cells)
        if mark
    }


def picture_seen(who, level=0):
    """All the tiles of one level that the member is offered, put together on black."""
    addresses = {key: each for key, each in tile_addresses(shown_to(who)).items() if key[0] == level}
    scene = Scene.objects.get(showing=True)
    whole = Image.new("RGB", (scene.width >> level, scene.height >> level))
    for (_, column, row), address in addresses.items():
        whole.paste(Image.open(BytesIO(who.client.get(address).getvalue())), (column * SIDE, row * SIDE))
    return whole


def pieces(who):
    page = who.page
    sight = Sight.showing(page.state)
    return {piece.name: piece for piece in Board(page.member, sight).pieces} if sight else {}
