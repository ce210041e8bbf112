"""A large walled map: a step with new sight, a door, a stroke of fog, a first view, and the frames of a pan."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import pairwise, product
from random import Random
from statistics import mean, median
from typing import NamedTuple, cast

import uvloop
from playwright.sync_api import Browser

from benchmarks.live.browsers import Poster
from benchmarks.live.measuring import PATIENCE_SECONDS, SETTLING_SECONDS
from benchmarks.round import looking
from benchmarks.round.bench import Bench, Size
from benchmarks.round.browsers import chromium, sit
from benchmarks.round.dungeon import CELLS, PIXELS, ROOMS, Cell, Dungeon
from benchmarks.round.mapping import Mapped
from benchmarks.round.party import Party
from benchmarks.round.rows import Row
from benchmarks.round.sites import MeteredServer, serving
from benchmarks.round.streams import Opener
from benchmarks.round.tables import Order
from benchmarks.round.trials.rolls import PAUSE_SECONDS, Watcher
from benchmarks.weight import DOWNLOADS

TOKENS = 60
EXPLORED_ROWS = 5  # of rooms, before anything is timed
PLAYING_CELL = 48  # pixels on the screen
LEADER = 5  # the seat whose token goes first
PHONE = {"viewport": {"width": 390, "height": 844}, "device_scale_factor": 3, "is_mobile": True, "has_touch": True}


class Cost(NamedTuple):
    drawn: float  # milliseconds until the last page has painted it, with its pictures
    cpu: float  # milliseconds
    kilobytes: float  # for the player who is sent most
    explored: bool


class Walk:
    """The party in single file, on a map with walls or on one without."""

    def __init__(self, mapped: Mapped, dungeon: Dungeon, *, walled: bool) -> None:
        self.mapped, self._dungeon, self._walled = mapped, dungeon, walled
        self.leader, self._followers = mapped.table.party[LEADER - 1], mapped.table.party[: LEADER - 1]
        self._tour, self._place, chance = dungeon.tour(EXPLORED_ROWS), 0, Random(2)
        for foe in mapped.foes:
            mapped.put(foe, (chance.randrange(2, CELLS - 2), chance.randrange(2, CELLS - 2)))
        for row, column in product(range(EXPLORED_ROWS if walled else 0), range(ROOMS)):
            mapped.put(self.leader, dungeon.middle_of(column, row))
        for uid in mapped.table.party:
            mapped.put(uid, self._tour[0])

    def door_ahead(self) -> Callable[[], None] | None:
        door = self._walled and self._dungeon.door_between(*self._tour[self._place : self._place + 2])
        return partial(self.mapped.open, door, LEADER) if door else None

    def next_cell(self) -> Cell:
        """One of the others catches up first."""
        behind = self._place % len(self._followers)
        self.mapped.put(self._followers[behind], self._tour[max(self._place - 1 - behind, 0)])
        self._place += 1
        return self._tour[self._place]


class Maps:
    def orders(self, size: Size) -> list[Order]:
        return [Order(combatants=TOKENS, tokens=TOKENS)] * 2

    def measure(self, bench: Bench) -> Iterator[Row]:
        dungeon, (first, second) = Dungeon(), bench.tables
        with serving(bench.sites) as (server, *released), ExitStack() as stack:

            def mapped(*arguments: object) -> Mapped:
                return stack.enter_context(closing(Mapped(*arguments)))

            walled = Walk(mapped(server, first, "map.uvtt", dungeon.as_universal_vtt()), dungeon, walled=True)
            plain = Walk(mapped(server, second, "map.jpg", dungeon.picture), dungeon, walled=False)
            with chromium() as browser:
                opener = Opener(browser, server, first)
            yield from uvloop.run(_on_streams(opener, walled, plain, bench.size.samples))
            with chromium() as browser:
                costs = _in_browsers(browser, server, walled, 4 * bench.size.turns)
                moves = _in_browsers(browser, server, plain, 2 * bench.size.turns)["step"]
                old = [
                    Walk(mapped(each, first, "map.jpg", dungeon.picture), dungeon, walled=False) for each in released
                ]
                covers = old and _covers(browser, released[0], old[0], bench.size.turns)
                yield from _rows(costs, moves, covers)
                yield from _frames(browser, server, walled)
                yield from _first_view(browser, server, walled)


async def _on_streams(opener: Opener, walled: Walk, plain: Walk, samples: int) -> list[Row]:
    """Until the sixth stream has the token's new drawing, which comes with the new sight."""
    poster, times = Poster(opener.port), {walled: list[float](), plain: list[float]()}
    rooms = {walk: await opener.open_room(walk.mapped.table, Watcher) for walk in times}
    await asyncio.sleep(SETTLING_SECONDS)
    for _, (walk, room) in product(range(samples), rooms.items()):
        if open_door := walk.door_ahead():
            open_door()
        cell, mapped, streams = walk.next_cell(), walk.mapped, cast(list[Watcher], room.streams)
        await asyncio.sleep(5 * PAUSE_SECONDS)
        arrivals = [each.expect(f"scene-token-{walk.leader}") for each in streams]
        address = f"{mapped.address}tokens/{walk.leader}/"
        sent, _ = await poster.post(address, mapped.table.sign_ins[LEADER], **mapped.pixel(cell))
        arrived = max(await asyncio.wait_for(asyncio.gather(*arrivals), PATIENCE_SECONDS))
        if walk is plain or b"scene-unknown" in streams[-1].found_in:
            times[walk].append(1000 * (arrived - sent))
    for room in rooms.values():
        room.close()
    step, move = median(times[walled]), median(times[plain])
    return [
        Row("A move without walls, to the sixth stream", "ms", move),
        Row("A step with new sight, likewise", "ms", step),
        Row("The step to the move", "", step / move, at_most=5),
    ]


