"""A GM makes a map by file, by touch and by keyboard, and the party explores it."""

import re

from django.urls import reverse
from playwright.sync_api import expect

from play.models import Scene
from play.scenes.actions import marking
from play.state.scene_layouts import ShapeKind
from tests.browser.maps import corner, drag, expect_at, slide, spot, take_up, token, touch
from tests.browser.pages import assert_usable, open_tab, press, sit
from tests.play.scenes.mapping import Crypt, Mapped, centre
from tests.rules.maps.exported import exported
from tests.support.cast import make_character


def keys(page, *presses):
    for key in presses:
        page.keyboard.press(key)


def test_a_map_file_is_previewed_and_imported_and_its_grid_refitted(visit, gm):
    desk = visit(gm.user, reverse("scenes", args=[gm.campaign.slug]))
    press(desk, "New scene")
    file = {"name": "two_rooms.dd2vtt", "mimeType": "application/octet-stream", "buffer": exported()}
    desk.get_by_label("Picture or map file").set_input_files(file)
    expect(desk.locator("#map-preview")).to_contain_text("10 by 6 cells, in daylight, with 6 wall segments, 1 door")
    expect(desk.get_by_label("Name")).to_have_value("Two rooms")
    press(desk, "Make the scene")
    expect(desk.locator(".map-picture image").last).to_be_visible()
    expect(desk.get_by_role("button", name="Closed door")).to_be_visible()

    take_up(desk, "Fit grid")
    drag(desk, (1, 1), (100, 100))
    desk.mouse.up()
    desk.get_by_label("A box of").fill("4")
    assert_usable(desk)
    with desk.expect_response(lambda response: response.request.method == "POST"):
        press(desk, "Done")
    assert Scene.objects.get().layout.grid.size == 25


def test_rooms_are_built_and_explored_by_touch_while_a_display_watches(visit, gm, player):
    mapped = Mapped(gm).put(make_character(player), 5, 5)
    builder, tv = sit(visit, gm, phone=True), visit(None, "/display")
    press(builder, "Display")
    builder.get_by_label("Code", exact=True).fill(tv.locator("#code").inner_text())
    keys(builder, "Enter")
    expect(token(tv, "Okafor")).to_be_visible()
    keys(builder, "Escape")
    open_tab(builder, "Stage")
    take_up(builder, "Walls", "Room")
    slide(builder, corner(2, 2), corner(6, 6), corner(8, 8))
    touch(builder, corner(8, 2))
    touch(builder, corner(14, 12))
    take_up(builder, "Door")
    slide(builder, corner(8, 5), corner(8, 7))
    expect(tv.locator(".door.closed")).to_be_attached()
    mapped.foes("Wight", 12, 6)

    phone = visit(player.user, phone=True)
    scripts = []
    phone.on("request", lambda request: scripts.append(request.url))
    phone.goto(builder.url)
    open_tab(phone, "Stage")
    slide(phone, centre(5, 5), centre(7, 5), centre(9, 5))
    expect(phone.locator("#toasts")).to_contain_text("Something is in the way")
    expect_at(phone, "Okafor", 5, 5)
    touch(phone, centre(5, 5))
    touch(phone, centre(7, 6))
    expect_at(tv, "Okafor", 7, 6)
    expect(token(tv, "Wight")).to_have_count(0)
    touch(phone, corner(8, 6))
    for page in (phone, tv):
        expect(token(page, "Wight")).to_be_visible()

    # The straight way is through a wall, so it goes the way that the finger went.
    slide(phone, *(centre(*cell) for cell in ((7, 6), (8, 6), (9, 6), (9, 8), (8, 11))))
    expect_at(tv, "Okafor", 8, 11)
    assert not any(re.search("gm-tools|building", each) for each in scripts)
    assert_usable(builder)


def test_the_tools_work_by_keyboard_alone_and_can_be_undone(visit, gm, player):
    mapped = Mapped(gm).put(make_character(player), 15, 10)
    mapped.foes("Wight", 20, 10)
    desk, other = sit(visit, gm), sit(visit, player)
    spot(desk, centre(0, 0))
    board = desk.locator("#scene .map")

    def use(*tools):
        for name in tools:
            desk.get_by_role("radio", name=name, exact=True).press("Space")
        board.focus()

    board.press("PageUp")
    expect(desk.locator(".token:focus")).to_have_count(1)

    use("Draw", "Circle")
    keys(desk, "Enter", "ArrowRight", "ArrowRight", "Enter")  # The pointer starts in the middle, on Okafor.
    expect(other.get_by_role("img", name="Circle of 4 yards: Okafor inside")).to_be_visible()

    use("Walls", "Wall")
    keys(desk, "Shift+ArrowRight", *["ArrowUp"] * 2, "Enter", *["ArrowDown"] * 4, "Enter", "Enter")
    expect(token(other, "Wight")).to_have_count(0)
    desk.get_by_label("As party").press("Space")
    expect(token(desk, "Wight")).to_be_hidden()
    keys(desk, "Space")

    use("Door")
    keys(desk, "ArrowUp", "Enter", "ArrowUp", "ArrowUp", "Enter")
    desk.get_by_role("button", name="Closed door").press("Enter")
    expect(token(other, "Wight")).to_be_visible()

    use("Fog", "Polygon")
    keys(desk, "ArrowRight", "Enter", *["ArrowRight"] * 5, "Enter", *["ArrowDown"] * 3, *["ArrowLeft"] * 3, "Enter")
    desk.get_by_role("button", name="Done").press("Enter")
    expect(token(other, "Wight")).to_have_count(0)
    keys(desk, "Control+z")
    expect(token(other, "Wight")).to_be_visible()


SHOWN = """svg => [...svg.querySelectorAll(".door, .shape, .token, .token-bar, .token-wound")]
    .filter(each => !each.closest("[data-keep]") && each.getClientRects().length)
    .map(each => each.ariaLabel ?? each.classList[0]).sort()"""


def test_as_party_a_gm_sees_the_same_doors_areas_and_tokens_as_a_player(visit, gm, player):
    crypt = Crypt(gm).put(make_character(player), 3, 3)
    crypt.set_door(crypt.nave_door, "locked")
    crypt.foes("Lurker", 4, 4, hidden=True), crypt.foes("Wight", 5, 2), crypt.foes("Ghoul", 9, 3)
    marking.add_shape(gm, crypt.uid, ShapeKind.CIRCLE, [centre(4, 3), centre(9, 3)])
    desk, other = sit(visit, gm), sit(visit, player)
    theirs = other.locator("#scene .map[style]").evaluate(SHOWN)
    assert {"Closed door", "Circle of 10 yards: Okafor, Wight inside"} < set(theirs)
    own = desk.locator("#scene .map[style]").evaluate(SHOWN)
    assert {"Locked door", "Circle of 10 yards: Okafor, Lurker, Wight inside"} < set(own)
    assert "Closed door" not in own
    desk.get_by_label("As party").check()
    assert desk.locator("#scene .map").evaluate(SHOWN) == theirs
