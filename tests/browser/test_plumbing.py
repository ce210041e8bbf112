"""The shared scripts, on small pages whose requests each test answers itself."""

import re
from urllib.parse import parse_qs

import pytest
from django.template import engines
from django.template.loader import render_to_string
from playwright.sync_api import expect

from rules.refusal import Refusal

CHAT = """<form id="chat" hx-post="/probe/say" hx-swap="none" data-reset><div data-errors></div>
  <div class="field"><label for="text">Message</label><input id="text" name="text"></div>
  <button>Send</button><button name="aside" value="1">Whisper</button></form>"""
FORM = CHAT.replace(" data-reset", "")
PANEL = """<div id="panel" hx-get="/probe/panel" hx-trigger="refresh" hx-swap="morph"><h2>{heading}</h2>
  <form id="edit" hx-post="/probe/edit" hx-target="#panel" hx-swap="morph">
    <input id="name" name="name" type="text" aria-label="Name" value="{name}"><button>Save</button></form>
  <details><summary>More</summary>Inside</details><p id="kept" data-keep>{heading}</p>
  <time datetime="2030-01-02T23:30:00Z" data-local="time">23:30 UTC</time></div>"""
OPENER = '<div hx-swap="outerHTML"><button hx-get="/probe/ask" hx-target="#dialog">Open</button></div>'


class Probe:
    """A page made from base.html. Its requests wait until the test answers them."""

    def __init__(self, page, content):
        self.page, self.waiting = page, []
        source = '{% extends "base.html" %}{% block content %}' + content + "{% endblock %}"
        html = engines["django"].from_string(source).render({"csrf_token": "token"})
        policy = {"Content-Security-Policy": "default-src 'self'"}
        page.route("**/probe/", lambda route: route.fulfill(body=html, content_type="text/html", headers=policy))
        page.route(re.compile("/probe/."), lambda route: self.waiting.append(route))
        page.goto("/probe/")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def next_request(self):
        for _ in range(1000):
            if self.waiting:
                return self.waiting.pop(0)
            self.page.wait_for_timeout(10)
        pytest.fail("The page sent no request.")

    def answer(self, body="", status=200, headers=None):
        """Answers the next request, and returns the fields that it sent."""
        route = self.next_request()
        route.fulfill(body=body, status=status, headers=headers)
        return fields_of(route)

    def refuse(self, message, field="", status=422):
        body = render_to_string("refusal.html", {"refusal": Refusal(message, field=field)})
        self.answer(body, status, {"HX-Reswap": "none"})

    def refresh(self, body):
        self.page.dispatch_event("#panel", "refresh")
        self.answer(body)

    def idle(self, milliseconds):
        """Lets the answer arrive, then moves the page's clock on."""
        expect(self.page.locator(".htmx-request")).to_have_count(0)
        self.page.evaluate("passing => { window.now += passing }", milliseconds)


def fields_of(route):
    return {name: values[0] for name, values in parse_qs(route.request.post_data or "").items()}


@pytest.fixture
def probe(visit):
    def open_probe(content, **options):
        page = visit(allow=("status of 5", "Error Code 5", "htmx:sendError", "htmx:afterRequest"), **options)
        page.add_init_script("window.now = 0; performance.now = () => window.now")
        return Probe(page, content)

    return open_probe


def test_a_double_click_repeats_its_key_and_a_later_click_does_not(probe):
    site = probe(FORM)
    site.page.get_by_role("button", name="Send").dblclick()
    keys = [site.answer()["key"], site.answer()["key"]]
    for pause in (400, 600):
        site.idle(pause)
        site.press("Send")
        keys.append(site.answer()["key"])
    assert re.fullmatch("[0-9a-f]{32}", keys[0])
    assert keys[0] == keys[1] == keys[2] != keys[3]


def test_typing_or_another_button_brings_a_new_key_at_once(probe):
    site = probe(FORM)
    keys = set()
    for text, button in [("go", "Send"), ("go", "Send"), ("", "Whisper")]:
        if text:
            site.page.fill("#text", text)
        site.press(button)
        keys.add(site.answer()["key"])
        site.idle(0)
    assert len(keys) == 3


def test_a_retry_after_a_failure_keeps_the_key_and_the_text(probe):
    site = probe(CHAT)
    site.page.fill("#text", "Contact left")
    site.press("Send")
    lost = site.next_request()
    lost.abort()
    expect(site.page.locator(".toast")).to_contain_text("could not be reached")
    site.idle(60_000)
    site.press("Send")
    second = site.answer(status=500)
    expect(site.page.locator(".toast").last).to_contain_text("went wrong")
    site.idle(60_000)
    site.press("Send")
    assert fields_of(lost) == second == site.answer()
    expect(site.page.locator("#text")).to_have_value("")


