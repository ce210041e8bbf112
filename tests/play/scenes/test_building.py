"""A GM's tools: what they make, that each can be taken back, and what they refuse."""

import re

import pytest

from play.scenes.actions import building
from play.state.scene_layouts import Wall
from rules.refusal import Refusal
from tests.play.scenes.mapping import centre, shown_to
from tests.support.table import words


def test_a_door_takes_the_place_of_the_wall_that_it_is_drawn_near(hall):
    hall.wall((5, 1), (5, 9)).door((5.1, 4), (4.95, 3))
    assert [each.points for each in hall.layout.walls] == [((250, 50), (250, 150)), ((250, 200), (250, 450))]
    assert hall.layout.doors[0].ends == ((250, 150), (250, 200))


def test_a_room_drawn_against_a_door_shares_it(hall):
    hall.room(1, 1, 5, 6).door((5, 2), (5, 3), "open")
    hall.room(5, 1, 9, 6)
    assert hall.knows(7, 2)


def test_a_wall_drawn_a_little_aside_of_a_door_is_joined_to_it(hall):
    hall.door((5.125, 2), (5.125, 3))
    hall.wall((5, 1), (5, 9))
    assert [each.points for each in hall.layout.walls] == [
        ((250, 50), (250, 100), (256.25, 100)),
        ((256.25, 150), (250, 150), (250, 450)),
    ]


def test_a_corner_moves_with_all_that_meets_there(gm, hall):
    hall.wall((5, 1), (5, 4)).wall((9, 4), (5, 4)).door((5, 4), (5, 5))
    building.move_corner(gm, hall.uid, (250, 200), (260, 210))
    assert [each.points[1] for each in hall.layout.walls] + [hall.layout.doors[0].ends[0]] == [(260, 210)] * 3


def test_the_eraser_takes_the_pieces_that_it_touches_even_at_a_tap(greta, hall):
    hall.room(1, 1, 5, 6)
    assert greta.post("wall_erase", hall.uid, points="250,150 250,150").status_code == 204
    assert (len(hall.layout.segments), hall.knows(9, 2)) == (3, True)


def test_every_change_to_a_map_is_taken_back_in_turn(gm, greta, pavel, crypt, okafor):
    [rat], chest, uid = crypt.foes("Rat", 9, 3), crypt.thing("Chest", 3, 3), crypt.uid
    building.add_light(gm, uid, centre(9, 5), 2)
    light, here = crypt.layout.lights[0].id, centre(4, 4)._asdict()
    grid = {"name": "Tomb", "tiling": "hex-rows", "across": 22, "scale": 3, "left": 5, "top": 0}
    changes = [
        ("wall_new", [], {"points": "100,100 200,100 200,150"}),
        ("door_new", [], {"points": "125,100 175,100", "state": "locked"}),
        ("wall_corner", [], {"points": "200,150 220,160"}),
        ("door_state", [crypt.nave_door], {"state": "open"}),
        ("door_state", [crypt.vault_door], {"remove": "yes"}),
        ("wall_erase", [], {"points": "340,60 360,90"}),
        ("scene_dark", [], {"dark": "yes"}),
        ("light_new", [], {"reach": 6, **here}),
        ("light", [light], {"reach": 9}),
        ("scene_forget", [], {}),
        ("scene_cover", [], {"tool": "chart", "points": "700,100 900,100", "radius": 30}),
        ("scene_cover", [], {"tool": "cover", "points": "60,60 300,80 100,300"}),
        ("scene_cover", [], {"tool": "uncover", "points": "100,100", "radius": 25}),
        ("shape_new", [], {"kind": "cone", "colour": "red", "points": "200,200 300,200"}),
        ("shape_erase", [], {"points": "0,0 900,900"}),
        ("marker_new", [], {"label": "Hatch", **here}),
        ("token_add", ["stock"], {"opponent": "drone", "count": 2, "size": "2", **here}),
        ("token_add", ["thing"], {"name": "Urn", "size": "0.5", **here}),
        ("token_ruling", ["change"], {"token": chest, "name": "Mimic", "size": "2", "light": 4, "sees": "on"}),
        ("token_ruling", ["hide"], {"token": rat.uid}),
        ("token_ruling", ["remove"], {"token": [chest, okafor.uid]}),
        ("scene_place", [], {"points": "800,200"}),
        ("scene_settings", [], grid),
    ]
    views = []
    for name, parameters, data in changes:
        views.append((shown_to(greta), shown_to(pavel)))
        assert greta.post(name, uid, *parameters, **data).status_code in (200, 204), name
        assert shown_to(greta) != views[-1][0], name
    for name, _, _ in reversed(changes):
        assert greta.post("scene_undo", uid).status_code == 204, name
        assert (shown_to(greta), shown_to(pavel)) == views.pop(), name


