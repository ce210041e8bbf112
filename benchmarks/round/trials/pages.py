"""Whole pages, from the request to the last byte, while the table plays."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import median

import uvloop

from benchmarks.live.browsers import Poster
from benchmarks.live.measuring import Room, roll
from benchmarks.round.bench import Bench, Size, in_turns
from benchmarks.round.reading import fetch
from benchmarks.round.rows import Row, compared
from benchmarks.round.sites import serving
from benchmarks.round.tables import FightTable, Order

WARM_UP = 5


class Pages:
    def orders(self, size: Size) -> list[Order]:
        return [Order()]

    def measure(self, bench: Bench) -> Iterator[Row]:
        with serving(bench.sites) as servers:
            times = uvloop.run(_load(bench.tables[0], [server.port for server in servers], bench.size.samples // 2))
        for name, by_port in times.items():
            yield compared(name, "ms", [1000 * median(each[WARM_UP:]) for each in by_port.values()], times_better=2)


async def _load(table: FightTable, ports: Sequence[int], samples: int) -> dict[str, dict[int, list[float]]]:
    gm, player = table.sign_ins[0], table.sign_ins[-1]
    pages = {
        "The table's page, for the GM": (table.address, gm),
        "The table's page, for a player": (table.address, player),
        "A sheet": (f"/c/{table.slug}/characters/{table.character}/", player),
        "A wiki page": (f"/c/{table.slug}/wiki/{table.wiki_page}/", player),
    }
    times: dict[str, dict[int, list[float]]] = defaultdict(lambda: {port: [] for port in ports})
    posters = {port: Poster(port) for port in ports}
    for port in in_turns(ports, WARM_UP + samples):
        await roll(posters[port], Room(table, []))  # Nobody loads a page twice with nothing new in the campaign.
        for name, (address, sign_in) in pages.items():
            times[name][port].append(fetch(port, address, sign_in)[1])
    return times
