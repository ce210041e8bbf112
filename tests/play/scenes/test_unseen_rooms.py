"""Every byte that players and displays are sent of a map with walls."""

import re
from io import BytesIO
from itertools import product

import numpy as np
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageDraw

from foundation.uploads.tiles import levels
from play.fights.actions import joining, rulings
from play.scenes.actions import building, fogging, marking, moving, staging
from play.state.scene_layouts import ShapeKind
from play.tokens import actions as tokens
from rules.geometry import Grid, Point
from tests.play.display.screens import Screen
from tests.play.fights.fighting import RIFLE
from tests.play.scenes.mapping import CELL, Crypt, Mapped, centre, listed, pieces, shown_to, tile_addresses
from tests.support.programs import Program
from tests.support.table import Seated, head_of, words

SIZE = (1000, 400)


def painted():
    """Red, but for the green floor of the vault."""
    drawn = Image.new("RGB", SIZE, "red")
    ImageDraw.Draw(drawn).rectangle((13 * CELL, CELL, 19 * CELL, 7 * CELL), "lime")
    drawn.save(file := BytesIO(), "PNG")
    return SimpleUploadedFile("crypt.png", file.getvalue())


def has_green(tile):
    return bool((np.asarray(Image.open(BytesIO(tile)).convert("RGB"))[..., 1] > 60).any())


class Eavesdropper:
    """Keeps all that a player and a display are sent, or can ask for."""

    def __init__(self, who, screen, hall):
        self.who, self.screen, self.hall = who, screen, hall
        self.pushed, self.screened, self.program = who.open_regions(), screen.open_stream(), Program(who.member)
        self.text, self.tiles, self.addresses = "", set(), set()

    def listen(self):
        markup = shown_to(self.who)
        self.text += f"{self.pushed()}{self.screened()}{markup}"
        self.addresses |= set(tile_addresses(markup).values())
        self.ask_for(self.addresses)

    def ask_for(self, addresses):
        for address in addresses:
            for answer in (self.who.client.get(address), self.screen.client.get(f"/display{address}")):
                if answer.status_code == 200:
                    self.tiles.add(answer.getvalue())

    def pry(self, actor, *searches):
        who = self.who
        answers = [who.get(name) for name in ("table", "loot")]
        answers += [who.get("move", actor.uid, "attack", subject=RIFLE)]
        answers += [who.get("move", actor.uid, "blast", subject="frag-grenade")]
        answers += [who.get("token_blast", self.hall.uid, actor.uid, radius=999, **centre(15, 3)._asdict())]
        answers += [who.get(page, q=each) for each in searches for page in ("search", "search_suggestions")]
        answers += [self.program.get(path) for path in ("", "characters", "log")]
        assert {each.status_code for each in answers} == {200}
        self.text += "".join(each.text for each in answers) + who.streamed() + self.screen.page


