"""Turns of a fight, with a GM's page and five players' pages in Chromium."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from benchmarks.round.bench import Bench, Size, in_turns
from benchmarks.round.browsers import chromium
from benchmarks.round.party import Cost, Party
from benchmarks.round.playing import Fight
from benchmarks.round.rows import Row, compared
from benchmarks.round.sites import MeteredServer, serving
from benchmarks.round.tables import USUAL_COMBATANTS, Order

RESTING_SECONDS = 3
LONGEST_PAUSE_MS = 50


class Usual:
    def orders(self, size: Size) -> list[Order]:
        return [_order(size)]

    def measure(self, bench: Bench) -> Iterator[Row]:
        with serving(bench.sites) as servers, chromium() as browser:
            fights = [Fight(Party(browser, server, bench.tables[0]), USUAL_COMBATANTS) for server in servers]
            _play(fights, bench.size.turns)
            resting = _cpu_at_rest(servers)
        yield from _costs("End a turn", [each.end_of_turn for each in fights], resting, requests=1, cpu=10)
        yield from _costs("An attack", [each.attack for each in fights], resting, requests=3, cpu=10)
        yield compared("End a round's last turn: server CPU", "ms", [each.round_end.cpu for each in fights])
        yield from _pauses("In that fight", fights)


@dataclass(frozen=True)
class Larger:
    """The working tree plays a usual fight in the same turns, since its target is a ratio to that."""

    name: str
    combatants: int
    tokens: int

    def orders(self, size: Size) -> list[Order]:
        return [_order(size), _order(size, self.combatants, self.tokens)]

    def measure(self, bench: Bench) -> Iterator[Row]:
        with serving(bench.sites) as servers, chromium() as browser:
            usual = Fight(Party(browser, servers[0], bench.tables[0]), USUAL_COMBATANTS)
            fights = [Fight(Party(browser, server, bench.tables[1]), self.combatants) for server in servers]
            _play([usual, *fights], bench.size.turns)
            resting = _cpu_at_rest(servers)
        for action, costs, usually, requests in (
            ("end a turn", [each.end_of_turn for each in fights], usual.end_of_turn, 1),
            ("an attack", [each.attack for each in fights], usual.attack, 3),
        ):
            yield from _costs(f"{self.name}, {action}", costs, resting, requests=requests)
            yield Row(f"{self.name}, {action}: CPU to the usual size's", "", costs[0].cpu / usually.cpu, at_most=3)
        yield compared(f"{self.name}, a round's last turn: server CPU", "ms", [each.round_end.cpu for each in fights])
        yield from _pauses(self.name, fights, at_most=LONGEST_PAUSE_MS)


def _order(size: Size, combatants: int = USUAL_COMBATANTS, tokens: int = USUAL_COMBATANTS) -> Order:
    """After one to warm up, the turns that are played end with a round's last."""
    return Order(combatants, tokens, turns_left=size.turns + 1)


def _play(fights: Sequence[Fight], turns: int) -> None:
    for fight in fights:
        fight.warm_up()
    for fight in in_turns(fights, turns):
        fight.play_turn()


def _cpu_at_rest(servers: Sequence[MeteredServer]) -> list[float]:
    """Milliseconds in each second. It is counted in an action's too, for as long as the browsers take."""
    before = [server.gauges.work() for server in servers]
    time.sleep(RESTING_SECONDS)
    used = [server.gauges.work() - earlier for server, earlier in zip(servers, before, strict=True)]
    return [1000 * each.cpu / RESTING_SECONDS for each in used]


def _costs(
    action: str, costs: Sequence[Cost], resting: Sequence[float], *, requests: int, cpu: int | None = None
) -> Iterator[Row]:
    yield compared(f"{action}: requests", "", [each.requests for each in costs], at_most=requests)
    yield compared(f"{action}: queries", "", [each.queries for each in costs])
    yield compared(f"{action}: server CPU", "ms", [each.cpu for each in costs], times_better=cpu)
    idle = [cost.seconds * rate for cost, rate in zip(costs, resting, strict=True)]
    yield compared(f"{action}: of that, as much as at rest", "ms", idle)
    yield compared(f"{action}: until the last has drawn it", "ms", [each.drawn for each in costs])


def _pauses(name: str, fights: Sequence[Fight], at_most: int | None = None) -> Iterator[Row]:
    collections = [1000 * max(each.collection for each in fight.pauses) for fight in fights]
    stalls = [1000 * max(each.stall for each in fight.pauses) for fight in fights]
    yield compared(f"{name}: longest garbage collection", "ms", collections, at_most=at_most)
    yield compared(f"{name}: longest stall of the event loop", "ms", stalls, at_most=at_most)
