"""Every kind of page passes axe-core, fits a small phone, and leaves the console free of errors."""

import os
from itertools import product
from zlib import crc32

from axe_playwright_python.base import AXE_SCRIPT
from django.template.loader import render_to_string

from campaigns.access.marks import MarksRefused
from campaigns.accounts.forms import AskForResetForm
from foundation.outages import FULL_DISK
from tests.access.planting import Planted
from tests.browser.pages import assert_fits, violations
from tests.browser.touring import Tour, page_templates
from tests.servers import session_cookies

SMALL_PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
LOOKS = list(product((SMALL_PHONE, DESKTOP), ("light", "dark")))
# No plain visit leads to these, so they are drawn from their templates.
OFF_THE_TOUR = {
    "400.html": {},
    "403_csrf.html": {},
    "405.html": {},
    "413.html": {"refusal": {"message": "That is too much to send at once."}},
    "429.html": {"typed": [("name", "Nest")]},
    "500.html": {},
    "outage.html": {"outage": FULL_DISK, "fields": [("name", "Nest")], "texts": ["The second tour"]},
    "account/password_reset.html": {"form": AskForResetForm()},
    "marks_refused.html": {"refusal": MarksRefused("name"), "fields": [("name", "The %%doomed%% nest")]},
    "sent_already.html": {"typed": [("name", "Nest")], "way_back": "/"},
}


def looks_for(name):
    """axe-core is slow, so each kind has one look, which its name picks. `EVERY_LOOK=1` tries all four."""
    return LOOKS if os.environ.get("EVERY_LOOK") else [LOOKS[crc32(name.encode()) % len(LOOKS)]]


def faults_of(page, name, address):
    faults = []
    for size, scheme in looks_for(name):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        page.goto(address)
        faults += [f"{name}, {scheme} at {size['width']} px: {each}" for each in violations(page)]
    page.set_viewport_size(SMALL_PHONE)
    assert_fits(page)
    return faults


def test_every_kind_of_page_is_usable(visit, server, gm, player, other_player):
    page, faults, seen = visit(viewport=SMALL_PHONE), [], set()
    cookies = {user: session_cookies(user) for user in (gm.user, player.user)}

    def note_failure(response):
        if response.status >= 400 and not response.request.is_navigation_request():
            faults.append(f"{response.url} answers {response.status}")

    page.on("response", note_failure)
    page.add_init_script(AXE_SCRIPT)  # This way it is sent and compiled once.
    for stop in Tour(Planted(gm, player, other_player)):
        page.goto("about:blank")  # The last page is live, and would refresh itself as somebody else.
        page.context.clear_cookies()
        signed_in = cookies.get(stop.user, {}).items()
        page.context.add_cookies([{"name": name, "value": value, "url": server.url} for name, value in signed_in])
        faults += faults_of(page, stop.name, stop.address)
        seen.add(stop.template)

    for template, context in OFF_THE_TOUR.items():
        drawn = render_to_string(template, context)
        page.route(f"/{template}", lambda route, _, body=drawn: route.fulfill(body=body, content_type="text/html"))
        faults += faults_of(page, template, f"/{template}")

    assert not faults, "\n".join(faults)
    assert page_templates() - seen == set(OFF_THE_TOUR)


def test_a_small_phone_shows_all_of_a_gms_tabs(visit, gm):
    page = visit(gm.user, gm.campaign.get_absolute_url(), phone=True, viewport=SMALL_PHONE)
    page.evaluate("document.fonts.ready.then(() => {})")
    assert page.get_by_role("navigation", name="Campaign").evaluate("tabs => tabs.scrollWidth == tabs.clientWidth")
