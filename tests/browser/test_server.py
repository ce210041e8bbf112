from playwright.sync_api import expect

from campaigns.models import User


def test_a_signed_in_browser_stays_signed_in_across_a_restart(visit, server):
    page = visit(User.objects.create_user("ada"), "/accounts/")
    server.restart()
    page.reload()
    expect(page.get_by_text("You sign in as ada")).to_be_visible()
