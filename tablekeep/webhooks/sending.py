"""One request to a webhook. It follows no redirect, uses no proxy, and lets no error repeat the address."""

import json
import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection

from rules.refusal import Refusal
from tablekeep.webhooks.addresses import Destination, Unresolved, destination_of

SECONDS_TO_CONNECT = 4
SECONDS_TO_ANSWER = 10
MOST_ADDRESSES = 4
LONGEST_PAUSE = 24 * 60 * 60
LONGEST_ANSWER = 16_384
SUPPRESS_EMBEDS = 1 << 2
DISOWNED = (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


@dataclass(frozen=True)
class Outcome:
    problem: str = ""
    may_pass: bool = False
    dead: bool = False
    pause: float = 0  # seconds that the other end asks for


def send(url: str, text: str) -> Outcome:
    message = {"content": text, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    try:
        # Checked afresh each time: the name may have been pointed elsewhere since it was saved.
        return _post(destination_of(url), json.dumps(message).encode())
    except Refusal as refusal:
        return Outcome(refusal.message, may_pass=isinstance(refusal, Unresolved))
    except ssl.SSLCertVerificationError:
        return Outcome("The host’s certificate could not be verified.", may_pass=True)
    except (OSError, HTTPException):
        return Outcome("The host did not answer.", may_pass=True)


def _post(destination: Destination, body: bytes) -> Outcome:
    headers = {"Content-Type": "application/json", "User-Agent": "Tablekeep"}
    kind = HTTPSConnection if destination.secure else HTTPConnection
    with _connect(destination) as line, _deadline(line), closing(kind(destination.host, destination.port)) as exchange:
        # Given a socket, it does not look the name up again.
        exchange.sock = _secured(line, destination.host) if destination.secure else line
        exchange.request("POST", destination.path, body, headers)
        with exchange.getresponse() as response:
            return _outcome(response)


def _connect(destination: Destination) -> socket.socket:
    for address in destination.addresses[:MOST_ADDRESSES]:
        with suppress(OSError):
            line = socket.create_connection((address, destination.port), SECONDS_TO_CONNECT)
            line.settimeout(SECONDS_TO_ANSWER)
            return line
    raise ConnectionError


def _secured(line: socket.socket, host: str) -> ssl.SSLSocket:
    return ssl.create_default_context().wrap_socket(line, server_hostname=host)


@contextmanager
def _deadline(line: socket.socket) -> Iterator[None]:
    """A socket's timeout starts again with each byte, so a host that trickles could hold a worker for hours."""

    def hang_up() -> None:
        with suppress(OSError):
            handle.shutdown(socket.SHUT_RDWR)

    with line.dup() as handle:
        timer = threading.Timer(SECONDS_TO_ANSWER, hang_up)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()


def _outcome(response: HTTPResponse) -> Outcome:
    status, exhausted = response.status, response.headers.get("X-RateLimit-Remaining") == "0"
    pause = _seconds(response.headers.get("X-RateLimit-Reset-After")) if exhausted else 0
    if 200 <= status < 300:
        return Outcome(pause=pause)
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return Outcome("The host asked for a pause (429).", may_pass=True, pause=max(pause, _retry_after(response)))
    if status in DISOWNED:
        return Outcome(f"The host no longer knows this webhook ({status}).", dead=True)
    if 300 <= status < 400:
        return Outcome(f"The address redirects ({status}), and redirects are not followed.", pause=pause)
    if status >= 500 or status == HTTPStatus.REQUEST_TIMEOUT:
        return Outcome(f"The host had a fault ({status}).", may_pass=True, pause=max(pause, _retry_after(response)))
    return Outcome(f"The host refused the message ({status}).", pause=pause)


def _retry_after(response: HTTPResponse) -> float:
    in_body = None
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        in_body = json.loads(response.read(LONGEST_ANSWER))["retry_after"]
    return max(_seconds(in_body), _seconds(response.headers.get("Retry-After")))


def _seconds(stated: object) -> float:
    try:
        seconds = float(str(stated))
    except ValueError:
        return 0
    return min(seconds, LONGEST_PAUSE) if seconds > 0 else 0
