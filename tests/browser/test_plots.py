"""A GM prepares clues, a quest and a threat, and a player on a phone finds them out."""

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.pages import assert_usable, open_tab, panel_of, press, sit
from tests.lore.wiki.pages import make_page
from tests.play.scenes.mapping import Mapped, picture


def test_a_mystery_from_preparation_to_the_table(visit, gm, player, other_player):
    quest = make_page(gm, "Get out", kind="quest")
    Mapped(gm, picture())
    laptop, phone = visit(gm.user, reverse("preparation", args=[gm.campaign.slug])), sit(visit, player, phone=True)
    laptop.get_by_label("New clues").fill("- The way to [[Get out]] is flooded\n- The mayor lied")
    press(laptop, "Add the clues")
    expect(laptop.get_by_role("checkbox", name="Tick off")).to_have_count(2)
    assert_usable(laptop)

    laptop.goto(reverse("table", args=[gm.campaign.slug]))
    open_tab(laptop, "Notes")
    press(laptop, "Reveal to everyone: The way to Get out is flooded")
    expect(phone.locator("#log").get_by_role("link", name="Get out")).to_have_attribute(
        "href", quest.get_absolute_url()
    )
    press(laptop, "More for: The mayor lied")
    laptop.get_by_label("Pavel", exact=True).check()
    press(laptop, "Reveal to those ticked")

    open_tab(phone, "Stage")
    stage = phone.locator(".stage").bounding_box()
    laptop.locator("#clocks-at-hand summary").click()
    press(laptop, "New progress clock")
    laptop.get_by_label("What is coming?").fill("The flood")
    laptop.get_by_label("Show it on the table").check()
    press(laptop, "Add it")
    laptop.locator("#progress-clocks").get_by_role("button", name="Fill a segment of The flood").click(click_count=3)
    expect(phone.locator("#progress-clocks")).to_contain_text("The flood 3 of 4")
    assert phone.locator(".stage").bounding_box() == stage
    assert_usable(laptop)

    open_tab(phone, "Notes")
    phone.locator(".shortcuts").get_by_role("link", name="Clues").click()
    panel = panel_of(phone)
    press(panel, "Tell the party")
    press(panel, "Tell everyone")
    expect(laptop.locator("#clues-at-hand").get_by_text("Everyone", exact=True)).to_have_count(2)
    panel.get_by_role("link", name="Get out").click()
    expect(panel.get_by_role("region", name="What you know")).to_contain_text("is flooded")
    panel.get_by_label("A new objective").fill("Find a boat")
    press(panel, "Add")
    panel.get_by_role("checkbox", name="Done: Find a boat").click()
    expect(panel.get_by_role("region", name="Objectives")).to_contain_text("1 of 1")
    expect(laptop.locator("#log")).to_contain_text("Objective done in Get out")
