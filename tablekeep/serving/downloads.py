"""Sends large files from the event loop, so that no page thread is tied up copying one."""

import asyncio
import os
from collections.abc import Callable, Iterable
from io import BufferedReader
from typing import IO, Any
from wsgiref.util import FileWrapper

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable

HANDED_OVER = "tablekeep.files"  # a list in the request's scope
LARGE_BYTES = 1024 * 1024
CHUNK_BYTES = 256 * 1024

WSGIApplication = Callable[[Any, Any], Iterable[bytes]]


def handing_over_files(pages: WSGIApplication) -> WSGIApplication:
    def application(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        def wrap(file: Any, block_size: int = CHUNK_BYTES) -> Iterable[bytes]:
            if not isinstance(file, BufferedReader) or os.fstat(file.fileno()).st_size < LARGE_BYTES:
                return FileWrapper(file, CHUNK_BYTES)
            kept = os.fdopen(os.dup(file.fileno()), "rb")
            kept.seek(file.tell())
            environ["asgi.scope"][HANDED_OVER].append(kept)
            file.close()  # Django hooks this to end the request.
            return []

        environ["wsgi.file_wrapper"] = wrap
        return pages(environ, start_response)

    return application


async def send_file(file: IO[bytes], receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    gone = asyncio.ensure_future(receive())  # The request has been read, so this waits for the browser to leave.
    try:
        while not gone.done() and (chunk := await asyncio.to_thread(file.read, CHUNK_BYTES)):
            await send({"type": "http.response.body", "body": chunk, "more_body": True})
        await send({"type": "http.response.body", "body": b"", "more_body": False})
    finally:
        gone.cancel()
        file.close()
