"""A GM at a desk and a player on a phone, around one map."""

from types import SimpleNamespace

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from play.fights.actions import joining
from play.fights.actions.joining import Entrance
from rules.game import Created
from rules.games.bughunters.mechanics.skills import THROWING
from rules.geometry import Grid, Point, Tiling
from tests.browser.maps import drag, expect_at, spot, swipe, token
from tests.browser.pages import open_tab, violations
from tests.play.fights.fighting import RIFLE, Staged
from tests.play.scenes.mapping import CELL, Mapped, centre, picture
from tests.rules.games.bughunters.squad import trooper
from tests.support.cast import make_character
from tests.support.table import allow_real_dice

NOTHING_COVERED = """() => {
  const boxes = (selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility({ visibilityProperty: true })).map((each) => each.getBoundingClientRect());
  const apart = (a, b) => a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top;
  const clear = (these, those) => these.every((a) => those.every((b) => a === b || apart(a, b)));
  const labels = boxes(".token-label");
  return clear(labels, [...labels, ...boxes(".token-base")])
    && clear(boxes(".map-paper"), boxes(".map-tools, .map-zoom"));
}"""


def listen_to(page):
    """Returns a function that gives all the text that the browser has received, its stream included."""
    responses, messages = [], []
    page.on("requestfinished", lambda request: responses.append(request.response()))
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.eventSourceMessageReceived", lambda message: messages.append(message["data"]))

    def received():
        pages = [each for each in list(responses) if each.status == 200 and "/c/" in each.url]
        return "".join([*messages, *(each.url + each.body().decode("latin-1") for each in pages)])

    return received


@pytest.fixture
def hall(server, gm, player):
    okafor, foes = make_character(player, sheet=trooper(RIFLE, "frag-grenade", areas={THROWING: 60})), []
    staged, mapped = Staged(gm), Mapped(gm, picture(colour="slategray"))
    for name in ("Raider", "Thug", "Sniper"):
        foes += joining.add_extras(gm, staged.uid, Created(name, trooper()), Entrance(hidden=name == "Sniper"))
    staged.start(okafor, *foes)
    for character, cell in zip([okafor, *foes], [(2, 9), (19, 8), (20, 11), (21, 9)], strict=True):
        mapped.put(character, *cell)
    return SimpleNamespace(mapped=mapped, sniper=foes[2], table=reverse("table", args=[gm.campaign.slug]))


def test_a_player_on_a_phone_moves_and_throws_a_grenade_and_never_receives_the_hidden(visit, gm, player, hall):
    allow_real_dice(gm.campaign)
    desk, phone = visit(gm.user, hall.table), visit(player.user, phone=True)
    received = listen_to(phone)
    phone.goto(hall.table)
    open_tab(phone, "Stage")

    swipe(phone, *([spot(phone, centre(column, 9))] for column in (2, 5, 8)))
    expect(phone.locator("#scene-hint")).to_have_text("Okafor moved 12 yards.")
    expect_at(desk, "Okafor", 8, 9)
    drag(desk, centre(21, 9), centre(22, 9))
    desk.mouse.up()
    expect(desk.locator("#fight-undo")).to_contain_text("Sniper’s move")

    open_tab(phone, "Actions")
    phone.locator("#panel").get_by_role("button", name="Frag Grenade").click()
    phone.get_by_role("dialog").get_by_label("Real dice").check()
    phone.touchscreen.tap(**spot(phone, centre(19, 9), ".blast"))
    expect(phone.locator("#blast-hint")).to_have_text("22 yards away, 2 caught")
    expect(phone.get_by_label("Yards to the spot aimed at")).to_have_value("22")
    for name, yards in (("Raider", "2"), ("Thug", "4")):
        expect(phone.get_by_label(f"{name}: Yards from it")).to_have_value(yards)
    phone.locator("#make-move").click()
    for title, faces in (("To hit", "10"), ("damage", "1 1 1 1 1 1"), ("of Raider", "1"), ("of Thug", "1")):
        prompt = phone.locator("#prompts form").filter(has=phone.locator(".waiting-head", has_text=title))
        prompt.get_by_label("What your real dice show").fill(faces)
        prompt.get_by_role("button", name="Roll").first.click()

    expect(phone.locator("#latest")).to_contain_text("On target; 2 caught")
    expect(desk.locator("#log")).to_contain_text("Sniper (6 yards from it)")
    everything = received()
    assert '"at": [425, 475]' in everything
    assert ("Sniper" in everything, hall.sniper.uid in everything) == (False, False)

    open_tab(phone, "Stage")
    whole = phone.locator("#scene .map").evaluate("svg => svg.viewBox.baseVal.width")
    swipe(phone, *([{"x": 195 - gap, "y": 350}, {"x": 195 + gap, "y": 350}] for gap in (30, 45, 60)))
    assert phone.locator("#scene .map").evaluate("svg => svg.viewBox.baseVal.width") == pytest.approx(whole / 2, 0.05)
    phone.get_by_role("button", name="Take back my last change").click()
    expect_at(desk, "Okafor", 2, 9)
    assert violations(phone) == []