def test_a_form_is_not_reset_over_what_was_typed_since_it_was_sent(probe):
    site = probe(CHAT)
    site.page.fill("#text", "one")
    site.press("Send")
    site.page.fill("#text", "two")
    site.answer()
    site.idle(0)
    expect(site.page.locator("[data-dirty] #text")).to_have_value("two")


def test_lines_typed_during_a_slow_reply_leave_whole_and_in_order(probe):
    site = probe(CHAT)
    site.page.focus("#text")
    site.page.keyboard.type("first line\nsecond line\nthird line\nfourth")
    sent = [site.answer(status=204) for _ in range(3)]
    assert [each["text"] for each in sent] == ["first line", "second line", "third line"]
    assert len({each["key"] for each in sent}) == 3
    expect(site.page.locator("#text")).to_have_value("fourth")


def test_a_line_that_fails_while_the_next_is_typed_waits_with_its_key(probe):
    site = probe(CHAT)
    site.page.focus("#text")
    site.page.keyboard.type("first line\nsecond")
    lost = site.answer(status=502)
    expect(site.page.locator(".unsent")).to_contain_text("first line")
    site.press("Try again")
    assert site.answer(status=204) == lost
    expect(site.page.locator(".unsent")).to_have_count(0)
    expect(site.page.locator("#text")).to_have_value("second")


@pytest.mark.parametrize("form", [CHAT, FORM], ids=["emptied", "kept"])
def test_a_form_changed_after_a_failure_keeps_its_key_until_the_first_try_is_accounted_for(probe, form):
    site = probe(form)

    def send(text, body="", status=204):
        site.page.fill("#text", text)
        site.press("Send")
        sent = site.answer(body, status, {"HX-Reswap": "none"})
        site.idle(0)
        return sent["key"], "changed" in sent

    key, changed = send("Pay 10", status=504)
    assert not changed
    assert send("Pay x", '<span data-refusal data-field="text">No</span>', 422) == (key, True)
    assert send("Pay 20", '<span data-refusal data-field="key">It went through</span>', 409) == (key, True)
    expect(site.page.locator("#text")).to_have_value("Pay 20")
    site.press("Send")
    deliberate = site.answer(status=204)
    assert deliberate["key"] != key
    assert "changed" not in deliberate


def test_a_refusal_shows_as_text_beside_its_field_until_the_next_request(probe):
    site = probe(CHAT)
    field = site.page.locator("#text")
    field.fill("/r 2d")
    site.press("Send")
    site.refuse("No <b>sides</b>.", "text")
    expect(field).to_have_accessible_description("No <b>sides</b>.")
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(field).to_have_value("/r 2d")
    site.press("Send")
    site.refuse("The table is closed.")
    expect(site.page.locator("[data-errors]")).to_have_text("The table is closed.")
    expect(site.page.locator("[aria-invalid], .field .field-error")).to_have_count(0)
    site.press("Send")
    site.refuse("Try again in 2 seconds.", status=429)
    expect(site.page.locator("[data-errors]")).to_have_text("Try again in 2 seconds.")
    expect(field).to_have_value("/r 2d")


def test_a_refusal_is_a_toast_when_its_button_has_gone(probe):
    site = probe('<button id="end" hx-post="/probe/end">End turn</button>')
    site.press("End turn")
    site.page.locator("#end").evaluate("button => button.remove()")
    site.refuse("It is not your turn.")
    expect(site.page.locator(".toast.error")).to_have_text("It is not your turn.")
    expect(site.page.locator("#announcer")).to_have_text("It is not your turn.")


def test_being_signed_out_is_explained_and_keeps_what_was_typed(probe):
    site = probe("""<form hx-get="{% url 'account' %}"><input id="text" name="text"><button>Send</button></form>""")
    site.page.fill("#text", "A long speech")
    site.press("Send")
    expect(site.page.locator(".toast")).to_contain_text("signed out")
    expect(site.page.locator("#text")).to_have_value("A long speech")


