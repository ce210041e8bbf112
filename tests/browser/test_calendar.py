from playwright.sync_api import expect

from tests.browser.pages import assert_usable, panel_of, press


def test_a_gm_makes_a_calendar_and_an_event_and_stops_time_at_it_while_a_player_watches(visit, campaign, gm, player):
    laptop = visit(gm.user, f"/c/{campaign.slug}/clock/calendar/?kind=own")
    phone = visit(player.user, f"/c/{campaign.slug}/table/", phone=True)
    phone.locator("#clock a").click()
    month = panel_of(phone)

    rows, preview = laptop.locator("#month-rows li"), laptop.locator("#calendar-preview")
    rows.first.get_by_label("Name").fill("Sowing")
    expect(preview).to_contain_text("Two months or festivals are called “Sowing”")
    rows.first.get_by_label("Name").fill("Melt")
    rows.nth(1).get_by_role("button", name="Move up").click()
    press(laptop, "Add a moon")
    laptop.keyboard.type("Ember")
    laptop.get_by_label("Cycle, in days").last.fill("9,5")
    expect(preview).to_contain_text("Ember: full")
    laptop.reload()
    expect(preview).to_contain_text("Ember: full")
    press(laptop, "Use this calendar")
    expect(month.locator("#month-title")).to_have_text("Melt 812")

    press(laptop, "New event")
    laptop.get_by_label("What happens").fill("Horse fair")
    laptop.get_by_role("button", name="Pick from the calendar").first.click()
    laptop.locator(".date-picker [data-date='4 Melt 812']").click()
    expect(laptop.locator(".date-echo").first).to_contain_text("in 3 days")
    assert_usable(laptop)
    press(laptop, "Save")
    expect(month.locator(".agenda")).to_contain_text("Horse fair")

    laptop.goto(f"/c/{campaign.slug}/table/")
    laptop.locator("#clock button").click()
    press(laptop, "1 week")
    laptop.get_by_role("button", name="Stop here").click()
    press(laptop, "Pass 3 days")
    expect(laptop.locator("#log")).to_contain_text("Horse fair")
    expect(month.locator("[aria-current=date] b")).to_have_text("4")
