from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from campaigns.core.members import Role
from tests.support.cast import make_campaign, make_character, make_member


def test_the_gm_awards_and_a_player_on_a_phone_splits_takes_shops_and_undoes(visit):
    campaign = make_campaign("underworld")
    gm, player = make_member(campaign, "Greta", Role.GM), make_member(campaign, "Pavel")
    game, book = campaign.game, campaign.rulebook
    hero, _ = (make_character(who, name, sheet=game.blank(book)) for who, name in ((player, "Vex"), (gm, "Moss")))
    ware = min((each for each in game.wares(book) if each.kept and each.price), key=lambda each: each.price)
    screen, phone = (visit(who.user, f"/c/{campaign.slug}/loot/", phone=who is player) for who in (gm, player))
    show, dialog = game.currency(book).show, phone.locator("#dialog")

    screen.get_by_role("button", name="Award").click()
    screen.get_by_label("Money", exact=True).fill("2,001")
    screen.get_by_label("Item", exact=True).fill("Jade idol")
    screen.locator("#dialog").get_by_role("button", name="Award").click()

    phone.get_by_role("button", name="Split evenly").click()
    expect(dialog).to_contain_text(f"{show(1000)} each, and {show(1)} stays in the stash")
    dialog.get_by_role("button", name="Split").click()
    expect(screen.locator("#purse-stash .balance")).to_have_text(show(1))

    for page in (phone, screen):
        page.get_by_role("button", name="Take Jade idol").click()
        expect(page.locator("#dialog")).to_contain_text("The stash has 1")
    dialog.get_by_role("button", name="Take").click()
    expect(phone.locator(f"#purse-{hero.uid}")).to_contain_text("Jade idol")
    screen.locator("#dialog").get_by_role("button", name="Take").click()
    expect(screen.locator("#dialog")).to_contain_text("Too late")

    phone.get_by_role("link", name="Shop").click()
    phone.get_by_label("Search the price list").fill(ware.item.name)
    expect(phone.locator(".ware")).not_to_have_count(len(game.wares(book)))
    phone.get_by_role("button", name=ware.item.name).first.click()
    expect(dialog.locator(".quote")).to_contain_text(show(ware.price))
    phone.clock.pause_at(timezone.now() + timedelta(seconds=30))  # The quote's delay then outlasts the refusal.
    dialog.get_by_label("How many").fill("1000")
    dialog.get_by_role("button", name="Buy").click()
    expect(dialog.locator(".field-error")).to_contain_text("short")
    phone.clock.resume()
    expect(dialog.locator(".quote")).to_contain_text("too much")
    expect(dialog.locator(".field-error")).to_contain_text("short")
    dialog.get_by_label("How many").fill("2")
    dialog.get_by_role("button", name="Buy").click()
    expect(phone.locator("#funds")).to_contain_text(show(1000 - 2 * ware.price))
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")

    screen.goto(f"/c/{campaign.slug}/loot/purses/{hero.uid}/ledger/")
    phone.goto(f"/c/{campaign.slug}/table/")
    phone.locator("#log").get_by_role("button", name="Undo").last.click()
    expect(screen.locator("#ledger")).to_contain_text("Undone: Vex buys 2 ×")
    expect(screen.locator(".balance")).to_contain_text(show(1000))
