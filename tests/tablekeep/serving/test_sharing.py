"""Requests here run until the test ends them, so nothing depends on how fast the machine is."""

import asyncio
from functools import wraps

import pytest

from tablekeep.serving import sharing
from tablekeep.serving.sharing import FairShares

NEVER = 3600


class Site:
    def __init__(self, at_once=4, spare=4, slow_seconds=0):
        self.gate = FairShares(self.page, at_once, spare, slow_seconds)
        self.running, self.started, self.sent, self.tasks = [], [], [], []

    async def page(self, scope, receive, send):
        ended = asyncio.get_running_loop().create_future()
        self.running.append(ended)
        self.started.append(scope["name"])
        await ended

    async def send(self, message):
        self.sent.append(message)

    async def ask(self, name, path, times=1, headers=None):
        headers = [(b"cookie", f"theme=dark; sessionid={name}".encode())] if headers is None else headers
        scope = {"name": name, "path": path, "headers": headers, "client": (name, 1)}
        self.tasks += [asyncio.create_task(self.gate(scope, None, self.send)) for _ in range(times)]
        await self.settle()

    async def finish(self, count=1):
        for _ in range(count):
            self.running.pop(0).set_result(None)
            await self.settle()

    async def settle(self):
        for _ in range(10):
            await asyncio.sleep(0)


def on_a_loop(test):
    return wraps(test)(lambda **arguments: asyncio.run(test(**arguments)))


@on_a_loop
async def test_a_campaign_has_one_share_whoever_asks_and_by_whichever_address():
    site = Site()
    await site.ask("ann", "/c/busy/table")
    await site.ask("gm", "/as/abc123/c/busy/wiki/")
    await site.ask("bot", "/api/v1/campaigns/busy/rolls")
    await site.ask("bob", "/c/busy/", times=20)
    await site.ask("quiet", "/c/quiet/roll")
    assert site.started == ["ann", "gm", "bot", "quiet"]


@on_a_loop
async def test_three_stuck_tables_leave_a_thread_for_a_fourth():
    site = Site()
    for name in "abcd":
        await site.ask(name, f"/c/{name}/", times=20)
    assert "".join(site.started) == "aaabbbcd"


@pytest.mark.parametrize("headers", [None, [], [(b"authorization", b"Bearer a")], [(b"cookie", b'\xff=";;=')]])
@on_a_loop
async def test_outside_campaigns_each_sender_has_a_share(headers):
    site = Site()
    await site.ask("a", "/rules/", times=20, headers=headers)
    await site.ask("b", "/rules/", headers=[])
    assert "".join(site.started) == "aaab"


@on_a_loop
async def test_quick_requests_leave_the_spare_threads_alone():
    site = Site(slow_seconds=NEVER)
    for name in "abcdef":
        await site.ask(name, f"/c/{name}/")
    assert "".join(site.started) == "abcd"


@pytest.mark.parametrize("path", ["/c/{}/", "/c/shared/"])
@on_a_loop
async def test_tables_take_turns_and_so_do_the_people_at_one(path):
    site = Site(at_once=1, slow_seconds=NEVER)
    await site.ask("a", path.format("a"), times=5)
    await site.ask("b", path.format("b"), times=2)
    await site.finish(6)
    assert "".join(site.started) == "aababaa"


@on_a_loop
async def test_a_sender_with_too_much_waiting_is_told_when_to_return_and_their_table_is_not(monkeypatch):
    monkeypatch.setattr(sharing, "MOST_WAITING", 2)
    site = Site()
    await site.ask("a", "/c/busy/", times=6)
    await site.ask("b", "/c/busy/")
    await site.finish(3)
    start, body = site.sent
    assert (start["status"], dict(start["headers"])[b"retry-after"]) == (429, b"5")
    assert b"Try again in 5 seconds" in body["body"]
    assert "".join(site.started) == "aaaaba"


@on_a_loop
async def test_requests_that_fail_or_are_abandoned_leave_nothing_behind():
    site = Site()
    await site.ask("a", "/c/busy/", times=6)
    site.running[0].set_exception(RuntimeError())
    for task in site.tasks[1:]:
        task.cancel()
    await asyncio.gather(*site.tasks, return_exceptions=True)
    assert (site.gate.free, site.gate.held, site.gate.waiting, site.gate.brisk) == (8, {}, {}, set())
