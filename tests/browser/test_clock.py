from playwright.sync_api import expect

from characters.core.models import CharacterKind
from tests.browser.pages import assert_fits
from tests.play.clock.timekeeping import use_calendar
from tests.rules.games.bughunters.squad import trooper
from tests.support.cast import make_character


def test_the_gm_passes_time_and_takes_it_back_while_a_player_watches(visit, campaign, gm, player):
    okafor = make_character(player, sheet=trooper(wounds=20))
    make_character(None, "Drone", sheet=trooper(wounds=9), campaign=campaign, kind=CharacterKind.NPC)
    use_calendar(gm, "gregorian", "1 January 2000")
    screen, phone = (visit(who.user, f"/c/{campaign.slug}/table/", phone=who is player) for who in (gm, player))

    screen.locator("#clock button").click()
    screen.get_by_role("button", name="Set the date").click()
    screen.get_by_label("Date", exact=True).fill("2136-03-14")
    screen.get_by_label("Time", exact=True).fill("04:10")
    screen.get_by_role("button", name="Set the clock").click()
    expect(phone.locator("#clock")).to_contain_text("14 Mar 2136, 04:10")

    screen.locator("#clock button").click()
    screen.get_by_label("Days").fill("2000")
    expect(screen.locator(".field-error")).to_contain_text("At most 1,000 days")
    screen.get_by_role("button", name="1 week").click()
    screen.get_by_text("Someone spends it differently").click()
    screen.locator(f"[name='{okafor.uid}-care']").select_option("tended")
    expect(screen.locator("#time-preview")).to_contain_text("14 Physical healed")
    screen.get_by_role("button", name="Pass 7 days").click()
    expect(phone.locator("#clock")).to_contain_text("21 Mar 2136, 04:10")
    expect(phone.locator("#log")).to_contain_text("14 Physical healed")
    expect(phone.locator("#log")).not_to_contain_text("Drone")

    screen.locator("#log .result").get_by_role("button", name="Undo").click()
    expect(phone.locator("#clock")).to_contain_text("14 Mar 2136, 04:10")
    expect(phone.locator("#party")).to_contain_text("45/65")


def test_a_gm_on_a_phone_runs_conditions_and_a_death_from_the_overview(visit, campaign, gm, player):
    make_character(player, sheet=trooper(wounds=65))
    overview = visit(gm.user, f"/c/{campaign.slug}/party/", phone=True)
    table = visit(player.user, f"/c/{campaign.slug}/table/")

    overview.get_by_role("button", name="Add a condition").click()
    overview.locator("#dialog").get_by_label("Okafor").check()
    overview.get_by_label("Or type another").fill("Cocooned")
    overview.get_by_label("Lasts").select_option("hour")
    overview.get_by_label("How many").fill("2")
    overview.get_by_role("button", name="Apply").click()
    expect(table.locator("#party")).to_contain_text("Cocooned, 2 hours left")
    overview.get_by_role("button", name="End Cocooned on Okafor").click()
    expect(table.locator("#party")).not_to_contain_text("Cocooned")
    assert_fits(overview)

    overview.get_by_role("button", name="Confirm death").click()
    expect(table.get_by_role("link", name="Make or claim a replacement")).to_be_visible()
    overview.get_by_role("button", name="Mark as alive").click()
    expect(table.locator("#party")).to_contain_text("Okafor")
