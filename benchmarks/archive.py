"""Whether exporting and importing 200,000 events costs more than its share beside 20,000. See docs/performance.md.

Each size has a database of its own, and each step a process of its own, whose peak memory is then that step's.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.conf import settings  # noqa: E402
from django.db import connection  # noqa: E402
from django.test.utils import setup_databases, teardown_databases  # noqa: E402

from benchmarks import sagas  # noqa: E402
from campaigns.models import Member  # noqa: E402
from tablekeep.archive.exporting import export  # noqa: E402
from tablekeep.archive.importing import import_campaign  # noqa: E402
from tablekeep.archive.reading import opened  # noqa: E402

MOST_TIME, MOST_MEMORY = 12, 1.5
EVENTS_FOR_A_PAGE = 40


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def build(events: int) -> None:
    settings.ALLOWED_HOSTS = ["testserver"]
    sagas.build(events // EVENTS_FOR_A_PAGE, events)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")  # as its autovacuum would have, long before


def export_to(path: Path) -> None:
    export(Member.objects.get(role="gm"), path)


def import_from(path: Path) -> None:
    gm = Member.objects.select_related("campaign", "user").get(role="gm")
    with opened(path) as archive:
        assert import_campaign(archive, gm.user).head == gm.campaign.head


def _measured(database: str, step: Callable[[Any], None], argument: Any) -> Cost:
    connection.settings_dict["NAME"] = database
    began = time.perf_counter()
    step(argument)
    return Cost(time.perf_counter() - began, _peak_megabytes())


def _peak_megabytes() -> float:
    """From Linux's own record, since `getrusage` would count the parent's memory too."""
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def cost_of(step: Callable[[Any], None], argument: Any) -> Cost:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_measured, connection.settings_dict["NAME"], step, argument).result()


def costs_at(events: int) -> dict[str, Cost]:
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=set())
    try:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "campaign.zip")
            cost_of(build, events)
            costs = {"Export": cost_of(export_to, path), "Import": cost_of(import_from, path)}
            print(f"{events:,} events make an archive of {path.stat().st_size / 2**20:.1f} MB", flush=True)
            return costs
    finally:
        teardown_databases(databases, verbosity=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=200_000)
    events = parser.parse_args().events
    # The machine's speed drifts, and a short run feels that most.
    before, many, after = costs_at(events // 10), costs_at(events), costs_at(events // 10)
    few = {step: Cost(*map(fmean, zip(before[step], after[step], strict=True))) for step in many}
    print(
        f"\n{connection.display_name:12} {'Small':>9} {'Large':>9} {'Ratio':>6} {'Small':>9} {'Large':>9} {'Ratio':>6}"
    )
    within_target = True
    for step, small in few.items():
        large = many[step]
        slower, larger = large.seconds / small.seconds, large.megabytes / small.megabytes
        print(
            f"{step:12} {small.seconds:7.1f} s {large.seconds:7.1f} s {slower:6.2f}"
            f" {small.megabytes:6.0f} MB {large.megabytes:6.0f} MB {larger:6.2f}"
        )
        within_target &= slower <= MOST_TIME and larger <= MOST_MEMORY
    raise SystemExit(0 if within_target else f"A ratio is over {MOST_TIME} for time or {MOST_MEMORY} for memory.")


if __name__ == "__main__":
    main()
