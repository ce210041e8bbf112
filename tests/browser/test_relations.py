"""Relating pages, and a place's map."""

from playwright.sync_api import expect

from lore.relations.models import Fact
from tests.browser.pages import assert_usable, panel_of
from tests.lore.relations.harbour import Harbour, relate
from tests.support.table import Seated


def test_a_secret_relation_is_typed_revealed_and_taken_back(visit, gm, player):
    it = Harbour(gm)
    relate(gm, it.dock, "in", it.port)
    greta, pavel = visit(gm.user, it.mara.get_absolute_url()), visit(player.user, it.vex.get_absolute_url(), phone=True)
    greta.get_by_role("button", name="Add to this page").click()
    greta.get_by_role("button", name="Place or relation").click()
    greta.get_by_label("Mara…").fill("owes")
    greta.get_by_label("Secret, until").check()
    greta.get_by_role("searchbox", name="Page").fill("ve")
    expect(greta.get_by_role("radio", name="Vex")).to_be_checked()
    assert_usable(greta)
    greta.keyboard.press("Enter")
    greta.get_by_role("button", name="Reveal that Mara owes Vex").click()
    greta.get_by_role("button", name="Reveal", exact=True).click()
    expect(pavel.locator("#facts")).to_contain_text("Mara owes Vex")
    greta.locator(".toast", has_text="Revealed").get_by_role("button", name="Undo").click()
    expect(pavel.locator("#facts")).not_to_contain_text("owes")

    pavel.goto(Seated(player).address("places"))
    pavel.get_by_role("button", name="Places within Port").tap()
    expect(pavel.get_by_role("link", name="Dock")).to_have_count(0)
    relate(gm, it.port, "in", it.reach)
    expect(pavel.get_by_role("button", name="Places within Reach")).to_be_visible()
    expect(pavel.get_by_role("link", name="Dock")).to_have_count(0)


def test_pins_are_put_moved_and_followed_by_mouse_keys_and_touch(visit, gm, player):
    it = Harbour(gm)
    address = Seated(gm).address("place_map", it.add_map(it.port).uid)
    greta, pavel = visit(gm.user, address), visit(player.user, address, phone=True)

    def spot(x, y):
        box = greta.locator(".map-sheet").bounding_box()
        return box["x"] + box["width"] * x / 100, box["y"] + box["height"] * y / 100

    def saved_after(action):
        with greta.expect_response(lambda response: response.url.endswith("/move/")):
            action()
        pin = Fact.objects.get(kind="pin")
        return round(pin.x), round(pin.y)

    greta.get_by_role("button", name="Edit pins").click()
    greta.mouse.click(*spot(20, 30))
    greta.get_by_role("radio", name="Dock").check()
    greta.get_by_role("button", name="Add the pin").click()
    expect(greta.locator(".pin")).to_have_count(1)
    greta.mouse.move(*spot(20, 30))
    greta.mouse.down()
    greta.mouse.move(*spot(50, 50), steps=3)
    assert saved_after(greta.mouse.up) == (50, 50)
    assert saved_after(lambda: greta.locator(".pin a").press("ArrowRight")) == (51, 50)
    assert_usable(greta)

    expect(pavel.locator(".pin[x^='51'], .pin[x^='50.9']")).to_have_count(1)
    fitted = pavel.locator(".map-sheet").bounding_box()["width"]
    pavel.get_by_role("button", name="Zoom in").tap()
    assert pavel.locator(".map-sheet").bounding_box()["width"] > 1.5 * fitted
    pavel.locator(".pin .dot").tap()
    expect(pavel.get_by_role("heading", level=1)).to_have_text("Dock")
    table = visit(gm.user, f"{Seated(gm).address('table')}?open=wiki/{it.port.uid}/")
    panel_of(table).locator(".pin .dot").click()
    expect(panel_of(table).get_by_role("heading", level=1)).to_have_text("Dock")
    greta.keyboard.press("Delete")
    expect(greta.locator(".pin")).to_have_count(0)