NONSENSE = ["", "x", "1", "1,2,3 4,5", "nan,1 2,2", "inf,1 2,2", "1e999,1 2,2", "100001,0 0,0", "1,1 " * 1001]
DEGENERATE = [
    "70,70",
    "70,70 70,70",
    "70,70 70,70 70,70",
    "0,0 1e-200,0",
    "60,60 60.002,60",
    "60,60 80,80 100,100",
    "60,60 300,300 300,60 60,300",
    "60,70 600,70 60,70",
    "0,0 1500,0",
    "-100000,-100000 100000,100000",
    "70,70 100000,-100000",
    "-900,-900 -800,-800",
]
TOOLS = [
    ("wall_new", {}),
    ("wall_corner", {}),
    ("wall_erase", {}),
    ("door_new", {"state": "closed"}),
    ("shape_erase", {}),
    ("scene_place", {}),
    *(("scene_cover", {"tool": tool, "radius": radius}) for tool in ("cover", "chart") for radius in ("", 100_000)),
    *(("shape_new", {"kind": kind, "colour": "red"}) for kind in ("pen", "circle", "cone", "line")),
]


def test_what_is_no_place_is_refused_in_words(greta, hall, okafor):
    for name, data in dict(TOOLS).items():
        for points in NONSENSE:
            answer = greta.post(name, hall.uid, points=points, **data)
            assert re.search("not a place on the map|1,000 points", words(answer)), (name, points)
    for x in ("", "nan", "1.5", "100001"):
        assert "not a place" in words(greta.post("token_move", hall.uid, okafor.uid, x=x, y=1))
    for reach in ("nan", "inf", "-1", "601"):
        assert greta.post("light_new", hall.uid, x=5, y=5, reach=reach).status_code == 422


@pytest.mark.parametrize(("name", "data"), TOOLS, ids=lambda each: each if isinstance(each, str) else "")
def test_a_degenerate_stroke_is_made_or_refused_and_the_scene_can_still_be_drawn(greta, pavel, crypt, name, data):
    for points in DEGENERATE:
        status = greta.post(name, crypt.uid, points=points, **data).status_code
        assert status in (204, 422), points
        if status == 204:
            assert "Okafor" in shown_to(pavel), points
    assert not re.search(r"\b(nan|inf)\b", shown_to(greta) + shown_to(pavel))


def test_walls_and_corners_stay_on_the_map(greta, crypt):
    assert "off the map" in words(greta.post("wall_new", crypt.uid, points="-900,-900 -800,-800"))
    assert "off the map" in words(greta.post("wall_corner", crypt.uid, points="50,50 -900,50"))
    assert "no corner or light there" in words(greta.post("wall_corner", crypt.uid, points="55,55 90,90"))


def test_a_tangle_is_refused_whether_it_is_drawn_or_comes_of_a_coarser_grid(gm, greta, hall):
    star = [(700 + (-1) ** number * 300, 500 + (-1) ** number * (number - 500) * 0.7) for number in range(1000)]
    with pytest.raises(Refusal, match="too tangled"):
        building.add_walls(gm, hall.uid, star)
    scene = hall.scene
    dots = [(900 + 3 * (number % 40), 500 + 3 * (number // 40)) for number in range(1600)]
    scene.layout.walls = [Wall(id=f"w{number}", points=((x, y), (x + 1, y))) for number, (x, y) in enumerate(dots)]
    scene.adopt(scene.layout)
    scene.save()
    grid = {"name": "Tomb", "tiling": "squares", "across": 1, "scale": 1, "left": 0, "top": 0}
    assert "too tangled" in words(greta.post("scene_settings", hall.uid, **grid))
