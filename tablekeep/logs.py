"""What the log says, and what it must not."""

import logging
import re
import time
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import unquote

from django.conf import settings
from django.core.exceptions import DisallowedHost, MiddlewareNotUsed
from django.http import HttpRequest, HttpResponseBase

logger = logging.getLogger(__name__)

HIDDEN = "[hidden]"
SHORTEST_SECRET = 8  # Hiding a password such as "a" would garble every line, and spell it out.
WEB_ADDRESS = re.compile(r"(https?://[^\s/?]+)[/?][^\s'\"]+")
CREDENTIALS = re.compile(r"(?<=://)[^\s/]*@")
QUOTED_ROW = re.compile(r"^(DETAIL|CONTEXT|LINE \d+): .*", re.MULTILINE)  # Postgres quotes the values that it refuses.


def route_of(request: object) -> str:
    match = getattr(request, "resolver_match", None)
    return f"/{match.route}" if match else "an unknown address"


class RoutesForPaths(logging.Filter):
    """A path can hold an invitation or a reset token, so the log names the route that it matched."""

    def filter(self, record: logging.LogRecord) -> bool:
        if hasattr(record, "request") and isinstance(record.args, tuple):
            route = route_of(record.request)
            record.args = tuple(route if str(part).startswith("/") else part for part in record.args)
        return True


class UnknownHosts(logging.Filter):
    """Django gives a traceback, and names a setting that an administrator here cannot reach."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info and isinstance(record.exc_info[1], DisallowedHost):
            record.msg = "Refused a request for the host %.100r. If that is this site's name, set TABLEKEEP_URL."
            record.args = (vars(record)["request"].META.get("HTTP_HOST"),)
            record.exc_info, record.levelno, record.levelname = None, logging.WARNING, "WARNING"
        return True


class Discreet(logging.Formatter):
    """Works on the finished text, since a library's message or a traceback may quote anything."""

    converter = staticmethod(time.gmtime)

    def __init__(self, secrets: Iterable[str | None]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%SZ")
        spellings = {spelling for secret in secrets if secret for spelling in (secret, unquote(secret))}
        self.secrets = sorted((each for each in spellings if len(each) >= SHORTEST_SECRET), key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        text = CREDENTIALS.sub(f"{HIDDEN}@", super().format(record))
        text = QUOTED_ROW.sub(rf"\1: {HIDDEN}", WEB_ADDRESS.sub(rf"\1/{HIDDEN}", text))
        for secret in self.secrets:
            text = text.replace(secret, HIDDEN)
        return text


def log_requests(get_response: Callable[[HttpRequest], HttpResponseBase]) -> Callable[[HttpRequest], HttpResponseBase]:
    if not settings.LOG_REQUESTS:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponseBase:
        started = time.perf_counter()
        response = get_response(request)
        taken = (time.perf_counter() - started) * 1000
        facts = (request.META.get("REMOTE_ADDR"), request.method, route_of(request), response.status_code, taken)
        logger.info("%s %s %s %d %.0f ms", *facts)
        return response

    return middleware


def log_failed_sign_in(request: HttpRequest | None = None, **_: Any) -> None:
    """The username is left out: people type their password there by mistake."""
    if request:
        logger.warning("Failed sign-in from %s", request.META.get("REMOTE_ADDR"))
