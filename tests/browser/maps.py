"""What the journeys do on a map. Places are in the board's pixels."""

from playwright.sync_api import expect

from tests.play.scenes.mapping import CELL, centre

ON_SCREEN = """(svg, [x, y]) => {
  const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
  return { x: point.x, y: point.y };
}"""


def corner(column, row):
    return column * CELL, row * CELL


def spot(page, point, within="#scene"):
    drawing = page.locator(f"{within} .map[style]")
    drawing.scroll_into_view_if_needed()
    return drawing.evaluate(ON_SCREEN, list(point))


def token(page, name):
    return page.locator(f'#scene [data-name="{name}"]')


def expect_at(page, name, column, row):
    expect(token(page, name)).to_have_attribute("transform", "translate({} {})".format(*centre(column, row)))


def swipe(page, *frames):
    """Each frame has a place for each finger."""
    screen = page.context.new_cdp_session(page)
    for number, fingers in enumerate([*frames, []]):
        kind = "touchEnd" if not fingers else "touchMove" if number else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


def drag(page, start, end):
    page.mouse.move(**spot(page, start))
    page.mouse.down()
    page.mouse.move(**spot(page, end), steps=3)


def slide(page, *points):
    swipe(page, *([spot(page, each)] for each in points))


def touch(page, point, within="#scene"):
    page.touchscreen.tap(**spot(page, point, within))


def take_up(page, *tools):
    for name in tools:
        page.locator("#scene").get_by_role("radio", name=name, exact=True).check()
