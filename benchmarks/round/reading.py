"""Fetches pages without a browser, and reads their elements' attributes."""

import gzip
import time
from html.parser import HTMLParser
from http.client import HTTPConnection

from tests.support.servers import PATIENCE


def fetch(port: int, address: str, sign_in: str) -> tuple[str, float]:
    """A page, and the seconds from asking for it until its last byte. It comes compressed, as to a browser."""
    connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
    try:
        connection.connect()
        start = time.perf_counter()
        connection.request("GET", address, headers={"Cookie": f"sessionid={sign_in}", "Accept-Encoding": "gzip"})
        response = connection.getresponse()
        body, end = response.read(), time.perf_counter()
    finally:
        connection.close()
    if response.status != 200:
        raise RuntimeError(f"{address} answered {response.status}")
    return (gzip.decompress(body) if response.getheader("Content-Encoding") else body).decode(), end - start


class _Tag(HTMLParser):
    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.attributes = {name: value or "" for name, value in attrs}


def attributes(page: str, mark: str) -> dict[str, str]:
    """Of the first tag that holds the mark, such as `<body` or `id="log"`."""
    start, tag = page.rindex("<", 0, page.index(mark) + 1), _Tag()
    tag.feed(page[start : page.index(">", start) + 1])
    return tag.attributes
