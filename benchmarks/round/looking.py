"""What a person does to a map in a real browser."""

from math import dist
from pathlib import Path

from playwright.sync_api import Page

NOTE_FRAMES = Path(__file__).with_name("frames.js").read_text()
CELL_ON_SCREEN = "(svg) => svg.getScreenCTM().a * svg.querySelector('.map-grid').dataset.size"
SLOWDOWN = 4
FRAMES = 60


def centre_of(page: Page, uid: str) -> tuple[float, float]:
    box = page.locator(f"#scene-token-{uid} .token-base").bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def zoom_in_on(page: Page, uid: str, cell_pixels: int) -> None:
    """Leaves the token in the middle of the map's frame."""
    drawing = page.locator("#scene .map[style]")
    page.mouse.move(*centre_of(page, uid))
    while drawing.evaluate(CELL_ON_SCREEN) < cell_pixels:
        page.mouse.wheel(0, -100)
        page.evaluate("new Promise(requestAnimationFrame)")
    box = page.locator("#scene .map-frame").bounding_box()
    assert box
    page.mouse.move(*centre_of(page, uid))
    page.mouse.down(button="middle")
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=2)
    page.mouse.up(button="middle")
    assert dist(centre_of(page, uid), (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)) < 2 * cell_pixels


def slowest_frame(page: Page, start: tuple[float, float], *, panning: bool) -> float:
    """In milliseconds, while the pointer goes out from there and back with a button held."""
    session, (x, y), button = page.context.new_cdp_session(page), start, "middle" if panning else "left"
    page.mouse.move(x, y)
    page.wait_for_timeout(500)
    session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    page.evaluate(NOTE_FRAMES)
    page.mouse.down(button=button)
    page.mouse.move(x + 300, y + 150, steps=FRAMES // 2)
    page.mouse.move(x, y, steps=FRAMES // 2)
    gaps: list[float] = page.evaluate("stopFrames()")
    page.mouse.up(button=button)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return max(gaps)


class Downloads:
    """Counts the bytes that a page is sent, its stream's included, as they are once unpacked. Attach it first."""

    def __init__(self, page: Page) -> None:
        self.count = 0
        session = page.context.new_cdp_session(page)
        session.send("Network.enable")
        session.on("Network.responseReceived", lambda news: self._add(news["response"]["encodedDataLength"]))
        session.on("Network.dataReceived", lambda news: self._add(news["dataLength"]))

    def _add(self, more: int) -> None:
        self.count += more
