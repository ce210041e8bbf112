import httpx
from django.urls import reverse
from playwright.sync_api import expect

from foundation.background.queues import work_on
from tablekeep.models import Webhook
from tests.browser.pages import assert_fits, assert_usable, press
from tests.support.channel import listening


def test_a_gm_makes_a_token_and_its_roll_reaches_the_group_s_channel(visit, server, gm, settings):
    page = visit(gm.user, reverse("campaign_settings", args=[gm.campaign.slug]), phone=True)
    page.get_by_role("link", name="Discord webhook").click()
    with listening() as channel:
        page.get_by_label("Webhook address").fill(channel.url)
        press(page, "Save the webhook")
        expect(page.get_by_role("heading", name="The webhook at 127.0.0.1")).to_be_visible()
        assert channel.url not in page.content()

        tokens = page.context.new_page()
        tokens.goto(reverse("tokens"))
        tokens.get_by_label("Name").fill("Dice bot")
        press(tokens, "Make a token")
        bearer = {"Authorization": f"Bearer {tokens.get_by_label('Your new token').input_value()}"}
        rolls = f"{server.url}/api/v1/campaigns/{gm.campaign.slug}/rolls"
        assert httpx.post(rolls, json={"notation": "1d1+6"}, headers=bearer, trust_env=False).status_code == 201

        with page.expect_response("**/webhook/test/"):
            press(page, "Send a test")
        if settings.REDIS_URL:  # The server then has no worker of its own.
            settings.PRIVATE_WEBHOOKS = True
            work_on("webhooks", Webhook.objects.get().pk)
        expect(page.get_by_text("The last message was delivered")).to_be_visible()
    assert "Greta rolls 1d1+6" in channel.texts[0]
    assert "This is a test" in channel.texts[-1]
    assert_usable(tokens)
    tokens.get_by_role("link", name="API reference").click()
    expect(tokens.get_by_role("heading", name="Roll dice")).to_be_visible()
    assert_fits(tokens)
