"""Opens streams as the table's page does, but without a browser for each."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from urllib.parse import quote, quote_plus

from playwright.sync_api import Browser

from benchmarks.live.browsers import Stream
from benchmarks.live.measuring import Room, connect
from benchmarks.round.browsers import sit
from benchmarks.round.reading import attributes, fetch
from benchmarks.round.tables import FightTable
from tests.support.servers import Server

SPELLINGS = (str, partial(quote, safe=""), quote_plus)
SHORTEST_VALUE = 4  # A shorter one may be in an address by chance.


@dataclass(frozen=True)
class Pattern:
    """The address that a real page opened, and the data attributes of that page's body."""

    address: str
    body: Mapping[str, str]

    def address_for(self, body: Mapping[str, str]) -> str:
        """With another page's values in the place of this one's."""
        swaps = {
            spell(value): spell(body[name])
            for name, value in self.body.items()
            for spell in reversed(SPELLINGS)
            if name.startswith("data-") and len(value) >= SHORTEST_VALUE
        }
        longest_first = "|".join(map(re.escape, sorted(swaps, key=len, reverse=True)))
        return re.sub(longest_first, lambda found: swaps[found[0]], self.address)


class Opener:
    """Learns a GM's address and a player's at one table, and checks at another that it can foretell them."""

    def __init__(self, browser: Browser, server: Server, one: FightTable, other: FightTable) -> None:
        self.port = server.port
        self._gm, self._player = (_observe(browser, server, one, seat) for seat in (0, 1))
        for seat in (0, -1):
            real, foretold = _observe(browser, server, other, seat).address, self._address(other, seat)
            if real != foretold:
                raise RuntimeError(f"A page opened {real}, but its body's data attributes suggest {foretold}")

    async def open_room(self, table: FightTable, kind: type[Stream] = Stream) -> Room:
        """Each seat loads the table's page, and then opens the stream that the page would."""
        streams = [kind(self._address(table, seat), sign_in) for seat, sign_in in enumerate(table.sign_ins)]
        return Room(table, [await connect(self.port, stream) for stream in streams])

    def _address(self, table: FightTable, seat: int) -> str:
        page, _ = fetch(self.port, table.address, table.sign_ins[seat])
        return (self._player if seat else self._gm).address_for(attributes(page, "<body"))


def _observe(browser: Browser, server: Server, table: FightTable, seat: int) -> Pattern:
    page, address = sit(browser, server, table, seat)
    body = page.evaluate("Object.fromEntries([...document.body.attributes].map(({name, value}) => [name, value]))")
    page.goto("about:blank")
    return Pattern(address, body)
