"""Chromium, and a page at a table for one seat."""

from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.round.tables import FightTable
from tests.support.chromium import browser_path, close, is_stream
from tests.support.servers import PATIENCE, Server


@contextmanager
def chromium() -> Iterator[Browser]:
    """Playwright keeps an event loop on this thread, so no other can run within the block."""
    with sync_playwright() as playwright:
        if not (path := browser_path(playwright)):
            raise SystemExit("No browser was found. Install Chromium, or set TABLEKEEP_BROWSER to its path.")
        with playwright.chromium.launch(executable_path=path) as browser:
            yield browser
            for context in browser.contexts:
                close(context)


def sit(browser: Browser, server: Server, table: FightTable, seat: int) -> tuple[Page, str]:
    """A page in a browser of the seat's own, once its stream is open, and the address of that stream."""
    context = browser.new_context(base_url=server.url, viewport={"width": 1280, "height": 800}, reduced_motion="reduce")
    context.set_default_timeout(1000 * PATIENCE)
    context.add_cookies([{"name": "sessionid", "value": table.sign_ins[seat], "url": server.url}])
    page = context.new_page()
    with page.expect_response(lambda response: is_stream(response.request)) as stream:
        page.goto(table.address)
    return page, stream.value.url.removeprefix(server.url)