def test_a_refresh_disturbs_neither_the_view_nor_a_drag_and_keys_move_a_token(visit, gm, player, hall):
    desk, other = visit(gm.user, hall.table), visit(player.user, hall.table)
    spot(other, centre(0, 0))
    other.get_by_role("button", name="Zoom in").click()
    drag(other, centre(12, 12), centre(18, 12))
    other.mouse.up()
    view = other.locator("#scene .map").get_attribute("viewBox")
    drag(other, centre(2, 9), centre(6, 9))
    held = token(other, "Okafor").get_attribute("transform")

    desk.get_by_role("radio", name="Fog", exact=True).check()
    drag(desk, centre(16, 2), centre(28, 18))
    desk.mouse.up()
    expect(token(other, "Raider")).to_have_count(0)
    expect(token(other, "Okafor")).to_have_attribute("transform", held)
    expect(other.locator("#scene .map")).to_have_attribute("viewBox", view)
    other.mouse.up()
    expect_at(desk, "Okafor", 6, 9)

    token(other, "Okafor").focus()
    for key in ("ArrowRight", "ArrowUp", "Enter"):
        other.keyboard.press(key)
    expect_at(desk, "Okafor", 7, 8)
    other.get_by_role("radio", name="Ping").check()
    other.locator("#scene .map").press("Enter")
    expect(desk.locator(".map-ping")).to_have_text("Pavel")
    other.get_by_role("radio", name="Marker").check()
    other.mouse.click(**spot(other, centre(9, 9)))
    other.get_by_label("Label").fill("Hatch")
    other.keyboard.press("Enter")
    expect(desk.get_by_role("button", name="Marker: Hatch")).to_be_visible()
    hall.mapped.put(hall.sniper, 7, 9)  # where Okafor's label was
    expect_at(desk, "Sniper", 7, 9)
    desk.wait_for_function(NOTHING_COVERED)
    expect(token(desk, "Okafor").locator(".token-label")).to_be_visible()
    assert violations(desk) == []


def test_a_gm_makes_a_scene_and_its_ruler_agrees_with_the_rules_on_every_grid(visit, gm, player):
    slug = gm.campaign.slug
    desk, other = visit(gm.user, reverse("scenes", args=[slug])), visit(player.user, reverse("table", args=[slug]))
    desk.get_by_role("button", name="New scene").click()
    desk.get_by_label("Name").fill("Cargo bay")
    desk.get_by_role("button", name="Make the scene").click()
    desk.get_by_label("Cells across").fill("30")
    desk.get_by_label("Yards per cell").fill("1.5")
    spot(desk, centre(0, 0))
    desk.get_by_role("radio", name="Ruler").check()
    start, end = Point(130, 125), Point(1020, 735)
    for tiling in Tiling:
        desk.get_by_label("Grid", exact=True).select_option(tiling.value)
        expect(desk.locator(f'#scene-grid[data-tiling="{tiling}"][data-scale="1.5"]')).to_be_attached()
        drag(desk, start, end)
        desk.mouse.up()
        yards = Grid(tiling=tiling, size=CELL / tiling.pitch, scale=1.5).distance(start, end)
        expect(desk.locator("#scene-hint")).to_have_text(f"{yards} yards")
    desk.get_by_role("button", name="Save").click()
    desk.get_by_role("button", name="Show to the table").click()
    expect(other.locator('#scene .map[style] [data-tiling="none"]')).to_be_attached()
    desk.get_by_role("button", name="Put it away").click()
    expect(other.locator("#scene")).to_be_hidden()
