import re

from django.urls import reverse
from playwright.sync_api import expect

from campaigns.core.members import Role
from tests.support.cast import make_campaign, make_character, make_member


def test_a_gm_lays_out_a_roll_and_a_player_taps_it_and_prints_the_sheet(visit):
    campaign = make_campaign("freeform", setting="adventure")
    gm, player = make_member(campaign, "Greta", Role.GM), make_member(campaign, "Pavel")
    maren = make_character(player, "Maren")
    sheet = visit(player.user, maren.get_absolute_url(), color_scheme="dark")
    editor = visit(gm.user, reverse("layout", args=[campaign.slug]))

    editor.get_by_role("button", name="Add a field to Abilities").click()
    editor.get_by_role("button", name="Roll One tap").click()
    editor.get_by_label("Name").fill("Leap")
    editor.get_by_label("Dice").fill("1d20 + @Agilty")
    expect(editor.locator("#layout-fault")).to_contain_text("Did you mean @Agility?")
    editor.get_by_label("Dice").fill("1d20")
    editor.get_by_role("button", name="@Level", exact=True).click()
    expect(editor.locator("#layout-preview #cell-leap")).to_contain_text("1d20+1")
    editor.get_by_role("button", name="Add", exact=True).click()
    expect(editor.locator("#edit-leap")).to_be_focused()

    sheet.locator("#cell-leap").get_by_role("button").click()
    expect(sheet.locator("#latest")).to_contain_text("Maren rolls Leap")

    sheet.locator("#sheet-header").get_by_role("button", name="More").click()
    sheet.get_by_role("link", name="Print").click()
    expect(sheet.get_by_role("button", name="Print")).to_be_visible()
    sheet.emulate_media(media="print")
    expect(sheet.locator("a:visible, button:visible, input:visible")).to_have_count(0)
    expect(sheet.locator("#cell-leap")).to_have_css("color", "rgb(0, 0, 0)")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", sheet.pdf(format=paper))) == 1