def test_an_exploring_party_is_sent_nothing_of_a_room_that_it_has_not_seen(gm, greta, pavel, okafor, lind):
    crypt = Crypt(gm, painted())
    crypt.room(14.26, 1.74, 15.54, 2.46)  # at 713, 87, 777 and 123 pixels
    cupboard = crypt.door((17.3, 1), (17.3, 2))
    building.add_light(gm, crypt.uid, centre(16, 5), 3)
    marking.add_marker(gm, crypt.uid, "Reliquary", centre(13, 3))
    marking.add_shape(gm, crypt.uid, ShapeKind.TEXT, [centre(14, 4)], text="Epitaph")
    marking.add_shape(gm, crypt.uid, ShapeKind.LINE, [centre(13, 1), centre(13, 6)])  # against the nave's wall
    chest, [wight], [rat] = crypt.thing("Sarcophagus", 13, 2), crypt.foes("Wight", 13, 3), crypt.foes("Rat", 9, 5)
    layout = crypt.layout
    secrets = ["Reliquary", "Epitaph", "Sarcophagus", "Wight", "The hive", chest, wight.uid, cupboard, crypt.vault_door]
    secrets += [each.id for each in (*layout.walls, *layout.lights, *layout.markers, *layout.shapes)]

    spy = Eavesdropper(pavel, Screen().pair(gm), crypt)
    for step in (
        lambda: crypt.put(okafor, 6, 3).put(lind, 1, 6),
        lambda: crypt.drag(pavel, okafor, 15, 3),
        lambda: pavel.post("door_state", crypt.uid, crypt.nave_door, state="open"),
        lambda: crypt.drag(pavel, okafor, 15, 3, via=[(9, 3), (12, 1), (12, 3)]),
        lambda: crypt.fight(rat, wight),
        lambda: crypt.darken().change(okafor, light=20),
    ):
        spy.text += getattr(step(), "text", "")
        spy.listen()
    spy.pry(okafor, "Reliq", "Epit", "Sarco", "Wigh")
    gms = tile_addresses(shown_to(greta))
    assert len(gms) == sum(across * down for across, down in levels(SIZE))
    marks = {each.rpartition("-")[2] for each in spy.addresses}
    spy.ask_for(f"{gms[tile].rpartition('-')[0]}-{mark}" for tile, mark in product([(0, 2, 0), (0, 3, 0)], marks))
    spy.ask_for(gms.values())

    assert "Rat" in spy.text
    assert [each for each in secrets if each in spy.text] == []
    assert len(spy.tiles) > 8
    assert not any(map(has_green, spy.tiles))
    outlines = re.findall(r'data-bounds=\\?"\d+ \d+ (\d+)', spy.text)
    assert max(map(int, outlines)) == 13 * CELL

    crypt.set_door(crypt.vault_door, "open")
    spy.listen()
    assert all(each in spy.text for each in ("Reliquary", "Epitaph", "Sarcophagus", "Wight"))
    assert any(map(has_green, spy.tiles))


def test_what_is_unseen_answers_as_what_does_not_exist(gm, pavel, crypt, okafor):
    [wight], chest = crypt.foes("Wight", 8, 3), crypt.thing("Chest", 8, 4)
    marking.add_marker(gm, crypt.uid, "Reliquary", centre(9, 3))
    door = crypt.door((9, 1), (9, 2))
    crypt.fight(wight)

    def answers(uid):
        asked = (
            pavel.get("token_menu", crypt.uid, token=uid),
            pavel.get("aim", uid),
            pavel.get("marker", crypt.uid, uid),
            pavel.post("door_state", crypt.uid, uid, state="open"),
            pavel.post("token_move", crypt.uid, uid, x=99, y=99),
            pavel.post("token_move", crypt.uid, okafor.uid, x=99, y=99, **{"with": uid}),
            pavel.post("move", okafor.uid, "attack", subject=RIFLE, target=uid),
        )
        return [(each.status_code, words(each)) for each in asked]

    missing = answers("nothing")
    for uid in (wight.uid, chest, door, crypt.vault_door, crypt.layout.markers[0].id):
        assert answers(uid) == missing


def toured(gm, who, okafor, build, upload, stops):
    """All that a player gets of a new scene while walking through it, less its random names."""
    hall, received = Mapped(gm, upload), []
    build(hall)
    hall.put(okafor, *stops[0])
    for stop in stops:
        received += [hall.drag(who, okafor, *stop).text, markup := shown_to(who)]
        received += [who.client.get(each).getvalue() for each in tile_addresses(markup).values()] if upload else []
    unnamed = rf"{hall.uid}|tiles/\w+/"
    return [re.sub(unnamed, "", each) if isinstance(each, str) else each for each in received]


STRAIGHT = [(1, 1), (9, 1), (9, 7), (1, 7), (1, 1)], ((9, 3), (9, 4))
SLANTED = [(1, 1), (8, 1), (11.3, 7), (1, 7), (1, 1)], ((9.1, 3), (9.65, 4))
HALF_PIXELS = [(1, 1), (10.38, 1), (10.03, 7), (1, 7), (1, 1)], ((10.2714, 2.8617), (10.2014, 4.0617))
STOPS = [(3, 5), (4, 4), (3, 4), (2, 5), (8, 3), (13, 3), (7, 1), (8, 6)]


