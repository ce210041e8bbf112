"""What every page, action, API route and command costs, at the usual size and at ten times it.

See docs/performance.md. Each size has a database of its own: in a shared one, a scan would slow both alike.
"""

import argparse
import gc
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.conf import settings  # noqa: E402
from django.db import connection  # noqa: E402
from django.test.utils import setup_databases, teardown_databases  # noqa: E402

from benchmarks.pages.commands import time_commands  # noqa: E402
from benchmarks.pages.costs import Costs  # noqa: E402
from benchmarks.pages.furnishing import furnish  # noqa: E402
from benchmarks.pages.routes import time_routes  # noqa: E402
from benchmarks.pages.samples import time_samples  # noqa: E402
from tests.access.catalogue import ROUTES  # noqa: E402
from tests.support.caching import restamping_direct_writes  # noqa: E402

PARTS = ("samples", "routes", "commands")
MOST_QUERIES = 15  # for a page of a sample
TIMES = 10


@contextmanager
def new_database() -> Iterator[None]:
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=set())
    gc.freeze()  # Or a full collection would land on one request and pass for its own cost.
    try:
        yield
    finally:
        teardown_databases(databases, verbosity=0)


def table(heading: str, names: list[str], usual: Costs, large: Costs) -> None:
    print(f"\n{heading:56} {'Usual':>9} {'Tenfold':>10} {'Ratio':>6}  Queries")
    for name in names:
        few, many = usual[name], large[name]
        queries = "" if many.queries is None else f"{few.queries} and {many.queries}"
        times = f"{few.milliseconds:6.0f} ms {many.milliseconds:7.0f} ms {many.milliseconds / few.milliseconds:6.1f}"
        print(f"{name:56} {times}  {queries}{' (refused)' * many.refused}")


def rank(usual: Costs, large: Costs, most: int) -> None:
    names = [name for name in large if name in usual and usual[name].refused == large[name].refused]
    orders = {
        "Slowest at the usual size": lambda name: usual[name].milliseconds,
        "Slowest at ten times it": lambda name: large[name].milliseconds,
        "Growing most": lambda name: large[name].milliseconds / usual[name].milliseconds,
        "Most queries": lambda name: large[name].queries,
    }
    for heading, order in orders.items():
        table(heading, sorted(names, key=order, reverse=True)[:most], usual, large)
    table(
        "More queries at ten times", [name for name in names if large[name].queries > usual[name].queries], usual, large
    )


def report_samples(word: str, most: int) -> bool:
    with new_database():
        usual, same, grown = time_samples(TIMES, word)
    few, many = (max(cost.queries for cost in costs.values()) for costs in (usual, grown))
    kinds = {name.split()[0] for name in usual}
    print(f"\n{connection.display_name}, the samples: {len(kinds)} kinds of page and fragment")
    print(f"Most queries: {few}, and {many} with {TIMES} times the data")
    rank(usual, same, most)
    return max(few, many) <= MOST_QUERIES


def report_routes(usual: Costs, large: Costs, word: str, most: int) -> None:
    stated = {f"{route.method} {route.name}" for route in ROUTES if word in route.name}
    tried = {name.partition(" (")[0] for name in large}
    done = {name.partition(" (")[0] for name, cost in large.items() if not cost.refused}
    print(f"\n{connection.display_name}, a long campaign: {len(tried)} routes and methods, {len(done)} of them done")
    print(f"Timed only as far as a refusal: {', '.join(sorted(tried - done)) or 'none'}")
    print(f"Not timed: {', '.join(sorted(stated - tried)) or 'none'}")
    rank(usual, large, most)


def report_long_campaign(parts: list[str], word: str, most: int) -> None:
    routes, commands = [], []
    for size in (1, TIMES):
        with new_database():
            furnish(size)
            routes.append(time_routes(size, word) if "routes" in parts else {})
            commands.append(time_commands(size, word) if "commands" in parts else {})
    if "routes" in parts:
        report_routes(*routes, word, most)
    if "commands" in parts:
        table("Commands", list(commands[0]), *commands)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--named", default="", metavar="WORD", help="only routes and commands with this in their name")
    parser.add_argument("--most", type=int, default=15, help="the length of each list")
    asked = parser.parse_args()
    settings.ALLOWED_HOSTS = ["testserver"]
    logging.disable(logging.INFO)
    within_target = "samples" not in asked.only or report_samples(asked.named, asked.most)
    if {"routes", "commands"} & set(asked.only):
        report_long_campaign(asked.only, asked.named, asked.most)
    raise SystemExit(0 if within_target else f"A sample's page makes more than {MOST_QUERIES} queries.")


if __name__ == "__main__":
    with restamping_direct_writes():  # It lays its campaigns as tests do.
        main()
