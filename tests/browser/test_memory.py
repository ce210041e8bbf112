from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from campaigns.sessions import actions as sessions
from lore.recaps import actions as recaps
from lore.wiki.actions import editing
from lore.wiki.content import Content
from tests.browser.pages import assert_fits, assert_usable, press
from tests.lore.wiki.pages import make_page
from tests.support.table import Seated


def test_a_page_fills_itself_in_and_the_next_session_opens_with_the_story(visit, gm, player):
    voss, table = make_page(gm, "Voss", kind="person"), reverse("table", args=[gm.campaign.slug])
    sessions.start(gm, title="Arrival")
    pavel = visit(player.user, voss.get_absolute_url(), phone=True)
    expect(pavel.locator("#appearances[data-topics]")).to_be_attached()
    Seated(gm).say("Voss is waiting.")
    expect(pavel.get_by_role("region", name="In 1 session")).to_contain_text("mentioned")
    editing.edit(gm, voss.uid, Content("Voss", "A baron.", "person"))
    expect(pavel.get_by_text("A baron.")).to_be_visible()
    recaps.jot(gm, "Voss paid in advance.")
    expect(pavel.get_by_role("region", name="In recaps, notes and chat").get_by_role("link")).to_have_count(2)
    assert_fits(pavel)

    sessions.end(gm)
    pavel.goto(table)
    greta = visit(gm.user, table)
    greta.get_by_role("button", name="Start session").click()
    greta.get_by_role("button", name="Start with “Previously”").click()
    for page in (greta, pavel):
        expect(page.locator("#stage .handed")).to_have_text("Voss paid in advance. (Greta)")


def test_a_bare_page_grows_from_its_add_menu_and_a_phone_has_the_facts_first(visit, gm, player):
    voss = make_page(gm, "Voss", "A baron.", kind="person")
    greta, pavel = visit(gm.user, voss.get_absolute_url()), visit(player.user, voss.get_absolute_url(), phone=True)
    expect(greta.locator("#page .card:visible")).to_have_count(1)
    greta.get_by_role("button", name="Give them a face").click()
    greta.get_by_role("group", name="Status").get_by_text("Missing").click()
    press(greta, "Save")
    expect(greta.get_by_role("button", name="Give them a face")).to_be_hidden()

    press(greta, "Add to this page")
    press(greta, "Clue")
    expect(greta.get_by_label("New clues")).to_be_focused()
    greta.keyboard.type("owns the mine.")
    press(greta, "Add the clues")
    press(greta, "Reveal to everyone: Voss owns the mine.")
    expect(pavel.get_by_role("region", name="What you know")).to_contain_text("Voss owns the mine.")
    tops = [pavel.locator(part).bounding_box()["y"] for part in ("#facts", ".page-body", "#plots > .card")]
    assert tops == sorted(tops)
    assert_usable(greta)


def test_a_group_finds_an_evening(visit, gm, player):
    address, today = reverse("sessions", args=[gm.campaign.slug]), timezone.localdate()
    greta, pavel = visit(gm.user, address), visit(player.user, address, phone=True)
    greta.get_by_role("button", name="Find an evening").click()
    for number in (1, 2):
        greta.get_by_label(f"Date {number}", exact=True).fill(str(today + timedelta(weeks=number)))
    greta.get_by_role("button", name="Propose").click()
    pavel.locator("#poll").get_by_role("button", name="Yes").last.click()
    assert_fits(pavel)
    greta.get_by_role("button", name="Schedule the best").click()
    expect(pavel.locator(".evenings time")).to_contain_text(f" {(today + timedelta(weeks=2)).day} ")
    expect(pavel.get_by_role("button", name="Yes")).to_have_attribute("aria-pressed", "true")
