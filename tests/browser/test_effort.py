"""How little it takes to do the commonest things. A needless step added to one of them fails here."""

from datetime import timedelta

from playwright.sync_api import expect

from campaigns.core.members import Role
from campaigns.log.events import Notice
from campaigns.log.journal import writing
from campaigns.members.actions.inviting import invite
from characters.core.models import CharacterKind
from tests.browser.pages import sit
from tests.play.fights.fighting import Staged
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


def test_a_newcomer_rolls_in_four_taps_checks_in_one_and_wounds_in_three(visit, gm, campaign, dice_show):
    dice_show(A_HIT)
    okafor = make_character(None, sheet=trooper("assault-rifle"), campaign=campaign, kind=CharacterKind.READY_MADE)
    phone = visit(None, invite(gm, Role.PLAYER, timedelta(days=1)).get_absolute_url(), **SMALL_PHONE)
    for label, text in {"Username": "Pavel", "Password": PASSWORD, "Password again": PASSWORD}.items():
        phone.get_by_label(label, exact=True).fill(text)

    button(phone, "Make my account and join").tap()
    expect(phone.get_by_role("heading", name="Ready-made")).to_be_in_viewport()
    button(phone, "Claim Okafor").tap()
    phone.get_by_role("radio", name="My sheet").tap()
    phone.locator("#check-check-mental").tap()
    expect(phone.locator("#latest")).to_contain_text("Okafor checks Mental")

    phone.locator("#check-check-physical").tap()
    expect(phone.locator("#latest")).to_contain_text("Okafor checks Physical")

    staged = Staged(gm)
    (drone,) = staged.add("drone")
    staged.start(okafor, drone)
    desk = sit(visit, gm)
    button(phone.locator("#panel-fighter"), "Assault Rifle").tap()
    phone.locator("#make-move").tap()
    button(desk, "Apply to Drone").click()
    expect(desk.locator("#order")).to_contain_text("20/30")

    button(phone.locator("#panel-fighter"), "Assault Rifle").tap()
    phone.locator("#make-move").tap()
    expect(button(desk, "Apply to Drone")).to_be_visible()
    fill_the_log(gm)
    button(desk, "1 still to apply").click()
    expect(button(desk, "Apply to Drone")).to_be_focused()
    expect(button(desk, "still to apply")).to_be_hidden()


def test_a_combat_turn_takes_a_few_keys_however_long_the_log(visit, gm, player, dice_show):
    dice_show(A_HIT)
    make_character(player, sheet=trooper("assault-rifle", physical=900))
    staged = Staged(gm, players_roll=True)
    (drone,) = staged.add("drone")
    staged.start()
    fill_the_log(gm)
    page, desk = sit(visit, player), sit(visit, gm)
    for each in (page, desk):
        tab_to(each, "Skip to the content", within=1)
        tab_to(each, "Skip past the log", within=1)

    tab_to(page, "Roll initiative", within=1)
    expect(page.locator("#turn")).to_contain_text("Your turn: Okafor")
    tab_to(page, "Assault Rifle", within=4)
    expect(page.get_by_role("radio", name="Drone")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()
    tab_to(desk, "Apply to Drone", within=3, key="Shift+Tab")
    held = []  # The reply waits, so that the stream's redraw is what takes the button away.
    page.route("**/end-turn/", lambda route: held.append((route, route.fetch())))
    tab_to(page, "End turn", within=2, key="Shift+Tab")

    expect(page.locator("#turn")).to_contain_text("Drone to act")
    expect(page.locator("#dock")).to_be_focused()
    ((route, reply),) = held
    route.fulfill(response=reply)
    expect(page.locator("#banner")).to_be_hidden()
    expect(desk.locator("#order")).to_contain_text("20/30")
    assert fresh(drone).sheet.physical.damage == 10
