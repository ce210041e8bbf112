from playwright.sync_api import expect

from campaigns.accounts.actions import appoint


def test_the_administrator_is_told_while_a_proxy_buffers_the_stream(visit, gm):
    appoint(gm.user)
    page = visit(gm.user)
    page.route("**/stream", lambda route: route.fulfill(response=route.fetch()))  # It passes on only whole replies.
    page.goto("/site/")
    expect(page.locator("#stream-warning")).to_contain_text("A proxy is buffering the live stream")

    page.unroute("**/stream")
    page.reload()
    expect(page.locator("#stream-warning")).to_be_hidden()
