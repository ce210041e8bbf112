"""The web server's process: its socket, its tuning, and how it stops."""

import gc
import os
import signal
import socket
import sys
import threading
from contextlib import suppress

import uvicorn
from django.db import connections
from django.urls import reverse

from campaigns.stream.hub import hub
from foundation.stacks import roomy

SECONDS_FOR_BUSY_THREADS = 0.5
WANTED_OPEN_FILES = (65_536, 10_240)  # macOS allows only the second.


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub.close()
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(listener: socket.socket) -> None:
    config = uvicorn.Config(
        "tablekeep.asgi:application",
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,  # Addresses hold invitation and reset tokens.
        server_header=False,
        timeout_graceful_shutdown=1,
    )
    config.load()
    reverse("healthz")  # Imports every view now, and not during the first request.
    connections.close_all()
    _raise_open_file_limit()
    # At the default 5 ms, one busy thread delays every other request at each of its many waits.
    sys.setswitchinterval(0.0005)
    _calm_the_collector()
    # uvicorn raises the signal again once it has stopped; both should then end the process in good order.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        roomy(Server(config).run)([listener])


def _calm_the_collector() -> None:
    """Makes full garbage collections rare. Each pauses all requests to walk every stream, and frees little."""
    gc.collect()
    gc.freeze()  # Objects made at start-up are never collected.
    gc.set_threshold(5_000, 10, 100)  # At the usual 700, 10 and 10, there is one in every thousand requests or so.


def exit_soon() -> None:
    """Python would wait for every busy thread. Cutting one short loses nothing: its transaction is rolled back."""
    deadline = threading.Timer(SECONDS_FOR_BUSY_THREADS, os._exit, [0])
    deadline.daemon = True
    deadline.start()


def _raise_open_file_limit() -> None:
    """Every open stream is a file descriptor, and the usual 1,024 would leave none for the database."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in WANTED_OPEN_FILES:
            with suppress(ValueError):
                allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
                return
