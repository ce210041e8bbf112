"""A mail server on loopback."""

import email
import email.policy

from aiosmtpd.controller import Controller

from tests.support.servers import free_port


class Mailbox:
    def __init__(self):
        self.received = []
        self.refusals = []  # Each answers one message, which is then not received.
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self._server = Controller(self, hostname="127.0.0.1", port=self.port)

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *exception):
        self._server.stop()

    def to(self, address):
        return [message for message in self.received if message["To"] == address]

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.refusals:
            return self.refusals.pop()
        self.received.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"