class Watched(Party):
    """Six pages, each zoomed in on the party as for play."""

    def __init__(self, browser: Browser, server: MeteredServer, walk: Walk) -> None:
        super().__init__(browser, server, walk.mapped.table)
        self._downloads = [looking.Downloads(page) for page in self.pages[1:]]
        self._walk = walk

    def __enter__(self) -> "Watched":
        for page in self.pages:
            page.reload()  # Only then is the stream counted too.
            self.note_drawing(page)
        return self

    def __exit__(self, *_: object) -> None:
        for page in self.pages:
            page.goto("about:blank")

    def follow(self) -> None:
        for page in self.pages:
            looking.zoom_in_on(page, self._walk.leader, PLAYING_CELL)

    def cost_of(self, act: Callable[[], object]) -> Cost:
        known = partial(self.pages[1].evaluate, "document.querySelector('.map-unknown')?.getAttribute('d')")
        self.wait_for_quiet()
        counts, before, was = [each.count for each in self._downloads], self.gauges.work(), known()
        start = 1000 * time.time()
        act()
        self.wait_for_quiet()
        cpu = 1000 * (self.gauges.work() - before).cpu
        sent = max(each.count - count for each, count in zip(self._downloads, counts, strict=True))
        return Cost(max(each.evaluate("drawnAt") for each in self.pages) - start, cpu, sent / 1000, known() != was)


def _in_browsers(browser: Browser, server: MeteredServer, walk: Walk, steps: int) -> dict[str, list[Cost]]:
    costs, mapped = defaultdict[str, list[Cost]](list), walk.mapped
    with Watched(browser, server, walk) as table:
        for step in range(steps):
            if step % 4 == 0:
                table.follow()
            if open_door := walk.door_ahead():
                costs["door"].append(table.cost_of(open_door))
            cell = walk.next_cell()
            costs["step"].append(table.cost_of(partial(mapped.put, walk.leader, cell, LEADER)))
            if open_door:
                x, y = (round((each + 0.5) * PIXELS) for each in cell)
                stroke = " ".join(f"{x - 400 + 20 * nth},{y - 150 + nth % 7 * 12}" for nth in range(40))
                fog = partial(mapped.post, f"{mapped.address}cover/", points=stroke, radius=48)
                costs["fog"].append(table.cost_of(fog))
                mapped.post(f"{mapped.address}undo/")
    return costs


