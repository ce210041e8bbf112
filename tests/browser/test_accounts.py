from playwright.sync_api import expect

from campaigns.accounts.actions import issue_setup_token
from campaigns.models import User
from tests.campaigns.accounts.visitors import NEW_PASSWORD, PASSWORD


def fill(page, fields, button):
    for label, value in fields.items():
        page.get_by_label(label, exact=True).fill(value)
    page.get_by_role("main").get_by_role("button", name=button).click()


def test_the_first_account_sets_up_the_site_and_lets_a_forgetful_player_back_in(visit):
    User.objects.create_user("Zoë", password=PASSWORD)
    host = visit(None, f"/accounts/setup/{issue_setup_token()}/")
    fill(host, {"Username": "ada", "Password": PASSWORD, "Password again": PASSWORD}, "Make my account")
    host.get_by_role("button", name="Account menu").click()
    host.get_by_role("link", name="Site settings").click()
    host.get_by_role("button", name="Reset link for Zoë").click()

    phone = visit(None, host.get_by_role("textbox", name="Reset link").input_value(), phone=True)
    fill(phone, {"New password": NEW_PASSWORD, "New password again": NEW_PASSWORD}, "Save and sign in")
    phone.get_by_role("button", name="Account menu").click()
    phone.get_by_role("button", name="Sign out").click()
    fill(phone, {"Username": "ZOË", "Password": NEW_PASSWORD}, "Sign in")
    expect(phone.get_by_role("button", name="Account menu")).to_be_visible()

    host.get_by_role("button", name="Close").click()
    host.get_by_role("button", name="Deactivate Zoë").click()
    host.get_by_role("alertdialog").get_by_role("button", name="Deactivate").click()
    expect(host.get_by_role("button", name="Restore Zoë")).to_be_visible()
    phone.goto("/accounts/")
    expect(phone.get_by_role("heading", name="Sign in")).to_be_visible()
