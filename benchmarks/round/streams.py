"""Opens streams as the table's page does, but without a browser for each."""

import re

from playwright.sync_api import Browser

from benchmarks.live.browsers import Stream
from benchmarks.live.measuring import Room, connect
from benchmarks.round.browsers import sit
from benchmarks.round.reading import attributes, fetch
from benchmarks.round.tables import FightTable
from tests.support.servers import Server

REGION = re.compile(r'data-region="(\w+)" data-digest="(\w+)"')


class Opener:
    """Checks first that it makes the same addresses as real pages do."""

    def __init__(self, browser: Browser, server: Server, table: FightTable) -> None:
        self.port = server.port
        for seat in (0, -1):
            real, foretold = _opened_by_a_browser(browser, server, table, seat), self._address(table, seat)
            if real != foretold:
                raise RuntimeError(f"A page opened {real}, but its markup suggests {foretold}")

    async def open_room(self, table: FightTable, kind: type[Stream] = Stream) -> Room:
        """Each seat loads the table's page, and then opens the stream that the page would."""
        streams = [kind(self._address(table, seat), sign_in) for seat, sign_in in enumerate(table.sign_ins)]
        return Room(table, [await connect(self.port, stream) for stream in streams])

    def _address(self, table: FightTable, seat: int) -> str:
        page, _ = fetch(self.port, table.address, table.sign_ins[seat])
        body, regions = attributes(page, "<body"), ",".join(map(".".join, REGION.findall(page)))
        return f"{body['data-stream']}?after={body['data-cursor']}{regions and f'&regions={regions}'}"


def _opened_by_a_browser(browser: Browser, server: Server, table: FightTable, seat: int) -> str:
    page, address = sit(browser, server, table, seat)
    page.goto("about:blank")
    return address
