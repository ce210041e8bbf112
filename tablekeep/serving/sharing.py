"""Shares the page threads out, so that one busy table cannot stall another. Requests wait on the event loop."""

import asyncio
import re
from collections import Counter, deque
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any

from asgiref.typing import ASGI3Application, ASGIReceiveCallable, ASGISendCallable, HTTPScope
from django.conf import settings
from django.http import parse_cookie

from tablekeep.serving.buffering import Rejected

IN_A_CAMPAIGN = re.compile(r"(?:(?:/as/[a-z0-9]+)?/c|/api/v1/campaigns)/([^/]+)")
THREADS_FOR_A_PARTY = 3
SLOW_SECONDS = 0.005
MOST_WAITING = 300  # from one sender: over HTTP/2, a page asks for all its pictures at once
PAUSE_SECONDS = 5
CROWDED = f"Too many of your requests are waiting. Try again in {PAUSE_SECONDS} seconds."


@dataclass(eq=False)
class Turn:
    party: str
    come: asyncio.Event = field(default_factory=asyncio.Event)
    slowing: asyncio.TimerHandle | None = None


class FairShares:
    """A party is a campaign or, outside campaigns, a sender. Parties take turns, and so do the senders within one.

    Only `at_once` requests run together, since more would just compete for the interpreter. One that proves slow stops
    counting among them, and carries on as one of the `spare`.
    """

    def __init__(self, app: ASGI3Application, at_once: int, spare: int, slow_seconds: float = SLOW_SECONDS) -> None:
        self.app, self.at_once, self.slow_seconds = app, at_once, slow_seconds
        self.free = at_once + spare
        self.held: Counter[str] = Counter()
        self.brisk: set[Turn] = set()
        # By party, then by sender. Whoever is served goes to the back.
        self.waiting: dict[str, dict[str, deque[Turn]]] = {}

    async def __call__(self, scope: Any, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        sender = _sender_of(scope)
        campaign = IN_A_CAMPAIGN.match(scope["path"])
        turn = Turn(f"campaign {campaign[1]}" if campaign else sender)
        queue = self.waiting.setdefault(turn.party, {}).setdefault(sender, deque())
        if len(queue) >= MOST_WAITING:
            pause = (b"retry-after", b"%d" % PAUSE_SECONDS)
            return await Rejected(HTTPStatus.TOO_MANY_REQUESTS, CROWDED, pause).send(scope, send)
        queue.append(turn)
        self._serve()
        try:
            await turn.come.wait()
            await self.app(scope, receive, send)
        finally:
            if turn.come.is_set():
                self._end(turn)
            else:
                self._withdraw(turn, sender)

    def _serve(self) -> None:
        while len(self.brisk) < self.at_once and (party := next(filter(self._may_start, self.waiting), None)):
            senders = self.waiting[party] = self.waiting.pop(party)
            sender = next(iter(senders))
            queue = senders[sender] = senders.pop(sender)
            turn = queue[0]
            self._withdraw(turn, sender)
            self._start(turn)

    def _may_start(self, party: str) -> bool:
        """The more threads a party holds, the more it must leave free, so the last goes to a party with none."""
        return self.held[party] < min(THREADS_FOR_A_PARTY, self.free)

    def _withdraw(self, turn: Turn, sender: str) -> None:
        senders = self.waiting[turn.party]
        senders[sender].remove(turn)
        if not senders[sender]:
            del senders[sender]
        if not senders:
            del self.waiting[turn.party]

    def _start(self, turn: Turn) -> None:
        self.free -= 1
        self.held[turn.party] += 1
        self.brisk.add(turn)
        turn.slowing = asyncio.get_running_loop().call_later(self.slow_seconds, self._step_aside, turn)
        turn.come.set()

    def _step_aside(self, turn: Turn) -> None:
        self.brisk.discard(turn)
        self._serve()

    def _end(self, turn: Turn) -> None:
        if turn.slowing:
            turn.slowing.cancel()
        self.free += 1
        self.held[turn.party] -= 1
        if not self.held[turn.party]:
            del self.held[turn.party]
        self._step_aside(turn)


def _sender_of(scope: HTTPScope) -> str:
    """Unverified, since checking would need a thread. A forged sign-in gets only quick refusals and redirects."""
    headers = dict(scope["headers"])
    cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    sign_in = cookies.get(settings.SESSION_COOKIE_NAME) or headers.get(b"authorization", b"").decode("latin-1")
    client = scope.get("client")
    return f"sign-in {sign_in}" if sign_in else f"address {client[0] if client else ''}"
