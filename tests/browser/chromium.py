import os
import shutil

NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def browser_path(playwright):
    """None if there is no browser."""
    chosen = os.environ.get("TABLEKEEP_BROWSER")
    candidates = [chosen] if chosen else [*NAMES, playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, candidates)), None)
