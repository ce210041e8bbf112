from playwright.sync_api import expect

from campaigns.log.models import Audience
from tests.browser.pages import assert_usable, sit
from tests.support.cast import make_character
from tests.support.table import log


def test_a_gm_views_the_table_as_a_player_and_searches_from_there(visit, gm, player):
    make_character(player, "Zoë")
    log(gm, *["Rain."] * 60, "Zoë finds the idol.", *["More rain."] * 60)
    log(gm, "Zoë is followed.", audience=Audience.SECRET)
    page = sit(visit, gm)
    expect(page.locator("#log")).to_contain_text("followed")

    page.get_by_role("button", name="Account menu").click()
    page.get_by_role("button", name="View as a player").click()
    page.get_by_role("link", name="View as Pavel").click()
    expect(page.get_by_label("Viewing as a player")).to_contain_text("Pavel")
    log(gm, "A secret knock.", audience=Audience.SECRET)
    log(gm, "Thunder.")
    expect(page.locator("#log")).to_contain_text("Thunder.")
    expect(page.locator("#log")).not_to_contain_text("knock")
    page.locator("#say [name=text]").press_sequentially("/r 1d6\n")
    expect(page.get_by_text("nothing can be changed").first).to_be_visible()

    page.keyboard.press("Control+k")
    page.keyboard.type("zoe")
    expect(page.locator("#search-hits .hit")).to_contain_text(["Zoë", "Zoë finds the idol."])
    expect(page.locator("#search-hits .hit")).to_have_count(2)
    assert_usable(page)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".entry:target")).to_contain_text("Zoë finds the idol.")
    expect(page.locator(".entry:target")).to_be_in_viewport()

    page.get_by_role("link", name="Stop").click()
    expect(page.get_by_label("Viewing as a player")).to_have_count(0)
    page.wait_for_load_state()
    page.keyboard.type("/follow\n")
    expect(page.locator(".entry:target")).to_contain_text("Zoë is followed.")
