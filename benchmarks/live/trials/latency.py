from collections.abc import Iterator

from benchmarks.live.bench import RATE, Bench
from benchmarks.live.findings import Finding, Times, faults_in
from benchmarks.live.measuring import Players, steadily

TITLE = "A roll reaches the sixth browser"
ROLLS_A_TURN = 40
BARE_A_TURN = 12


def measure(bench: Bench) -> Iterator[Finding]:
    with bench.server() as server:
        bench.warm_up(server)
        with bench.rooms(server, bench.tables) as rooms:
            players = Players(server.port, rooms)
            # They take turns, so that both meet the same changes in the machine's speed.
            for _ in range(bench.size.rolls // ROLLS_A_TURN):
                bench.run(steadily(players.roll, RATE, ROLLS_A_TURN))
                bench.run(steadily(players.bare, RATE, BARE_A_TURN))
            rolls, bare = Times.of(bench.run(players.delays())), Times.of(players.bare_times)
    yield from bare.findings("The bare view")
    yield from rolls.findings("A roll")
    yield Finding("A roll's median to the bare view's", rolls.median / bare.median, at_most=2)
    yield Finding("A roll's 99th percentile to its median", rolls.p99 / rolls.median, at_most=4)
    yield faults_in(rooms)
