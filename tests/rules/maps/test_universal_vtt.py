import json
import random
from base64 import b64encode

import pytest
import shapely

from rules.maps import universal_vtt
from rules.maps.universal_vtt import read
from rules.refusal import Refusal
from tests.rules.maps.exported import DOORWAY, PARTITION, ROOM, exported, light, painted, point, portal

PLAIN = exported()


def seen(file, eye):
    return shapely.Polygon(read(file).seen_from(eye))


def test_walls_doors_lights_and_the_picture_are_read():
    pillar = [[*map(point, [(2, 4), (3, 4)])]]
    file = read(exported(PARTITION, objects_line_of_sight=pillar, lights=[light((2.5, 2), 4.7)]))
    assert (file.size, file.picture, file.warnings) == ((10, 6), painted((500, 300)), [])
    assert file.segments == [((5, 1), (5, 2)), ((5, 3), (5, 5)), ((2, 4), (3, 4))]
    assert (file.doors, file.lights) == ([(DOORWAY, False)], [((2.5, 2), 4.7)])


def test_a_cropped_export_loses_its_origin_and_what_lies_outside():
    walls = [[(0, 14), (30, 14)], [(0, 0), (9, 0), (9, 13)], [(2, 0), (2, 30)], [(0, 14), (2, 12)]]
    portals = [portal([(4, 15), (5, 15)]), portal([(4, 3), (5, 3)])]
    file = read(exported(walls, origin=(2, 12), portals=portals, lights=[light((3, 13)), light((1, 1))]))
    assert file.segments == [((0, 2), (10, 2)), ((7, 0), (7, 1)), ((0, 0), (0, 6))]
    assert (file.doors, file.lights) == ([(((2, 3), (3, 3)), False)], [((1, 1), 3)])
    assert file.warnings == ["Left out, as outside the picture: 2 wall segments, 1 door, 1 light."]


def test_cropping_agrees_with_shapely():
    chance, board = random.Random(1), shapely.box(0, 0, 10, 6)
    walls = [[(chance.randint(-4, 14), chance.randint(-4, 10)) for _ in "ab"] for _ in range(200)]
    parts = (shapely.LineString(wall) & board for wall in walls)
    kept = [part.normalize() for part in parts if part.length]
    found = shapely.normalize(shapely.linestrings(read(exported(walls)).segments))
    assert shapely.equals_exact(found, kept, 1e-5).all()


def test_a_crop_between_the_grids_lines_shifts_the_grid():
    assert read(exported(origin=(0.25, -0.5))).grid_shift == (0.75, 0.5)


@pytest.mark.parametrize(
    ("ambient", "lights", "dark"),
    [("ffffffff", 1, False), ("ff202030", 1, True), ("#202030", 1, True), ("ff202030", 0, False), ("dusk", 1, False)],
)
def test_a_map_is_dark_only_if_it_was_exported_so_and_has_a_light(ambient, lights, dark):
    assert read(exported(ambient=ambient, lights=[light((2, 2))] * lights)).dark is dark


def test_a_closed_portal_stops_sight_and_an_open_one_does_not():
    assert seen(PLAIN, (3, 2.5)).equals(shapely.box(1, 1, 5, 5))
    through = seen(exported(portals=[portal(DOORWAY, closed=False)]), (3, 2.5))
    assert (through.area, through.bounds) == (pytest.approx(16 + 8, abs=0.001), (1, 1, 9, 5))


@pytest.mark.parametrize(
    ("eye", "area"), [((1, 1), 16), ((5, 4), 16), ((0, 0), 15.16), ((10, 6), 15.16), ((10, 3), 6.5)]
)
def test_one_side_is_seen_from_a_wall_a_corner_or_the_edge(eye, area):
    outline = seen(PLAIN, eye)
    assert (outline.is_valid, outline.area) == (True, pytest.approx(area, abs=0.01))


@pytest.mark.parametrize("eye", [(-1, 2), (3, 6.1), (float("nan"), 1)])
def test_nothing_is_seen_from_off_the_map(eye):
    with pytest.raises(Refusal, match="off the map, which is 10 by 6 cells"):
        seen(PLAIN, eye)