def _covers(browser: Browser, server: MeteredServer, walk: Walk, count: int) -> list[Cost]:
    """The release's change of cover: a room is uncovered, on a map that is half explored."""
    mapped, side = walk.mapped, round(walk.mapped.cell * CELLS)

    def cover(left: int, top: int, right: int, bottom: int, tool: str) -> None:
        mapped.post(
            f"{mapped.address}cover/", **{"from-x": left, "from-y": top, "to-x": right, "to-y": bottom}, tool=tool
        )

    cover(0, side // 2, side, side, "cover")
    with Watched(browser, server, walk) as table:
        edges = pairwise(range(0, side, side // (count + 1)))
        rooms = [(left, side // 2, right, side // 2 + right - left) for left, right in edges][:count]
        return [table.cost_of(partial(cover, *room, "uncover")) for room in rooms]


def _rows(costs: dict[str, list[Cost]], moves: list[Cost], covers: list[Cost]) -> Iterator[Row]:
    step, move = (median(each.drawn for each in it) for it in ([it for it in costs["step"] if it.explored], moves))
    yield Row("A move without walls, painted in the sixth browser", "ms", move)
    yield Row("A step with new sight, likewise, with its tiles", "ms", step)
    yield Row("The step to the move", "", step / move, at_most=5)
    for kind, label in (("door", "A door opens"), ("fog", "A stroke of fog")):
        for figure, words, unit in (("cpu", "server CPU", "ms"), ("kilobytes", "sent to a player", "KB")):
            now, released = (mean(getattr(each, figure) for each in it) if it else None for it in (costs[kind], covers))
            yield Row(f"{label}: {words}", unit, now, released, times_better=10)


def _frames(browser: Browser, server: MeteredServer, walk: Walk) -> Iterator[Row]:
    for seat, who in ((0, "GM"), (LEADER, "player")):
        page, _ = sit(browser, server, walk.mapped.table, seat)
        page.locator("#scene .map[style]").wait_for()
        frames = defaultdict[bool, list[float]](list)
        for zoomed_in, panning in product((False, True), repeat=2):
            if zoomed_in:
                looking.zoom_in_on(page, walk.leader, PLAYING_CELL)
            frames[panning].append(looking.slowest_frame(page, looking.centre_of(page, walk.leader), panning=panning))
        page.goto("about:blank")
        yield Row(f"Slowest frame of a pan, {who}", "ms", max(frames[True]), at_most=50)
        yield Row(f"Slowest frame of a drag, {who}", "ms", max(frames[False]), at_most=50)


def _first_view(browser: Browser, server: MeteredServer, walk: Walk) -> Iterator[Row]:
    """With an empty cache, and the whole map explored."""
    mapped, side = walk.mapped, CELLS * PIXELS
    mapped.post(f"{mapped.address}cover/", points=f"0,0 {side},{side}", tool="chart")
    context = browser.new_context(base_url=server.url, **PHONE)
    context.add_cookies([{"name": "sessionid", "value": mapped.table.sign_ins[LEADER], "url": server.url}])
    page = context.new_page()
    page.goto(mapped.table.address)
    page.get_by_role("radio", name="Stage").check()
    page.wait_for_timeout(2000)
    yield Row("A first view on a phone", "KB", sum(size for _, size in page.evaluate(DOWNLOADS)) / 1000, at_most=1000)
    looking.zoom_in_on(page, walk.leader, PLAYING_CELL)
    page.wait_for_timeout(1000)
    finest = page.locator(".map-picture image").last.get_attribute("href").split("/")[-2]
    yield Row("Times that its picture is halved, once zoomed in", "", int(finest), at_most=0)
