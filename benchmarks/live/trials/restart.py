import asyncio
import time
from collections.abc import Iterator, Sequence
from statistics import median

from django.db import transaction

from benchmarks.live.bench import Bench
from benchmarks.live.findings import Finding
from benchmarks.live.measuring import PATIENCE_SECONDS, Room, open_room, until
from benchmarks.live.seating import Table
from benchmarks.live.tables import log_of
from campaigns.models import Member
from play.moves.actions import make_move
from play.moves.setups import Intent

TITLE = "Every browser catches up after a restart"
MISSED = 3  # rolls at each table


def measure(bench: Bench) -> Iterator[Finding]:
    opening, catching_up, behind = [], [], 0
    _roll_unheard(bench.tables, 1)  # Every page then has a cursor, as at a real table.
    for _ in range(bench.size.turns):
        cursors = [log_of(table)[-1].decode() for table in bench.tables]
        with bench.server() as server:
            seconds, rooms = bench.run(_all_at_once(server.port, bench.tables, cursors, 0))
            opening.append(seconds)
            server.stop()
            bench.close(rooms)
            _roll_unheard(bench.tables, MISSED)
            server.start()
            seconds, rooms = bench.run(_all_at_once(server.port, bench.tables, cursors, MISSED))
            catching_up.append(seconds)
            bench.close(rooms)
        behind += sum(room.differing_from(log_of(room.table)[-MISSED:]) for room in rooms)
    yield Finding("Opening every stream at once, on a fresh server", median(opening), "s")
    yield Finding(f"The same after a restart, until each has its {MISSED} rolls", median(catching_up), "s")
    yield Finding("The ratio of those", median(catching_up) / median(opening), at_most=2)
    yield Finding("Streams that did not get exactly what they had missed", behind, at_most=0)


def _roll_unheard(tables: Sequence[Table], count: int) -> None:
    """Logs rolls while no server runs, as another web process would."""
    with transaction.atomic():
        for table in tables:
            member, (move, _, subject) = Member.objects.get(pk=table.roller), table.check.partition(":")
            for _ in range(count):
                make_move(member, table.character, Intent(move=move, subject=subject))


async def _all_at_once(port: int, tables: list[Table], cursors: list[str], missed: int) -> tuple[float, list[Room]]:
    start = time.perf_counter()
    rooms = await asyncio.gather(*(open_room(port, *each) for each in zip(tables, cursors, strict=True)))
    opened = time.perf_counter()
    await until(lambda: all(room.has_heard(missed) for room in rooms), PATIENCE_SECONDS)
    return max(opened, *(room.last_heard for room in rooms)) - start, rooms
