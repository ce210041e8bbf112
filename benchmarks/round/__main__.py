"""The working tree beside the released commit, in turns, on servers of their own. See docs/performance.md."""

import argparse
import gc
import resource
import signal
import sys
import time
from dataclasses import replace

from benchmarks.live.seating import SEATS
from benchmarks.round.bench import FULL, QUICK, Bench, Size, Trial
from benchmarks.round.rows import Row, tabulate
from benchmarks.round.sites import RELEASED, SERVICES, sites_with
from benchmarks.round.trials import fights, maps, memory, pages, rolls

TRIALS: dict[str, Trial] = {
    "fight": fights.Usual(),
    "large": fights.Larger("60 combatants", combatants=60, tokens=60),
    "tokens": fights.Larger("With 200 tokens too", combatants=60, tokens=200),
    "rolls": rolls.Rolls(),
    "map": maps.Maps(),
    "pages": pages.Pages(),
    "memory": memory.Memory(),
}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=TRIALS, default=list(TRIALS), help="the trials to run")
    parser.add_argument("--quick", action="store_true", help="few turns, rolls and streams: for use while developing")
    parser.add_argument("--no-released", action="store_true", help="only the working tree, and so no ratios to it")
    parser.add_argument("--turns", type=int, help=f"of each fight (default: {FULL.turns}, a round of the usual one)")
    asked = parser.parse_args()
    if asked.turns is not None and asked.turns < 2:
        parser.error("--turns must be at least 2")
    return asked


def run(names: list[str], size: Size, *, with_released: bool) -> list[Row]:
    rows: list[Row] = []
    print("Laying the tables…", file=sys.stderr, flush=True)
    with sites_with({name: TRIALS[name].orders(size) for name in names}) as (released, now, tables):
        for name in names:
            print(f"Trying {name}…", file=sys.stderr, flush=True)
            gc.collect()
            gc.freeze()  # A long pause here would be blamed on a server.
            rows += TRIALS[name].measure(Bench(size, tables[name], now, released if with_released else None))
    return rows


def main() -> None:
    asked, started = arguments(), time.monotonic()
    size = QUICK if asked.quick else FULL
    size = replace(size, turns=asked.turns or size.turns)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Its servers end with it.
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, SEATS * size.crowd + 1000), most_files))
    rows = run(list(dict.fromkeys(asked.only)), size, with_released=not asked.no_released)
    missed = sum(row.verdict == "missed" for row in rows)
    print(f"On {'Postgres and Redis' if SERVICES else 'SQLite'}, against {RELEASED[:7]}\n\n{tabulate(rows)}\n")
    print(f"Targets missed: {missed}. It took {time.monotonic() - started:.0f} seconds.")
    sys.exit(1 if missed else 0)


main()