@pytest.mark.parametrize(("outline", "ends"), [STRAIGHT, SLANTED, HALF_PIXELS], ids=["straight", "slanted", "half"])
@pytest.mark.parametrize("upload", [painted, lambda: None], ids=["picture", "blank"])
def test_a_secret_door_and_what_meets_a_wall_from_behind_give_the_same_bytes_as_a_plain_wall(
    gm, pavel, okafor, outline, ends, upload
):
    def plain(hall):
        hall.wall(*outline)

    def with_secrets(hall):
        hall.wall(*outline).door(*ends, "secret")
        first, last = ((x / CELL, y / CELL) for x, y in hall.layout.doors[0].ends)
        hall.wall(first, (15, 3)).wall(last, (14, 5.5)).wall(outline[1], (13, 0.3)).wall((4, 7), (4.7, 8))
        hall.door((12, 3), (13, 3))

    assert toured(gm, pavel, okafor, with_secrets, upload(), STOPS) == toured(gm, pavel, okafor, plain, upload(), STOPS)


@pytest.mark.parametrize("setting", ["daylight", "dark", "fight", "paused"])
def test_whatever_happens_out_of_sight_sends_nothing(gm, greta, pavel, spectator, crypt, okafor, campaign, setting):
    [rat], (wight, shade) = crypt.foes("Rat", 3, 3), crypt.foes("Wight", 15, 3, count=2)
    chest, uid = crypt.thing("Chest", 9, 2), crypt.uid
    if setting == "dark":
        crypt.darken().change(okafor, light=4)
    staged = crypt.fight(rat, wight, shade) if setting in ("fight", "paused") else None
    if setting == "paused":
        greta.post("fight_pause", staged.uid)
    crypt.put(rat, 10, 5)  # It has been met, and walks away.
    listeners = [pavel, Seated(spectator)]
    regions, screened = [each.open_regions() for each in listeners], Screen().pair(gm).open_stream()
    screened()
    since, before = head_of(campaign), shown_to(pavel)

    secrets = [
        lambda: crypt.put(rat, 11, 2),
        lambda: crypt.put(wight, 8, 3),
        lambda: crypt.change(wight, light=6, size=2),
        lambda: crypt.change(rat, light=2),
        lambda: moving.move(gm, uid, wight.uid, centre(9, 4), others=[chest, shade.uid]),
        lambda: crypt.set_door(crypt.vault_door, "open"),
        lambda: crypt.set_door(crypt.nave_door, "locked"),
        lambda: crypt.wall((7, 2), (10, 2)),
        lambda: crypt.door((8, 2), (9, 2)),
        lambda: building.add_light(gm, uid, centre(8, 5), 9),
        lambda: building.move_corner(gm, uid, (500, 100), (520, 130)),
        lambda: building.erase(gm, uid, centre(12, 1), centre(13, 2)),
        lambda: crypt.cover(14, 0, 20, 8),
        lambda: marking.add_marker(gm, uid, "Altar", centre(9, 5)),
        lambda: marking.add_shape(gm, uid, ShapeKind.CIRCLE, [Point(400, 200), Point(350, 200)]),
        lambda: marking.add_shape(gm, uid, ShapeKind.PEN, [Point(350, 120), Point(420, 150)]),
        lambda: crypt.foes("Ghoul", 10, 3),
        lambda: tokens.set_hidden(gm, uid, [shade.uid, chest], hidden=True),
        lambda: tokens.set_hidden(gm, uid, [shade.uid, chest], hidden=False),
        lambda: tokens.change(gm, uid, [chest], {"name": "Mimic"}),
        lambda: tokens.remove(gm, uid, [chest, shade.uid]),
        lambda: moving.take_back(gm, uid),
        lambda: staging.configure(gm, uid, "The tomb", Grid(size=CELL, scale=2)),
    ]
    if setting == "fight":
        secrets += [
            lambda: joining.copy(gm, staged.uid, wight.uid),
            lambda: staged.add(count=3),
            lambda: greta.post("scene_place", uid, points=listed([centre(16, 5)])),
            staged.undo,
            staged.redo,
            lambda: crypt.fight(*crypt.foes("Mummy", 17, 2)),
            lambda: rulings.remove(gm, staged.uid, shade.uid),
        ]
    for number, secret in enumerate(secrets):
        assert getattr(secret(), "status_code", 204) == 204
        assert ([pushed() for pushed in regions], screened()) == ([{}, {}], ""), number
    assert [each.streamed(since) for each in listeners] == ["", ""]
    assert shown_to(pavel) == before


