"""Sets a table's scene up, and acts on it, by the requests that a page would make."""

import re

import httpx

from benchmarks.live.browsers import CSRF_TOKEN
from benchmarks.round.dungeon import CELLS, PIXELS, Cell, Ends
from benchmarks.round.tables import FightTable
from tests.support.servers import Server


class Mapped:
    def __init__(self, server: Server, table: FightTable, name: str, file: bytes) -> None:
        self.table = table
        self._http = httpx.Client(base_url=server.url, timeout=120, trust_env=False)
        made = self.post(f"/c/{table.slug}/scenes/new/", files={"picture": (name, file)}, name="Dungeon")
        self.address = made.headers["HX-Redirect"]
        grid = {"tiling": "squares", "across": CELLS, "scale": 2, "left": 0, "top": 0}
        self.post(f"{self.address}settings/", name="Dungeon", **grid)
        self.post(f"{self.address}show/")
        page = self._http.get(table.address, headers=self._headers(0)).text
        self.cell = int(re.search(r'data-width="(\d+)"', page)[1]) / CELLS
        self.foes = [uid for uid in re.findall(r'data-token="(\w+)"', page) if uid not in table.party]
        doors = re.findall(r'id="scene-door-(\w+)"[^>]*?translate\((\d+) (\d+)\)', page)
        self._doors = {(int(x), int(y)): id_ for id_, x, y in doors}

    def _headers(self, seat: int) -> dict[str, str]:
        cookie = f"sessionid={self.table.sign_ins[seat]}; csrftoken={CSRF_TOKEN}"
        return {"Cookie": cookie, "X-CSRFToken": CSRF_TOKEN, "HX-Request": "true"}

    def post(self, address: str, seat: int = 0, files: object = None, **form: object) -> httpx.Response:
        return self._http.post(address, data=form, files=files, headers=self._headers(seat)).raise_for_status()

    def pixel(self, cell: Cell) -> dict[str, str]:
        return {axis: str(round((at + 0.5) * self.cell)) for axis, at in zip("xy", cell, strict=True)}

    def put(self, uid: str, cell: Cell, seat: int = 0) -> None:
        self.post(f"{self.address}tokens/{uid}/", seat, **self.pixel(cell))

    def open(self, door: Ends, seat: int = 0) -> None:
        middle = tuple(round((a + b) / 2 * PIXELS) for a, b in zip(*door, strict=True))
        self.post(f"{self.address}doors/{self._doors[middle]}/state/", seat, state="open")

    def close(self) -> None:
        self._http.close()
