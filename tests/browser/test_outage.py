import resource
from contextlib import contextmanager

import psutil
import pytest
from django.db import connection
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.pages import press, sit
from tests.support.cast import make_character

FULL = "The server’s disk is full"
EXPECTED = ["507"]


@contextmanager
def full_disk(server):
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(resource.RLIMIT_FSIZE)
    process.rlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        yield
    finally:
        process.rlimit(resource.RLIMIT_FSIZE, usual)


@pytest.mark.skipif(connection.vendor != "sqlite" or not psutil.LINUX, reason="It limits the size of SQLite's files")
def test_with_the_disk_full_people_are_told_and_keep_what_they_typed(visit, server, gm):
    table, sheet = sit(visit, gm, allow=EXPECTED), visit(gm.user, make_character(gm).get_absolute_url(), allow=EXPECTED)
    settings = visit(gm.user, reverse("campaign_settings", args=[gm.campaign.slug]), allow=EXPECTED)
    line, money = table.locator("#say [name=text]"), sheet.get_by_role("textbox", name="Money", exact=True)
    with full_disk(server):
        line.fill("I open the airlock")
        line.press("Enter")
        expect(table.locator("#say")).to_contain_text(FULL)
        money.fill("432")
        money.press("Enter")
        expect(sheet.locator(".autosave-note")).to_contain_text(FULL)
        settings.locator("[name=name]").fill("The second tour")
        settings.locator("[name=name]").press("Enter")
        expect(settings.get_by_role("heading", name=FULL)).to_be_visible()

    line.press("Enter")
    expect(table.locator("#log").get_by_text("I open the airlock")).to_have_count(1)
    press(settings, "Send it again")
    expect(settings.locator(".nav-title")).to_have_text("The second tour")
    expect(sheet.locator("#save-state")).to_have_text("Saved")
    expect(money).to_have_value("432")
