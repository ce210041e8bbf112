"""How fast a move of one token among 60 reaches six browsers, beside a roll, on loopback. See docs/performance.md."""

import argparse
import asyncio
import os
import secrets
import time
from statistics import median, quantiles

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.db import connection  # noqa: E402
from django.test.utils import setup_databases, teardown_databases  # noqa: E402

from benchmarks.live.browsers import Poster, Stream  # noqa: E402
from benchmarks.live.tables import Table, lay_tables  # noqa: E402
from campaigns.core.members import Member, Role  # noqa: E402
from play.fights.actions import joining  # noqa: E402
from play.fights.actions import staging as fights  # noqa: E402
from play.scenes.actions import staging as scenes  # noqa: E402
from play.scenes.actions.moving import place_the_rest  # noqa: E402
from tests.support.servers import Server, shared_environment  # noqa: E402

TOKENS = 60
WARM_UP = 20


class Watcher(Stream):
    """Notes when each roll or move arrives."""

    def __init__(self, slug: str, sign_in: str) -> None:
        super().__init__(slug, sign_in)
        self.arrivals: asyncio.Queue[float] = asyncio.Queue()

    def data_received(self, data: bytes) -> None:
        if b'"html":' in data or b'"token":' in data:
            self.arrivals.put_nowait(time.perf_counter())
        super().data_received(data)


def set_the_scene(table: Table) -> str:
    gm = Member.objects.get(campaign__slug=table.slug, role=Role.GM)
    book, fight = gm.campaign.rulebook, fights.prepare(gm, "Swarm", players_roll=False).uid
    model = joining.stock(book, book.game.combat.opponents(book)[0].id)
    for count in (TOKENS // 2, TOKENS // 2 - 1):
        joining.add_extras(gm, fight, model, joining.Entrance(count=count))
    fights.start(gm, fight)
    scene = scenes.create(gm, "Hive", None)
    scenes.show(gm, scene.uid)
    place_the_rest(gm, scene.uid)
    assert scene.tokens.count() == TOKENS
    return scene.uid


async def measure(port: int, table: Table, scene: str, count: int) -> None:
    poster, watchers = Poster(port), [Watcher(table.slug, sign_in) for sign_in in table.sign_ins]
    for watcher in watchers:
        await asyncio.get_running_loop().create_connection(lambda watcher=watcher: watcher, "127.0.0.1", port)
        await watcher.opened.wait()

    async def delay(path: str, **form: str) -> float:
        await asyncio.sleep(0.02)
        sent, _ = await poster.post(f"/c/{table.slug}/{path}/{table.character}/", table.sign_ins[-1], **form)
        return 1000 * (max([await watcher.arrivals.get() for watcher in watchers]) - sent)

    rolls, moves = [], []
    for number in range(WARM_UP + count):  # They take turns, so that both meet the same changes in the machine's speed.
        rolls.append(await delay("moves", check=table.check, audience="public", key=secrets.token_hex(16)))
        moves.append(await delay(f"scenes/{scene}/tokens", x=str(300 + number % 5 * 100), y="300"))
    print(f"{connection.display_name}: {count} of each, among {TOKENS} tokens, to the sixth browser")
    for name, delays in (("Roll", rolls[WARM_UP:]), ("Move", moves[WARM_UP:])):
        print(f"{name}: median {median(delays):.1f} ms, 95th percentile {quantiles(delays, n=20)[-1]:.1f} ms")
    print(f"Ratio of the medians: {median(moves[WARM_UP:]) / median(rolls[WARM_UP:]):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=200)
    asked = parser.parse_args()
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=())
    try:
        (table,) = lay_tables(1)
        scene = set_the_scene(table)
        with Server(shared_environment(DJANGO_SETTINGS_MODULE="benchmarks.live.settings")) as server:
            asyncio.run(asyncio.wait_for(measure(server.port, table, scene, asked.moves), 60 + asked.moves))
    finally:
        teardown_databases(databases, verbosity=0)


main()
