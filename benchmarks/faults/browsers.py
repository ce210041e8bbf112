"""Thin clients that meet a failure as the site's own scripts do: they come back with their cursor, or the same key."""

import asyncio
import random
import re
import time
from contextlib import suppress
from urllib.parse import urlencode

CSRF_TOKEN = "b" * 32
ENTRY = re.compile(rb'id=\\"entry-(\w+)')
CURSOR = re.compile(rb"^id: (\w+)$", re.MULTILINE)
SAID = re.compile("«(\\w+)»".encode())
DROPPED = (OSError, EOFError)


def _head(method: str, path: str, sign_in: str) -> str:
    return f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: sessionid={sign_in}; csrftoken={CSRF_TOKEN}\r\n"


async def _status(reader: asyncio.StreamReader) -> int:
    return int((await reader.readuntil(b"\r\n\r\n")).split()[1])


async def post(port: int, path: str, sign_in: str, form: dict[str, str]) -> int:
    """The answer's status, or 0 if none came."""
    body = urlencode(form)
    headers = (
        f"X-CSRFToken: {CSRF_TOKEN}\r\nHX-Request: true\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    with suppress(*DROPPED):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        try:
            writer.write((_head("POST", path, sign_in) + headers + body).encode())
            return await _status(reader)
        finally:
            writer.close()
    return 0


class Browser:
    """Follows a campaign's stream from its first event. Unlike the table page, it does not hide a repeated entry."""

    def __init__(self, port: int, slug: str, sign_in: str) -> None:
        self.port, self.slug, self.sign_in = port, slug, sign_in
        self.entries: list[str] = []
        self.heard: list[tuple[str, float]] = []  # each «line», and when
        self.connected = False
        self.stalled = False
        self._cursor = ""
        self._failures = 0

    async def follow(self) -> None:
        while True:
            with suppress(*DROPPED):
                await self._listen()
            await asyncio.sleep(min(5, 0.25 * 2**self._failures) * (0.5 + random.random()))  # As in stream.js.
            self._failures += 1

    async def _listen(self) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            writer.write(
                (_head("GET", f"/c/{self.slug}/stream?regions=&after={self._cursor}", self.sign_in) + "\r\n").encode()
            )
            if await _status(reader) != 200:
                return
            self.connected, self._failures = True, 0
            while size := int(await reader.readuntil(b"\r\n"), 16):
                self._take(await reader.readexactly(size + 2))
                while self.stalled:
                    await asyncio.sleep(0.05)
        finally:
            self.connected = False
            writer.close()

    def _take(self, messages: bytes) -> None:
        self.entries += [entry.decode() for entry in ENTRY.findall(messages)]
        self.heard += [(line.decode(), time.monotonic()) for line in SAID.findall(messages)]
        if cursors := CURSOR.findall(messages):
            self._cursor = cursors[-1].decode()
