import os
import shutil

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
        try:
            page.goto("about:blank")
        except Error:  # The page's own journey ended first, and this one follows it.
            page.wait_for_url("about:blank")
    context.close()
