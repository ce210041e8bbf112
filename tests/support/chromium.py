import os
import shutil
from contextlib import suppress
from urllib.parse import urlsplit

from playwright.sync_api import Error

NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def browser_path(playwright):
    """None if there is no browser."""
    chosen = os.environ.get("TABLEKEEP_BROWSER")
    candidates = [chosen] if chosen else [*NAMES, playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, candidates)), None)


def close(context):
    """The full Chromium forgets a request to close a page that is just then arriving at a new address, and Playwright
    waits for the answer without a limit. So each page first goes to one that leads nowhere.
    """
    for page in context.pages:
        assert any(_leaves(page) for _ in range(10)), f"{page.url} cannot be left"
    context.close()


def _leaves(page):
    """If the page is on its own way somewhere, this may arrive after that, or be cancelled by it."""
    for step in (page.goto, page.wait_for_url):
        with suppress(Error):
            step("about:blank", timeout=2000)
            return True
    return page.is_closed()


def is_stream(request):
    """Whether it is for a page's own stream, however the page opens that."""
    return request.method == "GET" and urlsplit(request.url).path.endswith("/stream")