def test_a_morph_leaves_typing_open_details_and_kept_elements_alone(probe):
    site = probe(PANEL.format(heading="Old", name="Okafor"), timezone_id="Asia/Tokyo", locale="en-US")
    page = site.page
    page.get_by_text("More").click()
    page.fill("#name", "Lind")
    page.keyboard.press("ArrowLeft")
    site.refresh(PANEL.format(heading="New", name="Someone else"))
    expect(page.locator("#panel h2")).to_have_text("New")
    page.keyboard.type("!")
    expect(page.locator("#name")).to_have_value("Lin!d")
    expect(page.get_by_text("Inside")).to_have_attribute("open", "")
    expect(page.locator("#kept")).to_have_text("Old")
    expect(page.locator("time")).to_have_text(re.compile("^0?8:30$"))


@pytest.mark.parametrize(("status", "later"), [(200, "Later"), (422, "Answer")])
def test_a_form_takes_its_own_answer_and_stays_dirty_only_if_refused(probe, status, later):
    site = probe(PANEL.format(heading="Old", name="Okafor"))
    site.page.fill("#name", "Lind")
    site.press("Save")
    site.answer(PANEL.format(heading="Old", name="Answer"), status)
    expect(site.page.locator("#name")).to_have_value("Answer")
    site.refresh(PANEL.format(heading="New", name="Later"))
    expect(site.page.locator("#panel h2")).to_have_text("New")
    expect(site.page.locator("#name")).to_have_value(later)


def test_a_save_does_not_eat_the_space_before_the_next_word(probe):
    site = probe(PANEL.format(heading="Old", name=""))
    site.page.fill("#name", "Ada ")
    site.page.keyboard.press("Enter")
    site.answer(PANEL.format(heading="Saved", name="Ada"))
    expect(site.page.locator("#panel h2")).to_have_text("Saved")
    site.page.keyboard.type("Okafor")
    expect(site.page.locator("#name")).to_have_value("Ada Okafor")


def test_the_dialog_stays_for_a_refusal_and_closes_on_success(probe):
    site = probe(OPENER)
    dialog = site.page.get_by_role("dialog", name="Say something")
    site.press("Open")
    site.answer("<h2>Say something</h2>" + CHAT)
    expect(site.page.locator("#text")).to_be_focused()
    site.press("Send")
    site.refuse("Type something.", "text")
    expect(dialog.locator(".field-error")).to_have_text("Type something.")
    site.press("Send")
    site.answer(status=204, headers={"HX-Trigger": '{"toast": "Sent."}'})
    expect(dialog).to_be_hidden()
    expect(site.page.locator(".toast")).to_have_text("Sent.")
    expect(site.page.locator("#announcer")).to_have_text("Sent.")


def test_the_dialog_closes_by_its_button_escape_or_the_backdrop(probe):
    site = probe(OPENER)
    page = site.page
    for close in (lambda: site.press("Close"), lambda: page.keyboard.press("Escape"), lambda: page.mouse.click(5, 5)):
        site.press("Open")
        site.answer("<h2>Odds</h2>")
        expect(page.locator("#dialog")).to_be_visible()
        close()
        expect(page.locator("#dialog")).to_be_hidden()


@pytest.mark.parametrize(
    "form",
    [
        'hx-post="/probe/x" hx-confirm="Sure?"',
        'hx-post="/probe/x" data-confirm="Sure?"',
        'method="post" action="/probe/x" data-confirm="Sure?"',
    ],
)
def test_nothing_is_sent_until_it_is_confirmed(probe, form):
    site = probe(f'<form {form} data-confirm-label="Yes"><button name="who" value="Lind">Remove</button></form>')
    site.press("Remove")
    expect(site.page.get_by_role("alertdialog", name="Sure?")).to_be_visible()
    site.press("Cancel")
    site.press("Remove")
    assert site.waiting == []
    site.page.get_by_role("button", name="Yes").click(no_wait_after=True)
    assert site.answer(status=204)["who"] == "Lind"


def test_copying_puts_the_text_on_the_clipboard(probe):
    content = '<code id="link">/join/abc</code><button data-copy="#link">Copy</button>'
    site = probe(content, permissions=["clipboard-read"])
    site.press("Copy")
    assert site.page.evaluate("navigator.clipboard.readText()") == "/join/abc"


def test_a_chosen_theme_overrides_the_system_and_is_remembered(probe):
    site = probe("", color_scheme="light")
    site.press("Menu")
    site.page.get_by_label("Dark").check()
    site.page.reload()
    expect(site.page.locator("html")).to_have_css("color-scheme", "dark")
    expect(site.page.get_by_label("Dark")).to_be_checked()
