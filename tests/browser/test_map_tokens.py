"""Tokens before, in and after a fight."""

import pytest
from playwright.sync_api import expect

from play.fights.actions import staging
from rules.games.bughunters.mechanics.skills import THROWING
from tests.browser.maps import drag, expect_at, spot, take_up, token
from tests.browser.pages import assert_usable, open_tab, panel_of, press, sit
from tests.play.fights.fighting import RIFLE
from tests.play.scenes.mapping import Mapped, centre
from tests.rules.games.bughunters.squad import trooper
from tests.support.cast import make_character


@pytest.fixture
def yard(server, gm, player):
    okafor = make_character(player, sheet=trooper(RIFLE, "frag-grenade", areas={THROWING: 60}))
    return Mapped(gm).put(okafor, 5, 9)


def click(page, column, row, **options):
    page.mouse.click(**spot(page, centre(column, row)), **options)


def test_a_pile_is_marked_and_each_token_in_it_can_be_reached(visit, gm, player, yard):
    yard.put(yard.foes("Raider", 9, 9)[0], 5, 9)
    desk, other = sit(visit, gm), sit(visit, player)
    expect(desk.locator(".pile")).to_have_text("2")
    top, beneath = desk.locator(".token").evaluate_all("tokens => tokens.map(each => each.dataset.name).reverse()")
    for name in (top, beneath):
        click(desk, 5, 9)
        expect(desk.locator("[data-chosen].token")).to_have_attribute("data-name", name)
    desk.keyboard.press("Escape")
    drag(desk, centre(5, 9), centre(7, 9))
    desk.mouse.up()
    expect_at(other, top, 7, 9)
    expect(desk.locator(".pile")).to_have_count(0)

    desk.keyboard.press("Control+z")
    expect(other.locator(".pile")).to_have_text("2")
    drag(other, centre(5, 9), centre(8, 9))
    other.keyboard.press("Space")
    other.mouse.move(**spot(other, centre(8, 13)))
    expect(other.locator(".map-ruler")).to_have_text("14 yards")
    other.mouse.up()
    expect_at(desk, "Okafor", 8, 13)


def test_foes_are_moved_together_fought_behind_a_wall_and_looted(visit, gm, player, yard):
    yard.wall((13, 10), (20, 10))
    for name, row in (("Raider", 8), ("Thug", 10)):
        yard.foes(name, 18, row)
    yard.thing("Crate", 22, 4, size=3)
    desk, other = sit(visit, gm), sit(visit, player)
    take_up(desk, "Select")
    for start, end in ((centre(17, 7), centre(19, 11)), (centre(18, 8), centre(15, 8))):
        drag(desk, start, end)
        desk.mouse.up()
    expect_at(desk, "Thug", 15, 10)
    press(desk, "Menu")
    expect(desk.get_by_role("dialog")).to_contain_text("Raider, Thug")
    assert_usable(desk)
    press(desk.get_by_role("dialog"), "Start a fight")
    expect(other.locator("#party")).to_contain_text("Raider")

    open_tab(other, "Actions")
    other.locator("#panel").get_by_role("button", name="Frag Grenade").click()
    other.mouse.click(**spot(other, centre(16, 9), ".blast"))
    expect(other.locator("#blast-hint")).to_have_text("22 yards away, 1 caught, 1 sheltered by a wall")
    other.keyboard.press("Escape")

    desk.keyboard.press("Escape")
    click(desk, 15, 8, button="right")
    press(desk.get_by_role("dialog"), "Damage")
    desk.get_by_role("dialog").get_by_role("spinbutton").first.fill("900")
    press(desk.get_by_role("dialog"), "Apply")
    expect(token(other, "Raider")).to_contain_class("down")
    staging.end(gm, yard.sight.fight.uid)
    expect(other.locator("#party")).not_to_contain_text("Thug")
    click(other, 15, 8)
    press(other, "Menu")
    other.get_by_role("dialog").get_by_role("link", name="Loot").click()
    expect(panel_of(other).get_by_role("heading", name="Raider")).to_be_visible()
