"""A page that stays open, with all that it hears and asks."""

import re
import time
from base64 import b64decode
from contextlib import suppress
from urllib.parse import urlsplit

from playwright.sync_api import Error

from tests.browser.evenings.outlines import differences, outline
from tests.support.chromium import is_stream
from tests.support.servers import PATIENCE

PING = re.compile(r"event: ping\ndata: \{\}|:\s*(ping)?")
SECONDS_TO_CATCH_UP = PATIENCE / 15


class Tab:
    def __init__(self, name, page, url, person, reader, other_process):
        """`person` is signed in, and sees it as `reader` does. `other_process` is their client of another server."""
        self.name, self.page, self.person, self.reader = name, page, person, reader
        self.offline, self.stirred_at, self.asked = False, 0.0, []
        self._client, self._unanswered, self._received = other_process, set(), b""
        page.on("request", self._note_request)
        for ending in ("requestfinished", "requestfailed"):
            page.on(ending, lambda request: self._unanswered.discard(request))
        page.on("domcontentloaded", lambda _: self._unanswered.clear())
        self._network = page.context.new_cdp_session(page)
        self._network.on("Network.responseReceived", self._tap_stream)
        self._network.on("Network.dataReceived", lambda piece: self._receive(piece.get("data", "")))
        self._network.send("Network.enable")
        _load(page, url)

    @property
    def path(self):
        return urlsplit(self.page.url).path

    @property
    def heard(self):
        """Every byte of its stream, as messages, but for pings."""
        return [
            each for each in self._received.decode(errors="replace").split("\n\n") if each and not PING.fullmatch(each)
        ]

    def forget(self):
        self._received, self.asked = b"", []

    def set_offline(self, offline):
        self.offline, self.stirred_at = offline, time.monotonic()
        self.page.context.set_offline(offline)

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"{self.name} is still waiting, with {self._unanswered or 'no request'}"
            self.page.wait_for_timeout(20)

    def wait_for_answers(self):
        self.wait_until(lambda: not self._unanswered)

    def outline(self):
        """A change of role reloads the page, perhaps just then."""
        for _ in range(5):
            with suppress(Error):
                self.wait_for_answers()
                return outline(self.page)
            self.page.wait_for_load_state()
        return outline(self.page)

    def staleness(self, parser):
        """How it differs from a fresh load, once it has had time to catch up.

        The page's markup alone is much quicker to get than a load, and settles the matter whenever the two agree.
        """
        deadline = time.monotonic() + SECONDS_TO_CATCH_UP
        while time.monotonic() < deadline:
            markup = outline(parser, self._markup())
            for _ in range(5):
                if not differences(self.outline(), markup):
                    return {}
                self.page.wait_for_timeout(60)
        return differences(self.outline(), self.load_afresh(self.page.url))

    def load_afresh(self, url):
        with self.page.context.new_page() as page:
            _load(page, url)
            return outline(page)

    def reload(self):
        _load(self.page, self.page.url)

    def _markup(self):
        """With the parts that a page fetches as soon as it has loaded."""
        html = self._client.get(self.path, follow_redirects=True).text
        placeholder = r'<div [^>]*data-source="([^"]+)" data-placeholder[^>]*></div>'
        return re.sub(placeholder, lambda found: self._client.get(found[1]).text, html)

    def _note_request(self, request):
        if is_stream(request):
            self.stirred_at = time.monotonic()
        else:
            self._unanswered.add(request)
        self.asked.append(request.url)

    def _tap_stream(self, event):
        if event["response"]["mimeType"] == "text/event-stream":
            with suppress(Error):  # It has ended already.
                tapped = self._network.send("Network.streamResourceContent", {"requestId": event["requestId"]})
                self._receive(tapped["bufferedData"])

    def _receive(self, data):
        self._received += b64decode(data)


def _load(page, url):
    """Until its stream is open, and it has whatever it fetches at first."""
    unanswered = set()
    handlers = {"request": lambda request: is_stream(request) or unanswered.add(request)}
    handlers |= dict.fromkeys(("requestfinished", "requestfailed"), lambda request: unanswered.discard(request))
    for event, handler in handlers.items():
        page.on(event, handler)
    with page.expect_response(lambda response: is_stream(response.request)):
        page.goto(url)
    deadline = time.monotonic() + PATIENCE
    while True:
        quiet = not unanswered
        page.wait_for_timeout(50)
        if quiet and not unanswered:
            break
        assert time.monotonic() < deadline, f"{url} is still loading {unanswered}"
    for event, handler in handlers.items():
        page.remove_listener(event, handler)
