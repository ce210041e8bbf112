"""Runs a page on a thread, in one trip from the event loop and one back."""

import sys
from functools import partial
from typing import IO, Any

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable

from tablekeep.serving.buffering import BODY, REPLY
from tablekeep.serving.downloads import WSGIApplication
from tablekeep.serving.workers import Workers


class OnThreads:
    """Goes inside `Buffered`, whose files hold the request's body and take the reply's."""

    def __init__(self, pages: WSGIApplication, threads: int) -> None:
        self.pages, self._threads = pages, Workers(threads, "pages")

    async def __call__(self, scope: Any, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        await send(await self._threads.run(partial(self._run, scope)))

    def _run(self, scope: Any) -> Any:
        start: dict[str, object] = {"type": "http.response.start"}
        reply: IO[bytes] = scope[REPLY]

        def start_response(status: str, headers: list[tuple[str, str]], exc_info: object = None) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.lower().encode("latin-1"), text.strip().encode("latin-1")) for name, text in headers
            ]

        chunks = self.pages(_environ(scope), start_response)
        try:
            for chunk in chunks:
                reply.write(chunk)
        finally:
            getattr(chunks, "close", lambda: None)()
        return start


def _environ(scope: Any) -> dict[str, Any]:
    host, port = scope.get("server") or ("localhost", 80)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope.get("scheme", "http"),
        "wsgi.input": scope[BODY],
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
        "asgi.scope": scope,
    }
    for name, value in scope["headers"]:
        if b"_" in name:  # It could pass for the same name with a hyphen, which a proxy vouches for.
            continue
        key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
        environ[key] = f"{environ[key]}{'; ' if key == 'HTTP_COOKIE' else ','}{text}" if key in environ else text
    return environ
