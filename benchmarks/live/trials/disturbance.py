import asyncio
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress

from django.conf import settings

from benchmarks.live.bench import RATE, Bench, server_environment
from benchmarks.live.findings import Finding, Times, faults_in
from benchmarks.live.measuring import Players, steadily
from benchmarks.live.neighbours import Neighbours, lengthen_log, result_of, state_of
from foundation.jobs.models import Job, State
from tests.support.servers import Process, wait_until

TITLE = "Rolls beside large odds, an import, an export and eight slow transfers"
BUSY_TABLES = 8
ROLLS_A_TURN = 20


def measure(bench: Bench) -> Iterator[Finding]:
    busy_tables, other_tables = bench.tables[:BUSY_TABLES], bench.tables[BUSY_TABLES:]
    with bench.server() as server, _worker():
        bench.warm_up(server)
        lengthen_log(busy_tables[0], bench.size.events)
        neighbours = Neighbours(server, busy_tables)
        archive = result_of(neighbours.start_export())
        with bench.rooms(server, other_tables) as rooms:
            players = Players(server.port, rooms)
            bench.run(steadily(players.roll, RATE, bench.size.rolls // 8))
            quiet = Times.of(bench.run(players.delays()))
            players = Players(server.port, rooms)
            with _asking_and_transferring(bench, neighbours):
                jobs = _play_beside_jobs(bench, players, neighbours, archive)
            busy = Times.of(bench.run(players.delays()))
    Job.objects.all().delete()  # Or the next trial's server would take up the unfinished ones.
    yield from quiet.findings("A roll on the quiet site")
    yield from busy.findings("A roll on the busy site")
    yield Finding("Large odds answered meanwhile", neighbours.odds_answered)
    yield Finding(f"Imports and exports of {bench.size.events:,} events finished meanwhile", jobs)
    yield Finding("The ratio of the medians", busy.median / quiet.median, at_most=5)
    yield faults_in(rooms)


def _worker() -> AbstractContextManager[object]:
    """Without Redis, the server has its own."""
    command = ("-m", "celery", "--app", "tablekeep", "worker", "--pool", "threads")
    return Process(server_environment(), *command) if settings.REDIS_URL else nullcontext()


@contextmanager
def _asking_and_transferring(bench: Bench, neighbours: Neighbours) -> Iterator[None]:
    work = bench.runner.get_loop().create_task(neighbours.ask_and_transfer())
    try:
        yield
    finally:
        work.cancel()
        with suppress(asyncio.CancelledError):
            bench.runner.get_loop().run_until_complete(work)  # This raises whatever went wrong in it.


def _play_beside_jobs(bench: Bench, players: Players, neighbours: Neighbours, archive: bytes) -> int:
    """Keeps an import and an export running, and returns how many of them finished."""
    starters = [lambda: neighbours.start_import(archive), neighbours.start_export]
    jobs: list[Job] = [start() for start in starters]
    finished = 0
    wait_until(lambda: all(state_of(job) != State.WAITING for job in jobs))
    for _ in range(bench.size.rolls // 3 // ROLLS_A_TURN):
        bench.run(steadily(players.roll, RATE, ROLLS_A_TURN))
        for place, start in enumerate(starters):
            if state_of(jobs[place]) == State.DONE:
                jobs[place], finished = start(), finished + 1
    return finished
