"""Takes an archive or a zip of notes, far larger than other requests. It goes to disk; no page thread copies it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, HTTPScope

from campaigns.stream.admission import signed_in_user
from campaigns.stream.database import ask
from foundation.jobs.models import jobs_folder
from foundation.uploads.received import RECEIVED
from tablekeep.serving.buffering import Buffered, Rejected

PATH = re.compile(r"/campaigns/import/|/c/[\w-]+/wiki/markdown/import/")


def brings_zip(scope: HTTPScope) -> bool:
    """Another site cannot send this content type without a CORS preflight, which is never granted."""
    is_zip = dict(scope["headers"]).get(b"content-type") == b"application/zip"
    return is_zip and scope["method"] == "POST" and bool(PATH.fullmatch(scope["path"]))


@dataclass(frozen=True)
class Receiving(Buffered):
    """Saves the request's body to a file, and passes the request on to `app` without it."""

    senders: set[int] = field(default_factory=set)

    async def _relay(self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        try:
            with self._place_for(await ask(signed_in_user, scope)) as path:
                with path.open("wb") as body:
                    await self.read(scope, receive, body)
                headers = [header for header in scope["headers"] if header[0] != b"content-length"]
                bodiless: Any = {**scope, "headers": headers, RECEIVED: path}
                await self.app(bodiless, _after_an_empty_body(receive), send)
        except Rejected as rejection:
            await rejection.send(scope, send)
        except ConnectionAbortedError:
            return

    @contextmanager
    def _place_for(self, user: int | None) -> Iterator[Path]:
        if user is None:
            raise Rejected(HTTPStatus.FORBIDDEN, "You have been signed out. Sign in from another tab, then try again.")
        if user in self.senders:
            raise Rejected(HTTPStatus.TOO_MANY_REQUESTS, "You are sending another zip. Let that one finish.")
        self.senders.add(user)
        try:
            jobs_folder().mkdir(exist_ok=True)  # What a crash leaves there expires with the jobs.
            with TemporaryDirectory(prefix="receiving-", dir=jobs_folder()) as folder:
                yield Path(folder, "archive")
        finally:
            self.senders.discard(user)


def _after_an_empty_body(receive: ASGIReceiveCallable) -> ASGIReceiveCallable:
    unread: list[Any] = [{"type": "http.request", "body": b"", "more_body": False}]

    async def next_message() -> Any:
        return unread.pop() if unread else await receive()

    return next_message
