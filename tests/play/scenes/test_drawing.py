"""Shapes and pins."""

import pytest

from play.scenes.actions import fogging, marking, staging
from play.scenes.shapes import shapes_on
from rules.geometry import Grid
from tests.play.scenes.mapping import centre, listed, shown_to
from tests.support.table import words


def draw(who, hall, kind, *cells, **data):
    points = listed(centre(*each) for each in cells)
    return who.post("shape_new", hall.uid, kind=kind, colour="red", points=points, **data)


def seen(who, hall):
    return shapes_on(hall.sight, for_gms=who.member.is_gm)


@pytest.mark.parametrize(
    ("kind", "inside"),
    [
        ("circle", ("Okafor", "Lind", "Ahead", "Aside")),
        ("cone", ("Okafor", "Ahead", "Aside")),
        ("line", ("Okafor", "Ahead")),
    ],
)
def test_a_shape_tells_its_length_and_who_is_inside(pavel, odile, hall, kind, inside):
    hall.foes("Ahead", 7, 2), hall.foes("Aside", 6, 3), hall.foes("Beyond", 8, 2)
    draw(pavel, hall, kind, (2, 2), (7, 2))
    assert [(each.length, each.inside) for each in seen(odile, hall)] == [(10, inside)]


@pytest.mark.parametrize(("scale", "length"), [(1.5, 4.5), (0.1, 0.3)])
def test_a_shapes_length_keeps_the_scales_fraction(gm, pavel, hall, scale, length):
    staging.configure(gm, hall.uid, "The hive", Grid(size=50, scale=scale))
    draw(pavel, hall, "line", (5, 5), (8, 5))
    assert seen(pavel, hall)[0].length == length


def test_the_hidden_and_the_sheltered_are_not_inside(greta, pavel, crypt, lind):
    crypt.foes("Shade", 5, 2, hidden=True), crypt.foes("Rat", 8, 2), crypt.foes("Wight", 13, 3)
    crypt.put(lind, 7, 3)
    draw(pavel, crypt, "circle", (5, 3), (9, 3))
    draw(greta, crypt, "circle", (14, 3), (7, 3), secret="on")
    assert [each.inside for each in seen(pavel, crypt)] == [("Okafor",)]
    assert [each.inside for each in seen(greta, crypt)] == [("Okafor", "Shade"), ("Wight",)]


def test_players_get_a_gms_shape_only_as_far_as_they_know_the_ground(greta, pavel, crypt):
    draw(greta, crypt, "pen", (15, 2), (3, 2))
    draw(greta, crypt, "line", (15, 5), (3, 5))
    pen, line = seen(pavel, crypt)
    assert (pen.path, line.at, line.length) == ("M175 125l 175 0", None, 0)
    assert line.path == "M175 250l 0 50 175 0 0-50-175 0"


def test_a_shape_on_a_scene_with_nobody_on_it_can_be_drawn(gm, greta):
    uid = staging.create(gm, "Empty", None).uid
    greta.post("shape_new", uid, kind="circle", colour="red", points="50,50 90,90")
    assert "Nobody inside" in greta.get("scene", uid).text


def test_a_player_erases_only_their_own_drawings_and_a_gm_anyones(greta, pavel, odile, hall):
    draw(pavel, hall, "pen", (5, 5), (9, 5)), draw(odile, hall, "text", (6, 5), text="<Camp>")
    assert "&lt;Camp&gt;" in shown_to(pavel)
    everywhere = {"points": "0,0 1500,1000"}
    pavel.post("shape_erase", hall.uid, **everywhere)
    assert [each.text for each in seen(pavel, hall)] == ["<Camp>"]
    assert "You have drawn nothing there." in words(pavel.post("shape_erase", hall.uid, **everywhere))
    greta.post("shape_erase", hall.uid, **everywhere)
    assert seen(pavel, hall) == []


def test_each_person_has_a_limit_of_their_own_on_drawings(pavel, odile, hall, monkeypatch):
    monkeypatch.setattr(marking, "MOST_SHAPES", 1)
    answers = [draw(who, hall, "pen", (5, 5), (9, 5)).status_code for who in (pavel, pavel, odile)]
    assert answers == [204, 422, 204]


def test_a_pin_leads_to_another_scene_for_gms_alone(gm, greta, pavel, hall):
    cellar = staging.create(gm, "The cellar", None).uid
    pavel.post("marker_new", hall.uid, label="Stairs", x=90, y=90)
    pin = hall.layout.markers[0].id
    assert pavel.post("marker", hall.uid, pin, label="Stairs", scene=cellar).status_code == 422
    greta.post("marker", hall.uid, pin, label="Stairs", scene=cellar)
    pavel.post("marker", hall.uid, pin, label="Steps")
    assert greta.address("scene", cellar) in greta.get("marker", hall.uid, pin).text
    told = pavel.get("marker", hall.uid, pin).text + shown_to(pavel)
    assert [each for each in (cellar, "The cellar", "leads-on") if each in told] == []
    staging.delete(gm, cellar)
    assert greta.get("marker", hall.uid, pin).context["beyond"] is None


def test_fog_of_too_many_points_is_refused_until_a_rectangle_swallows_some(greta, hall, monkeypatch):
    monkeypatch.setattr(fogging, "MOST_FOG_POINTS", 5)

    def paint():
        return greta.post("scene_cover", hall.uid, points="10,10 50,20 90,10", radius=9)

    assert paint().status_code == 204
    assert "of 5 points in all" in words(paint())
    hall.cover(0, 0, 4, 4)
    assert paint().status_code == 204
