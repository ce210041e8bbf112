"""[[Links]] at the table, and revealing a passage."""

import re

from playwright.sync_api import expect

from lore.wiki.actions import editing
from play.scenes.actions import marking
from rules.geometry import Point
from tests.browser.pages import assert_usable, panel_of, sit
from tests.lore.wiki.pages import make_page
from tests.play.scenes.mapping import Mapped


def test_a_link_completes_in_chat_and_previews_for_those_who_may_read_the_page(visit, gm, player):
    dock = make_page(gm, "Dock Nine", "Wet. %%Mined.%%", "gm")
    hall = Mapped(gm)
    marking.add_marker(gm, hall.uid, "To [[Dock Nine|the water]]", Point(750, 500))
    greta, pavel = sit(visit, gm), sit(visit, player)
    box = greta.locator("#say [name=text]")
    box.press_sequentially("Meet at [[do")
    expect(greta.get_by_role("option", name="Dock Nine")).to_be_in_viewport(ratio=1)
    assert_usable(greta)
    box.press("Enter")
    expect(box).to_have_value("Meet at [[Dock Nine]]")
    box.press("Enter")

    greta.locator("#log").get_by_role("link", name="Dock Nine").hover()
    preview = greta.get_by_label("Preview", exact=True)
    expect(preview).to_contain_text("Mined.")
    assert_usable(greta)
    greta.keyboard.press("Escape")
    expect(preview).to_have_count(0)
    expect(pavel.locator("#log")).to_contain_text("Meet at Dock Nine")
    expect(pavel.locator("a[data-link-in][href]")).to_have_count(0)

    editing.share(gm, dock.uid, editing.Sharing("everyone"))
    expect(pavel.locator("a[data-link-in][href]")).to_have_count(3)  # The marker has an unseen copy.
    pavel.keyboard.press("Tab")
    pavel.locator("#log").get_by_role("link", name="Dock Nine").focus()
    expect(pavel.get_by_label("Preview", exact=True)).to_have_text(re.compile(r"Dock Nine\s+Wet.\s*$"))
    pavel.keyboard.press("Escape")
    label = pavel.locator(".map a[href]").last.bounding_box()  # Playwright's own click misses scaled text.
    pavel.mouse.click(label["x"] + label["width"] / 2, label["y"] + label["height"] - 44)
    expect(panel_of(pavel).get_by_role("heading", name="Dock Nine")).to_be_visible()


def test_a_gm_reveals_a_passage_to_everyone_in_two_taps(visit, gm, player):
    make_page(gm, "The crane", "Rusty.")
    address = make_page(gm, text="Wet. %%It is mined.%% %%Vosk owns it.%% See [[The crane]].").get_absolute_url()
    greta, pavel = visit(gm.user, address, phone=True), visit(player.user, address, phone=True)
    greta.get_by_role("button", name="Reveal", exact=True).first.tap()
    everyone = greta.get_by_role("button", name="Reveal to everyone")
    everyone.wait_for()
    assert_usable(greta)
    everyone.tap()
    expect(pavel.locator(".page-body .written")).to_have_text("Wet. It is mined. See The crane.")

    greta.get_by_role("button", name="Revealed to everyone").tap()
    greta.get_by_role("button", name="Take it back").tap()
    expect(pavel.locator(".page-body .written")).to_have_text("Wet. See The crane.")

    # A long press previews a link, and does not follow it.
    link, touch = pavel.get_by_role("link", name="The crane").bounding_box(), pavel.context.new_cdp_session(pavel)
    finger = {"x": link["x"] + 10, "y": link["y"] + 8}
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    expect(pavel.get_by_label("Preview", exact=True)).to_contain_text("Rusty.")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert_usable(pavel)
    expect(pavel.get_by_label("Preview", exact=True)).to_be_in_viewport(ratio=1)
    assert pavel.url.endswith(address)