@pytest.mark.parametrize(
    "variant",
    [
        b"\xef\xbb\xbf" + PLAIN.replace(b"\n", b"\r\n"),
        PLAIN.decode().encode("utf-16"),
        PLAIN.replace(b'"x": 9', b'"x": "9.0"').replace(b"true", b"1"),
        exported(format="1.0", software="Other", lights=None, environment=None, objects_line_of_sight=None),
        exported(portals=[{"bounds": [*map(point, DOORWAY)]}, portal([(2, 2), (2, 2)])]),
        exported(objects_line_of_sight=[[], [point((2, 2))], [point((2, 2))] * 2]),
        exported(image="data:image/png;base64," + "\n".join(b64encode(painted((500, 300))).decode())),
    ],
    ids=["Notepad", "UTF-16", "quoted numbers", "nulls", "bare portals", "walls of no length", "data address"],
)
def test_other_programs_spellings_read_the_same(variant):
    assert read(variant) == read(PLAIN)


def many(count):
    return [(number % 100 / 10, number // 100 / 20) for number in range(count)]


@pytest.mark.parametrize(
    ("make", "fault"),
    [
        (lambda: PLAIN[:100], "cut short: it stops being JSON at line 9"),
        (lambda: b"", "That file is empty"),
        (lambda: painted((5, 5)), "not JSON text"),
        (lambda: b"[" * 100_000, "not JSON text"),
        (lambda: json.dumps({"walls": []}).encode(), "it has no “resolution”"),
        (lambda: exported(size=(0, 6)), "at resolution › map_size › x. This must be at least 1"),
        (lambda: exported(size=(10, 301)), "at resolution › map_size › y. This must be at most 300"),
        (
            lambda: exported([[(1, 1), ("east", 2)]]),
            "at line_of_sight › number 1 › number 2 › x. This must be a number",
        ),
        (lambda: exported([[(1, 1), (float("nan"), 2)]]), "number 2 › x. This must be a number"),
        (lambda: exported(portals=[{"closed": True}]), "at portals › number 1 › bounds. This is missing"),
        (lambda: exported(lights=[light((1, 1), -1)]), "at lights › number 1 › range"),
        (lambda: exported(image="abcde"), "“image” is not whole Base64"),
        (lambda: exported([many(10_002)]), "10,000 wall segments, and this would have 10,001"),
        (lambda: exported(portals=[portal(DOORWAY)] * 1001), "1,000 doors"),
        (lambda: exported(lights=[light((1, 1))] * 501), "500 lights"),
        (lambda: exported([[(1, 1), (2, 2)]] * 500), "too tangled"),
        (lambda: b"[%s0]" % (b"0," * 500_001), "500,000 values"),
        (lambda: bytes((universal_vtt.MOST_MEGABYTES << 20) + 1), "the limit is 64 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_excessive_file_is_refused_by_its_fault(make, fault):
    with pytest.raises(Refusal) as refused:
        read(make())
    assert fault in refused.value.message


@pytest.mark.parametrize("aside", [0, 0.1])
def test_a_wall_that_runs_through_a_portal_is_cut_and_leaves_no_crack(aside):
    ends = (5 + aside, 3), (5 + aside, 2)
    shut, ajar = (exported([ROOM, [(5, 1), (5, 5)]], portals=[portal(ends, closed=it)]) for it in (True, False))
    assert seen(ajar, (3, 2.5)).contains(shapely.Point(8, 2.5))
    assert seen(shut, (4.8, 2.9)).bounds == pytest.approx((1, 1, 5 + aside, 5), abs=0.01)


def test_several_portals_in_one_wall_are_all_cut():
    portals = [portal([(start, 1), (end, 1)]) for start, end in ((7, 6), (2, 3), (2.5, 4), (8.5, 9.5))]
    assert read(exported([[(1, 1), (9, 1)]], portals=portals)).segments == [
        ((1, 1), (2, 1)),
        ((4, 1), (6, 1)),
        ((7, 1), (8.5, 1)),
    ]


def test_a_door_and_its_frame_are_one_door():
    portals = [portal(DOORWAY, closed=False), portal(DOORWAY[::-1]), portal(DOORWAY)]
    assert read(exported(portals=portals)).doors == [(DOORWAY[::-1], False)]
