"""The thinnest of HTTP clients, since they share the machine with the server that they measure."""

import asyncio
import re
import time
from typing import cast
from urllib.parse import urlencode

CSRF_TOKEN = "b" * 32
ENTRY = re.compile(rb'id=\\?"entry-(\w+)')
LONGEST_IDLE_SECONDS = 3  # The server hangs up after five, and a request must not cross that.


def head(method: str, path: str, sign_in: str) -> str:
    return f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: sessionid={sign_in}; csrftoken={CSRF_TOKEN}\r\n"


class Stream(asyncio.Protocol):
    """Notes when each log entry arrives."""

    def __init__(self, address: str, sign_in: str) -> None:
        self.request = (head("GET", address, sign_in) + "\r\n").encode()
        self.opened = asyncio.Event()
        self.entries: list[bytes] = []
        self.times: list[float] = []
        self._unfinished = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.transport.write(self.request)

    def data_received(self, data: bytes) -> None:
        now = time.perf_counter()
        whole, _, self._unfinished = (self._unfinished + data).rpartition(b"\n\n")
        if whole:
            self.opened.set()
            self.hear(whole, now)

    def hear(self, messages: bytes, now: float) -> None:
        for entry in ENTRY.findall(messages):
            self.entries.append(entry)
            self.times.append(now)


class Poster:
    """Sends forms over connections that are kept alive, as a browser does."""

    def __init__(self, port: int) -> None:
        self.port = port
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter, float]] = []

    async def post(self, path: str, sign_in: str, **form: str) -> tuple[float, float]:
        """When it was sent, and when it was answered."""
        reader, writer = await self._connection()
        body = urlencode(form)
        headers = (
            f"X-CSRFToken: {CSRF_TOKEN}\r\nHX-Request: true\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        sent = time.perf_counter()
        writer.write((head("POST", path, sign_in) + headers + body).encode())
        answer = await reader.readuntil(b"\r\n\r\n")
        if not answer.startswith(b"HTTP/1.1 204"):
            raise RuntimeError(f"{path} answered {answer.splitlines()[0].decode()}")
        answered = time.perf_counter()
        self._idle.append((reader, writer, answered))
        return sent, answered

    async def _connection(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        while self._idle:
            reader, writer, since = self._idle.pop()
            if not reader.at_eof() and time.perf_counter() - since < LONGEST_IDLE_SECONDS:
                return reader, writer
            writer.close()
        return await asyncio.open_connection("127.0.0.1", self.port)
