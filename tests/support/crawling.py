"""Finds a site's pages as a reader would: by following links."""

from collections import deque
from dataclasses import dataclass
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import Resolver404, resolve

LEADS = ("href", "hx-get", "data-source")


@dataclass(frozen=True)
class Found:
    route: str
    address: str
    fragment: bool  # fetched by a script, not opened by a link
    queries: int


class Links(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.found += [(value, name != "href") for name, value in attributes if name in LEADS and value]


def route_of(address, campaign):
    """None for another site, another campaign or a static file."""
    parts = urlsplit(address)
    if parts.netloc or parts.scheme or (parts.path.startswith("/c/") and not parts.path.startswith(campaign)):
        return None
    try:
        return resolve(parts.path).url_name
    except Resolver404:
        return None


def crawl(client, campaign, *, of_each=1):
    """Up to `of_each` pages and fragments of every route that can be reached from a campaign's front page."""
    front = campaign.get_absolute_url()
    waiting, taken = deque([(front, False)]), {}
    while waiting:
        address, fragment = waiting.popleft()
        route = route_of(address, front)
        others = taken.setdefault((route, fragment), set())
        if not route or address in others or len(others) == of_each:
            continue
        others.add(address)
        connection.queries_log.clear()  # It holds only so many, and then counts none.
        with CaptureQueriesContext(connection) as queries:
            response = client.get(address, headers={"HX-Request": "true"} if fragment else {})
        # 422 is a preview that was asked for without its form.
        assert response.status_code in (200, 204, 302, 422), f"{address} answers {response.status_code}"
        if response.status_code == 302:
            waiting.append((response.url, fragment))
        elif response.status_code == 200 and response["Content-Type"].startswith("text/html"):
            yield Found(route, address, fragment, len(queries))
            links = Links(response.text).found
            waiting += [(urljoin(address, link).partition("#")[0], scripted) for link, scripted in links]
