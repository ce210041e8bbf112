"""Whether requests cost more with 5,000 pages and 200,000 events than with a tenth of that. See docs/performance.md.

Each size has a process and a database of its own: in a shared one, a scan of a whole table would slow both alike.
"""

import argparse
import os
import pkgutil
import time
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from statistics import median
from typing import Any
from urllib.parse import urlencode

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.conf import settings  # noqa: E402
from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402
from django.test.utils import setup_databases, teardown_databases  # noqa: E402
from django.urls import reverse  # noqa: E402

from benchmarks import memory, sagas  # noqa: E402
from lore.search.indexing import rebuild  # noqa: E402
from tests.support.cast import client_of, queries_of  # noqa: E402

MOST_RATIO = 2
TOPICS = [each.name for each in pkgutil.iter_modules(memory.__path__)]
# What is typed, and whether a player should find anything.
SEARCHES = {
    "a rare word": ("zoe", True),
    "a common word": (sagas.COMMON_WORD, True),
    "one letter": ("b", True),
    "a common and a rare word": (f"{sagas.COMMON_WORD} zoe", True),
    "two common words": (f"{sagas.COMMON_WORD} and", True),
    "no hit": ("xyzzy", False),
    "a secret": (sagas.SECRET_WORD, False),
}

# Of the process that holds one size.
databases: list[Any] = []
requests: dict[str, tuple[Client, str]] = {}


def open_site(pages: int, events: int, only: list[str]) -> str:
    settings.ALLOWED_HOSTS = ["testserver"]
    if connection.vendor == "postgresql":
        connection.settings_dict["TEST"]["NAME"] = f"test_{connection.settings_dict['NAME']}_{events}"
    databases.extend(setup_databases(verbosity=0, interactive=False, serialized_aliases=set()))
    began = time.perf_counter()
    saga = sagas.build(pages, events)
    addresses = {"The table": reverse("table", args=[saga.campaign.slug]), "A wiki page": saga.hub.get_absolute_url()}
    for topic in only or TOPICS:
        addresses |= import_module(f"{memory.__name__}.{topic}").fill(saga)
    built = time.perf_counter()
    if not only:
        rebuild(saga.campaign)
    indexed = time.perf_counter()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")  # as its autovacuum would have, long before
    _list_requests(saga, addresses if only else addresses | _searches(saga))
    return f"{pages:,} pages, {events:,} events: built in {built - began:.0f} s, indexed in {indexed - built:.0f} s"


def _searches(saga: sagas.Saga) -> dict[str, str]:
    palette, player = reverse("search_suggestions", args=[saga.campaign.slug]), client_of(saga.players[0])
    addresses = {}
    for name, (query, has_hits) in SEARCHES.items():
        address = addresses[f"Search, {name}"] = f"{palette}?{urlencode({'q': query})}"
        assert (b"<mark>" in player.get(address).content) == has_hits, f"Wrong results for {name}"
    return addresses


def _list_requests(saga: sagas.Saga, addresses: dict[str, str]) -> None:
    clients = {"player": client_of(saga.players[0]), "GM": client_of(saga.gm)}
    for name, address in addresses.items():
        for role in ["GM"] if name.endswith(" (GM)") else clients:
            requests[f"{name.removesuffix(' (GM)')} ({role})"] = clients[role], address
    for name in requests:  # The first request of a kind fills caches, with queries of its own.
        time_request(name)


def count_queries() -> dict[str, int]:
    return {name: queries_of(lambda name=name: time_request(name)) for name in requests}


def time_request(name: str) -> float:
    client, address = requests[name]
    began = time.perf_counter()
    assert client.get(address).status_code == 200, name
    return time.perf_counter() - began


def close_site() -> None:
    teardown_databases(databases, verbosity=0)


def compare(sites: list[ProcessPoolExecutor], rounds: int) -> bool:
    few, many = (site.submit(count_queries).result() for site in sites)
    print(f"\n{f'{connection.display_name}, medians of {rounds}':42} {'Small':>9} {'Large':>9} {'Ratio':>6}  Queries")
    within_target = True
    for name in few:
        # The sizes take turns, so that a busy machine slows both alike.
        times = [[site.submit(time_request, name).result() for site in sites] for _ in range(rounds)]
        small, large = (median(each) * 1000 for each in zip(*times, strict=True))
        print(f"{name:42} {small:6.1f} ms {large:6.1f} ms {large / small:6.2f}  {few[name]} and {many[name]}")
        within_target &= large / small <= MOST_RATIO and few[name] == many[name]
    return within_target


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=5000)
    parser.add_argument("--events", type=int, default=200_000)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--only", nargs="+", choices=TOPICS, default=[], help="these topics, and no search")
    asked = parser.parse_args()
    with ProcessPoolExecutor(1, get_context("spawn")) as small, ProcessPoolExecutor(1, get_context("spawn")) as large:
        try:
            sizes = ((small, asked.pages // 10, asked.events // 10), (large, asked.pages, asked.events))
            for opening in [site.submit(open_site, pages, events, asked.only) for site, pages, events in sizes]:
                print(opening.result(), flush=True)
            within_target = compare([small, large], asked.rounds)
        finally:
            for site in (small, large):
                site.submit(close_site).result()
    raise SystemExit(0 if within_target else f"A ratio is over {MOST_RATIO}, or a number of queries has changed.")


if __name__ == "__main__":
    main()
