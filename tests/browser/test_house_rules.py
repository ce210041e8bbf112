from django.urls import reverse
from playwright.sync_api import expect

from campaigns.models import Campaign
from rules.games.bughunters.data import ARMOUR
from tests.browser.pages import assert_fits


def test_a_gm_replaces_a_table_and_a_player_meets_it_in_the_wizard(visit, gm, player):
    page = visit(gm.user, reverse("campaign_rules", args=[gm.campaign.slug]))
    page.get_by_role("link", name="House rules").click()
    page.get_by_role("link", name="Socio-economic class", exact=True).click()
    page.get_by_text("Paste from a spreadsheet").click()
    page.get_by_label("Pasted rows").fill("1d6\tClass\tOccupations\n1-2\tBelter\tIce Hauler\n4+\tSpacer\tIce Hauler")
    page.get_by_role("button", name="Preview these rows").click()
    page.get_by_role("listitem").filter(has_text="No row covers 3.").get_by_role("link", name="Row 2").click()
    expect(page.get_by_label("Roll, row 2")).to_be_focused()
    page.get_by_label("Roll, row 2").fill("3+")
    page.get_by_role("button", name="Preview changes").click()
    expect(page.get_by_role("heading", name="2 rows added, 6 rows removed, rolled on 1d6")).to_be_focused()
    page.get_by_role("button", name="Save the table").click()
    expect(page.get_by_role("listitem").filter(has_text="Socio-economic class")).to_contain_text("This campaign")

    wizard = visit(player.user, reverse("character_new", args=[gm.campaign.slug]))
    wizard.locator(f"form[action='{reverse('wizard_start', args=[gm.campaign.slug])}'] button").first.click()
    wizard.get_by_role("button", name="Continue").click()
    wizard.get_by_role("button", name="Roll", exact=True).click()
    expect(wizard.get_by_text("Ice Hauler")).to_be_visible()


def test_the_grid_works_by_keyboard_on_a_phone(visit, gm):
    page = visit(gm.user, reverse("house_table", args=[gm.campaign.slug, "armour"]), phone=True)
    last = len(ARMOUR.default.rows)
    page.get_by_label("Name, row 1").focus()
    page.keyboard.press("Enter")
    expect(page.get_by_label("Name, row 2")).to_be_focused()
    page.get_by_role("button", name="Add a row").press("Enter")
    page.keyboard.type("Bucket")
    page.keyboard.press("Tab")
    page.keyboard.type("2")
    page.get_by_label(f"Move up, row {last + 1}").press("Enter")
    expect(page.get_by_label(f"Move up, row {last}")).to_be_focused()
    page.get_by_role("button", name="Add a row").press("Enter")
    page.keyboard.type("Mistake")
    page.get_by_label(f"Remove, row {last + 2}").press("Enter")
    assert_fits(page)
    page.get_by_role("button", name="Preview changes").click()
    page.get_by_role("button", name="Keep editing").click()
    expect(page.get_by_label(f"Name, row {last}")).to_have_value("Bucket")
    page.get_by_role("button", name="Preview changes").click()
    page.get_by_role("button", name="Save the table").click()
    expect(page.get_by_text("“Armour” is saved.").first).to_be_visible()
    rows = Campaign.objects.get().rulebook[ARMOUR].rows
    assert (len(rows), rows[-2].name, rows[-2].protection) == (last + 1, "Bucket", 2)
