"""How the live table behaves under load, on servers of its own on loopback. See docs/performance.md."""

import argparse
import asyncio
import gc
import os
import resource
import sys
import time

import django
import uvloop

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.db import connection  # noqa: E402
from django.test.utils import setup_databases, teardown_databases  # noqa: E402

from benchmarks.live.bench import FULL, SHORT, Bench, Size  # noqa: E402
from benchmarks.live.seating import SEATS  # noqa: E402
from benchmarks.live.tables import lay_tables  # noqa: E402
from benchmarks.live.trials import crowd, disturbance, processes, restart  # noqa: E402

TRIALS = {
    "crowd": crowd,
    "disturbance": disturbance,
    "restart": restart,
    "processes": processes,
}


def try_out(name: str, bench: Bench) -> int:
    """Prints a trial's findings, and returns how many fall short."""
    print(f"\n{TRIALS[name].TITLE} ({name})", flush=True)
    gc.collect()
    findings = list(TRIALS[name].measure(bench))
    print(*findings or ["  This needs Postgres and Redis."], sep="\n", flush=True)
    return sum(finding.falls_short for finding in findings)


def run(names: list[str], size: Size) -> int:
    started = time.monotonic()
    print(f"{connection.display_name}, with {SEATS * size.tables:,} streams at {size.tables} tables", flush=True)
    tables = lay_tables(size.crowd if "crowd" in names else size.tables)
    gc.disable()  # A pause here would be blamed on the server.
    with asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner:
        short = sum(try_out(name, Bench(size, tables, runner)) for name in names)
    print(f"\nTargets that fall short: {short}. It took {time.monotonic() - started:.0f} seconds.")
    return short


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=TRIALS, default=list(TRIALS), help="the trials to run")
    parser.add_argument("--short", action="store_true", help="a fifth of the tables, and too few rolls to trust a tail")
    asked = parser.parse_args()
    size = SHORT if asked.short else FULL
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, SEATS * size.crowd + 1000), most_files))
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=())
    try:
        sys.exit(1 if run(asked.only, size) else 0)
    finally:
        teardown_databases(databases, verbosity=0)


main()
