import re

import pytest
from django.test import Client

from tablekeep.api import campaigns
from tests.support.cast import client_of, make_character
from tests.support.programs import Program, fault


def test_a_cookie_is_no_way_in(player):
    browser, home = client_of(player), f"/api/v1/campaigns/{player.campaign.slug}"
    for response in (browser.get(home), browser.post(f"{home}/rolls", {"notation": "d6"}, "application/json")):
        assert (fault(response), response["WWW-Authenticate"]) == ((401, "unauthenticated", None), "Bearer")


def test_a_read_only_token_reads_and_nothing_else(player):
    bot, sheet = Program(player, read_only=True), f"characters/{make_character(player).uid}"
    assert bot.read(sheet)["name"] == "Okafor"
    for response in (bot.post("rolls", {"notation": "d6"}), bot.patch(sheet, {}), bot.delete(f"{sheet}/lists/a/b")):
        assert (response.status_code, response.json()["message"]) == (403, "This token is read-only.")


def test_a_campaign_that_is_not_yours_is_like_one_that_never_was(campaign, outsider):
    bot = Program(outsider)
    hidden, missing = bot.get(f"/api/v1/campaigns/{campaign.slug}"), bot.get("/api/v1/campaigns/none")
    assert (hidden.status_code, hidden.text) == (404, missing.text)
    assert [each["name"] for each in bot.read("/api/v1/campaigns")["items"]] == ["Elsewhere"]


def test_every_failure_is_json(player, monkeypatch, caplog):
    bot = Program(player)
    assert fault(bot.post("/api/v1/campaigns/", {})) == (404, "not_found", None)
    assert fault(bot.get("rolls")) == (405, "wrong_method", None)
    assert fault(bot.get("log", {"limit": 101})) == (422, "invalid", "limit")
    assert fault(bot.get("log", {"cursor": "a\0"})) == (422, "refused", "cursor")
    assert fault(bot.post("rolls", "")) == (422, "invalid", None)
    assert fault(bot.post("rolls", {"notation": "d6", "audiance": "gm"})) == (422, "invalid", "audiance")
    assert fault(bot.post("rolls", {"notation": "d6 # \0"})) == (422, "invalid", "notation")
    monkeypatch.setattr(campaigns, "seat", lambda *_: 1 / 0)
    assert fault(bot.get()) == (500, "fault", None)
    assert "ZeroDivisionError" in caplog.text


def test_a_body_that_is_not_json_is_refused(player):
    bot = Program(player)
    for body in ("notation=d6", '{"notation": "d6 # \\ud800"}', '{"notation": NaN}', "[" * 5000, b"\xff"):
        assert fault(bot.post("rolls", body)) == (400, "unreadable", None)


@pytest.mark.django_db
def test_the_reference_has_every_operation_and_no_dead_link():
    schema, page = Client().get("/api/v1/openapi.json").json(), Client().get("/api/v1/docs").text
    operations = {each["operationId"] for methods in schema["paths"].values() for each in methods.values()}
    anchors = set(re.findall(r' id="([^"]+)"', page))
    assert len(operations) >= 18
    assert operations | set(re.findall(r'<a [^>]*href="#([^"]+)"', page)) <= anchors
    assert not re.search(r'(src|href)="(https?:)?//', page)
