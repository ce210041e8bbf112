"""Keeps slow transfers off the page threads: a page runs after its request is in and before its reply goes out."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from tempfile import SpooledTemporaryFile, gettempdir
from typing import IO, Any

from asgiref.typing import ASGI3Application, ASGIReceiveCallable, ASGISendCallable, HTTPScope

from foundation.outages import outage_behind
from tablekeep.serving.downloads import CHUNK_BYTES, HANDED_OVER, send_file

BODY, REPLY = "tablekeep.body", "tablekeep.reply"  # files in the request's scope
IN_MEMORY_BYTES = 1024 * 1024
FRAMING_HEADERS = (b"content-length", b"transfer-encoding")
API_CODES = {
    HTTPStatus.REQUEST_TIMEOUT: "unreadable",
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: "too_large",
    HTTPStatus.TOO_MANY_REQUESTS: "too_fast",
}


class Rejected(Exception):
    def __init__(self, status: HTTPStatus, advice: str, *headers: tuple[bytes, bytes]) -> None:
        self.status, self.advice, self.headers = status, advice, headers

    async def send(self, scope: HTTPScope, send: ASGISendCallable) -> None:
        media_type, body = b"text/plain; charset=utf-8", self.advice
        if scope["path"].startswith("/api/"):
            error = {"code": API_CODES.get(self.status, "unavailable"), "message": self.advice}
            media_type, body = b"application/json", json.dumps(error | {"field": None, "current": None})
        headers = [(b"content-type", media_type), *self.headers]
        await send({"type": "http.response.start", "status": self.status.value, "headers": headers, "trailers": False})
        await send({"type": "http.response.body", "body": body.encode(), "more_body": False})


@dataclass(frozen=True)
class Buffered:
    app: ASGI3Application
    max_body_bytes: int
    patience_seconds: float = 60

    def __post_init__(self) -> None:
        with suppress(FileNotFoundError):
            gettempdir()  # Cached now: Python finds it by a trial write, which would fail on a full disk.

    async def __call__(self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        try:
            await self._relay(scope, receive, send)
        except OSError as error:
            if not (outage := outage_behind(error)):
                raise
            await Rejected(outage.status, f"That did not go through. {outage}").send(scope, send)

    async def _relay(self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        with SpooledTemporaryFile(IN_MEMORY_BYTES) as request, SpooledTemporaryFile(IN_MEMORY_BYTES) as reply:
            try:
                await self.read(scope, receive, request)
            except Rejected as rejection:
                await rejection.send(scope, send)
            except ConnectionAbortedError:
                return None
            else:
                files: list[IO[bytes]] = []
                await send(await self._answer({**scope, HANDED_OVER: files}, receive, request, reply))
                if files:
                    return await send_file(files[0], receive, send)
                for message in _messages(reply):
                    await send(message)

    async def read(self, scope: HTTPScope, receive: ASGIReceiveCallable, body: IO[bytes]) -> None:
        self._check_size(int(dict(scope["headers"]).get(b"content-length", 0)))
        while True:
            try:
                async with asyncio.timeout(self.patience_seconds):
                    message = await receive()
            except TimeoutError:
                raise Rejected(HTTPStatus.REQUEST_TIMEOUT, "The upload stalled. Go back and try again.") from None
            if message["type"] != "http.request":
                raise ConnectionAbortedError
            body.write(message["body"])
            self._check_size(body.tell())
            if not message["more_body"]:
                return

    def _check_size(self, size: int) -> None:
        if size > self.max_body_bytes:
            advice = f"That is too large: the limit is {self.max_body_bytes >> 20} MB. Go back and send a smaller file."
            raise Rejected(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, advice)

    async def _answer(self, scope: Any, receive: ASGIReceiveCallable, request: IO[bytes], reply: IO[bytes]) -> Any:
        """Runs the app, writes the body of its reply to a file, and returns the message that starts the reply."""
        # Django reads only as much as Content-Length promises, and a chunked upload has none.
        headers = [header for header in scope["headers"] if header[0] not in FRAMING_HEADERS]
        headers.append((b"content-length", b"%d" % request.tell()))
        request.seek(0)
        start = None

        async def send(message: Any) -> None:
            nonlocal start
            if message["type"] == "http.response.start":
                start = message
            else:
                reply.write(message["body"])

        await self.app(scope | {"headers": headers, BODY: request, REPLY: reply}, receive, send)
        return start


def _messages(body: IO[bytes]) -> Iterator[Any]:
    size = body.tell()
    body.seek(0)
    for _ in range(0, max(size, 1), CHUNK_BYTES):
        yield {"type": "http.response.body", "body": body.read(CHUNK_BYTES), "more_body": body.tell() < size}
