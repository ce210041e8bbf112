"""How little it takes to do the commonest things. A needless step added to one of them fails here."""

import re
from datetime import timedelta

from playwright.sync_api import expect

from campaigns.core.members import Role
from campaigns.log.events import Notice
from campaigns.log.journal import writing
from campaigns.members.actions.inviting import invite
from characters.core.models import CharacterKind
from tests.browser.pages import assert_usable, face_of, panel_of, sit
from tests.play.fights.fighting import Staged
from tests.play.scenes.mapping import Mapped
from tests.rules.games.bughunters.squad import trooper
from tests.support.cast import PASSWORD, fresh, make_character

SMALL_PHONE = {"phone": True, "viewport": {"width": 360, "height": 740}}
A_HIT = 20  # on percentile dice; the damage dice show their highest


def button(page, name):
    return page.get_by_role("button", name=name).first


def tab_to(page, name, *, within, key="Tab"):
    """Presses the key until the named link or button has the focus, and then Enter."""
    wanted = page.get_by_role("link", name=name).or_(page.get_by_role("button", name=name)).first
    expect(wanted).to_be_visible()
    for _ in range(within):
        page.keyboard.press(key)
        if wanted.evaluate("element => element === document.activeElement"):
            break
    expect(wanted).to_be_focused()
    page.keyboard.press("Enter")


def fill_the_log(gm):
    with writing(gm) as journal:
        for number in range(30):
            journal.record(Notice(text=f"Line {number}."))


def test_a_newcomer_rolls_in_three_taps_checks_in_one_and_attacks_in_two(visit, gm, campaign, dice_show):
    dice_show(A_HIT)
    okafor = make_character(None, sheet=trooper("assault-rifle"), campaign=campaign, kind=CharacterKind.READY_MADE)
    phone = visit(None, invite(gm, Role.PLAYER, timedelta(days=1)).get_absolute_url(), **SMALL_PHONE)
    for label, text in {"Username": "Pavel", "Password": PASSWORD, "Password again": PASSWORD}.items():
        phone.get_by_label(label, exact=True).fill(text)

    button(phone, "Make my account and join").tap()
    expect(phone.get_by_role("heading", name="Ready-made")).to_be_in_viewport()
    button(phone, "Claim Okafor").tap()
    phone.locator("#bar").get_by_role("button", name="Small Arms").tap()
    expect(phone.locator("#log")).to_contain_text("Okafor checks Weapons, Small Arms")

    staged = Staged(gm)
    (drone,) = staged.add("drone")
    staged.start(okafor, drone)
    desk = sit(visit, gm)
    face_of(phone, "Drone").tap()
    button(phone.locator("#aim"), "Assault Rifle").tap()
    button(desk, "Apply to Drone").click()
    expect(desk.locator("#order")).to_contain_text("20/30")

    expect(phone.locator("#aim")).to_be_hidden()
    face_of(phone, "Drone").tap()
    expect(phone.locator("#aim")).to_contain_text("Assault Rifle")
    assert_usable(phone)
    button(phone.locator("#bar"), "Assault Rifle").tap()
    expect(button(desk, "Apply to Drone")).to_be_visible()
    fill_the_log(gm)
    button(desk, "1 still to apply").click()
    expect(button(desk, "Apply to Drone")).to_be_focused()
    expect(button(desk, "still to apply")).to_be_hidden()


def test_a_foe_is_attacked_from_the_map_in_two_taps(visit, gm, player, dice_show):
    dice_show(A_HIT)
    okafor, staged = make_character(player, sheet=trooper("assault-rifle")), Staged(gm)
    _, second = staged.add("drone", 2)
    staged.start(okafor, second)
    Mapped(gm).put(okafor, 2, 2).put(second, 14, 2)
    page = sit(visit, player)
    expect(page.locator(".map")).to_have_attribute("style", re.compile("--pixel"))
    page.locator(f"#scene-token-{second.uid} .token-base").click(force=True)
    button(page.locator("#aim"), "Assault Rifle").click()
    expect(page.locator("#log")).to_contain_text("Okafor fires the Assault Rifle at Drone 2")
    assert staged.fight.plan.deeds[-1].targets == ((second.uid, 24),)


def test_four_opponents_attack_and_it_is_all_applied_in_three_taps(visit, gm, player, dice_show):
    dice_show(A_HIT)
    okafor, staged = make_character(player, sheet=trooper()), Staged(gm)
    staged.start(staged.add("drone", 4)[0], okafor)
    desk = sit(visit, gm)
    button(desk, "All 4 attack").click()
    expect(desk.get_by_role("dialog").get_by_label("Drone 4")).to_have_value(okafor.uid)
    assert_usable(desk)
    desk.locator("#make-move").click()
    button(desk, "Apply it all").click()
    expect(desk.get_by_role("meter", name="Okafor: Physical")).to_have_attribute("value", str(65 - 4 * 12))


def test_a_blank_campaign_has_a_map_with_four_foes_on_it_in_ten_clicks_on_one_page(visit, gm):
    desk = sit(visit, gm)
    desk.evaluate("window.clicks = 0; addEventListener('pointerdown', () => clicks++)")
    button(desk, "Stage").click()
    button(desk, "New scene").click()
    button(desk, "Make the scene").click()
    expect(desk.locator("#widen-page")).to_have_attribute("aria-pressed", "true")
    button(panel_of(desk), "Show to the table").click()
    expect(desk.locator("#page-pane iframe")).to_have_count(0)
    button(desk.locator("#bar"), "Start a fight").click()
    desk.get_by_role("radio", name=re.compile("^Drone")).check()
    desk.get_by_label("How many").click()
    desk.get_by_label("How many").fill("4")
    button(desk, "Start the fight").click()
    button(desk, "Place everyone").click()
    desk.locator("#scene .map").click()
    expect(desk.locator("#scene .token:not(.waiting)")).to_have_count(4)
    expect(desk.locator("#scene-hint")).to_be_empty()
    assert desk.evaluate("clicks") + 1 <= 10  # One was in the side panel.


def test_a_combat_turn_takes_a_few_keys_however_long_the_log(visit, gm, player, dice_show):
    dice_show(A_HIT)
    make_character(player, sheet=trooper("assault-rifle", physical=900))
    staged = Staged(gm, players_roll=True)
    (drone,) = staged.add("drone")
    staged.start()
    fill_the_log(gm)
    page, desk = sit(visit, player), sit(visit, gm)
    for each in (page, desk):
        tab_to(each, "Skip to your actions", within=2)

    tab_to(page, "Roll initiative", within=1)
    expect(page.locator("#turn")).to_contain_text("Your turn: Okafor")
    tab_to(page, "Assault Rifle", within=4)
    expect(page.get_by_role("radio", name="Drone")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()
    tab_to(desk, "Apply to Drone", within=8, key="Shift+Tab")
    held = []  # The reply waits, so that the stream's redraw is what takes the button away.
    page.route("**/end-turn/", lambda route: held.append((route, route.fetch())))
    tab_to(page, "End turn", within=3, key="Shift+Tab")

    expect(page.locator("#turn")).to_contain_text("Drone to act")
    expect(page.locator("#dock")).to_be_focused()
    ((route, reply),) = held
    route.fulfill(response=reply)
    expect(page.locator("#banner")).to_be_hidden()
    expect(desk.locator("#order")).to_contain_text("20/30")
    assert fresh(drone).sheet.physical.damage == 10
