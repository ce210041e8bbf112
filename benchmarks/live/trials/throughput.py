import time
from collections.abc import Iterator

from benchmarks.live.bench import Bench
from benchmarks.live.findings import Finding, faults_in
from benchmarks.live.measuring import Players, Request, delivery, flat_out

TITLE = "Most rolls a second"
CLIENTS = 8
SECONDS_A_TURN = 1


def measure(bench: Bench) -> Iterator[Finding]:
    with bench.server() as server:
        bench.warm_up(server)
        with bench.rooms(server, bench.tables) as rooms:
            players = Players(server.port, rooms)
            turns = [
                (_turn(bench, players, players.roll), _turn(bench, players, players.bare))
                for _ in range(2 + 2 * bench.size.turns)
            ]
    rolls, bare = (sum(rates) / len(rates) for rates in zip(*turns, strict=True))
    yield Finding("Bare requests a second", round(bare))
    yield Finding("Rolls a second, each delivered to six streams", round(rolls))
    yield Finding("The rolls' rate to the bare view's", rolls / bare, at_least=0.4)
    yield faults_in(rooms)


def _turn(bench: Bench, players: Players, request: Request) -> float:
    """Requests a second. The clock runs until the last roll has reached the last stream."""
    start = time.perf_counter()
    made = bench.run(flat_out(request, CLIENTS, SECONDS_A_TURN))
    answered = time.perf_counter()
    bench.run(delivery(players.rooms))
    return made / (max(answered, *(room.last_heard for room in players.rooms)) - start)
