"""Times every route of a furnished campaign, for its GM and for a player."""

import logging
from collections import Counter, deque
from collections.abc import Iterator
from copy import deepcopy
from functools import partial
from typing import Any
from urllib.parse import parse_qs, urljoin, urlsplit

from django.core.cache import cache
from django.db import transaction
from django.http import HttpResponse
from django.urls import reverse

from benchmarks.pages.costs import Costs, cost_of, keep_worst
from benchmarks.pages.forms import Forms
from benchmarks.pages.furnishing import Cast, begin_play
from campaigns.models import Member
from tests.access.catalogue import PATTERNS, ROUTES
from tests.access.routes import GM, OWNER, Route
from tests.access.walking import Choices
from tests.support.cast import client_of
from tests.support.crawling import Links, route_of
from tests.support.programs import Program

OF_EACH = 2  # links and forms of one kind
logger = logging.getLogger(__name__)


class Visitor:
    def __init__(self, member: Member, costs: Costs, word: str) -> None:
        self.member, self.costs, self.word = member, costs, word
        self.browser, self.program = client_of(member), Program(member)
        self.front, self.cookies = member.campaign.get_absolute_url(), self.browser.cookies

    def send(self, method: str, address: str, data: Any = None, *, htmx: bool = False, name: str = "") -> HttpResponse:
        route = name or route_of(address, self.front)  # In the API, an address has a name for each method.
        client = self.program if address.startswith("/api/") else self.browser
        options = {"headers": {"HX-Request": "true"}} if htmx and client is self.browser else {}
        request = partial(getattr(client, method.lower()), address, data, **options)

        def afresh() -> HttpResponse:
            self.browser.cookies = deepcopy(self.cookies)  # The last try may have signed out, or left a message.
            for file in (each for each in (data or {}).values() if hasattr(each, "seek")):
                file.seek(0)
            return request()

        cache.clear()  # It counts requests towards their limits.
        cost, response = cost_of(address, afresh)
        keep_worst(self.costs, f"{method} {route} ({self.member.get_role_display()})", cost)
        return response

    def try_stated(self, route: Route) -> None:
        """With the rows and data that the tests of access make for it."""
        with transaction.atomic():
            cast = Cast.read()
            slug = {"slug": cast.campaign.slug} if PATTERNS[route.name].startswith("c/<slug:slug>/") else {}
            address = reverse(route.name, kwargs=slug | route.parameters(cast))
            self.send(route.method, address, route.data(cast), htmx=route.method != "GET", name=route.name)
            transaction.set_rollback(True)

    def browse(self) -> None:
        """Opens each page for its oldest and newest row, follows the links from there, and sends the forms."""
        waiting, taken = deque((address, False) for address in self._starts()), Counter[object]()
        seen = {address for address, _ in waiting}
        while waiting:
            address, fragment = waiting.popleft()
            response = self.send("GET", address, htmx=fragment)
            if response.status_code != 200 or not response["Content-Type"].startswith("text/html"):
                continue
            for target, fields in Forms(address, response.text).found:
                if self._wanted(taken, "POST", target, *fields):
                    self.send("POST", target, fields, htmx=True)
            for link, scripted in Links(response.text).found:
                link = urljoin(address, link).partition("#")[0]
                if link not in seen and self._wanted(taken, "GET", link, *parse_qs(urlsplit(link).query)):
                    seen.add(link)
                    waiting.append((link, scripted))

    def _wanted(self, taken: Counter[object], method: str, address: str, *names: str) -> bool:
        route = route_of(address, self.front)
        if not route or self.word not in route:
            return False
        taken[kind := (method, route, *sorted(names)[:5])] += 1
        return taken[kind] <= OF_EACH

    def _starts(self) -> Iterator[str]:
        choices = Choices(self.member.campaign)
        for name in dict.fromkeys(route.name for route in self.routes() if route.method == "GET"):
            addresses = choices.addresses(name)
            yield from dict.fromkeys(addresses if name == "table_part" else addresses[:1] + addresses[-1:])

    def routes(self) -> list[Route]:
        person = GM if self.member.is_gm else OWNER
        return [route for route in ROUTES if self.word in route.name and (person in route.allowed or not route.allowed)]


def time_routes(size: int, word: str) -> Costs:
    costs: Costs = {}
    cast = Cast.read()
    cast.gm.user.is_superuser = True  # for the site's own pages
    cast.gm.user.save()
    visitors = [Visitor(member, costs, word) for member in (cast.gm, cast.owner)]
    for visitor in visitors:
        for route in visitor.routes():
            try:
                visitor.try_stated(route)
            except Exception as error:  # Some are written for an empty campaign. The report names any left untimed.
                logger.warning("Cannot set up %s %s: %r", route.method, route.name, error)
    with transaction.atomic():
        begin_play(size)
        for visitor in visitors:
            visitor.browse()
        transaction.set_rollback(True)
    return costs