def test_a_gm_who_views_as_a_player_gets_the_partys_map(gm, greta, pavel, player, okafor):
    crypt = Crypt(gm, painted()).put(okafor, 6, 3)
    crypt.foes("Wight", 15, 3)
    prefix = f"/as/{player.uid}"
    markup = greta.client.get(prefix + greta.address("table_part", "scene")).text
    assert ("Okafor" in markup, "Wight" in markup, crypt.vault_door in markup) == (True, False, False)
    own = tile_addresses(shown_to(pavel))
    assert tile_addresses(markup) == {tile: prefix + address for tile, address in own.items()}
    assert greta.client.get(prefix + tile_addresses(shown_to(greta))[0, 2, 0]).status_code == 404


def test_the_gms_fog_hides_what_the_walls_do_not(gm, pavel, crypt):
    crypt.foes("Rat", 3, 1)
    crypt.cover(7, 0, 20, 8)
    crypt.cover(3, 0, 4, 2)
    crypt.set_door(crypt.nave_door, "open")
    assert ("Rat" in pieces(pavel), crypt.knows(3, 1), crypt.knows(8, 3)) == (False, False, False)
    crypt.cover(0, 0, 30, 20, covered=False)
    assert ("Rat" in pieces(pavel), crypt.knows(3, 1), crypt.knows(8, 3)) == (True, True, True)


def test_a_refitted_grid_brings_nobody_through_a_wall(gm, pavel, crypt):
    [wight] = crypt.foes("Wight", 7, 1)
    for size, left in ((130, 0), (77, 31), (200, 120)):
        staging.configure(gm, crypt.uid, "The hive", Grid(size=size, left=left))
        assert (list(pieces(pavel)), crypt.knows(7, 1)) == (["Okafor", "Lind"], False)
    assert crypt.place_of(wight) == centre(7, 1)


def test_the_palette_finds_what_is_on_a_map_for_those_who_see_it(gm, greta, pavel, crypt):
    for column, place in ((3, "porch"), (9, "nave")):
        marking.add_marker(gm, crypt.uid, f"Zinc marker {place}", centre(column, 2))
        marking.add_shape(gm, crypt.uid, ShapeKind.TEXT, [centre(column, 4)], text=f"Zinc text {place}")
        crypt.thing(f"Zinc thing {place}", column, 5)
    marking.add_marker(gm, crypt.uid, "Zinc marker secret", centre(2, 2), secret=True)
    marking.add_shape(gm, crypt.uid, ShapeKind.TEXT, [centre(2, 4)], text="Zinc text secret", secret=True)
    crypt.thing("Zinc thing secret", 2, 5, hidden=True)

    def found(who, kind):
        return sorted(
            re.findall(rf"{kind} (porch|nave|secret)", words(who.get("search_suggestions", q=f"zinc {kind}")))
        )

    for kind in ("marker", "text", "thing"):
        assert (found(pavel, kind), found(greta, kind)) == (["porch"], ["nave", "porch", "secret"])
    fogging.chart(gm, crypt.uid, centre(7, 1), centre(12, 6))
    assert [found(pavel, kind) for kind in ("marker", "thing")] == [["nave", "porch"], ["porch"]]
    staging.show(gm, crypt.uid, showing=False)
    assert found(pavel, "marker") == []


@pytest.mark.parametrize("state", ["secret", "closed"])
def test_a_door_that_opens_in_an_explored_room_changes_neither_a_blank_board_nor_who_is_in_a_circle(
    gm, greta, pavel, okafor, state
):
    hall = Mapped(gm).room(0, 0, 4, 4).room(4, 0, 8, 4).wall((2, 0), (2, 3))
    door = hall.door((4, 3), (4, 4), state)
    hall.put(okafor, 5, 3).put(okafor, 3, 3).put(okafor, 1, 0)
    tokens.add_thing(gm, hall.uid, centre(1, 3), {"name": "Crate"})
    marking.add_shape(gm, hall.uid, ShapeKind.CIRCLE, [centre(7, 3), centre(0, 3)])
    before = shown_to(pavel)
    greta.post("door_state", hall.uid, door, state="open")
    assert ("Nobody inside" in before, "Crate inside" in before) == (True, False)
    assert "Crate inside" in shown_to(greta)
    assert shown_to(pavel) == before
