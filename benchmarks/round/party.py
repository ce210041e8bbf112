"""Six real pages at one table, and all that one press of a button costs."""

import time
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, Request

from benchmarks.live.seating import SEATS
from benchmarks.round.browsers import sit
from benchmarks.round.sites import MeteredServer
from benchmarks.round.tables import FightTable
from tests.support.chromium import is_stream
from tests.support.servers import PATIENCE

NOTE_DRAWING = Path(__file__).with_name("drawing.js").read_text()
PRESS = "(selector) => { const now = Date.now(); document.querySelector(selector).click(); return now; }"
QUIET_MS = 80
QUIET_CPU_SECONDS = 0.002  # An idle server still looks at its queues.
DOUBLE_CLICK_SECONDS = 0.45  # A page ignores a second press that comes sooner.


@dataclass(frozen=True)
class Cost:
    requests: float = 0
    queries: float = 0
    cpu: float = 0  # milliseconds
    drawn: float = 0  # milliseconds from the press until the last page has painted its last change
    seconds: float = 0  # for which the server's work was counted

    def __add__(self, more: "Cost") -> "Cost":
        return Cost(*(getattr(self, name) + value for name, value in vars(more).items()))


class Party:
    def __init__(self, browser: Browser, server: MeteredServer, table: FightTable) -> None:
        self.table, self.gauges = table, server.gauges
        self.pages = [sit(browser, server, table, seat)[0] for seat in range(SEATS)]
        self._sent = 0
        self._unanswered: set[Request] = set()
        self._pressed: dict[Page, float] = {}
        for page in self.pages:
            self.note_drawing(page)
            page.on("request", self._note_request)
            page.on("requestfinished", lambda request: self._unanswered.discard(request))
            page.on("requestfailed", lambda request: self._unanswered.discard(request))

    def note_drawing(self, page: Page) -> None:
        """Each time that it has been loaded."""
        page.evaluate(NOTE_DRAWING)

    @property
    def gm(self) -> Page:
        return self.pages[0]

    def press(self, page: Page, button: str, until: str, *, on: list[Page] | None = None) -> Cost:
        """Counts until the script `until` holds on every page, or those named, and all is quiet again."""
        page.wait_for_selector(button, state="attached")
        time.sleep(max(0, self._pressed.get(page, 0) + DOUBLE_CLICK_SECONDS - time.monotonic()))
        sent, before, start = self._sent, self.gauges.work(), time.monotonic()
        pressed_at = page.evaluate(PRESS, button)
        self._pressed[page] = time.monotonic()
        for each in on or self.pages:
            each.wait_for_function(f"() => {until}", polling=50)
        self.wait_for_quiet()
        work, seconds = self.gauges.work() - before, time.monotonic() - start
        drawn = max(each.evaluate("drawnAt") for each in self.pages) - pressed_at
        # The meter misses what never reaches Django, such as a stream; the pages' count leaves out static files.
        return Cost(max(work.requests, self._sent - sent), work.queries, 1000 * work.cpu, drawn, seconds)

    def wait_for_quiet(self) -> None:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            sent, before = self._sent, self.gauges.work()
            self.gm.wait_for_timeout(QUIET_MS)
            if self._unanswered or (self.gauges.work() - before).cpu > QUIET_CPU_SECONDS:
                continue
            for page in self.pages:
                page.evaluate("nextPaint()")
            if self._sent == sent:
                return
        raise TimeoutError(f"The table never fell quiet. Unanswered: {[each.url for each in self._unanswered]}")

    def _note_request(self, request: Request) -> None:
        if "/static/" not in request.url:
            self._sent += 1
            if not is_stream(request):
                self._unanswered.add(request)
