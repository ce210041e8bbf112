"""The two sites: the released commit and the working tree, each with its own copy of the same data."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from benchmarks.round.gauges import Gauges
from benchmarks.round.tables import FightTable, Order
from tests.support.databases import POSTGRES, new_postgres_database
from tests.support.servers import ROOT, Server, fresh_environment

RELEASED = "4a319837d7a01b8abd774973c8a923345865f51f"
REDIS = os.environ.get("REDIS_URL", "")
SERVICES = bool(POSTGRES and REDIS)


@dataclass(frozen=True)
class Site:
    tree: Path
    data: Path
    database_url: str

    @property
    def environment(self) -> dict[str, str]:
        services = {"DATABASE_URL": self.database_url, "REDIS_URL": REDIS} if SERVICES else {}
        # The path puts this tree before whichever one is installed.
        own = {"DJANGO_SETTINGS_MODULE": "benchmarks.round.settings", "PYTHONPATH": str(self.tree)}
        return dict(fresh_environment(self.data, TABLEKEEP_SECRET_KEY="only-for-benchmarks", **own, **services))


class MeteredServer(Server):
    def __init__(self, site: Site) -> None:
        super().__init__(site.environment)
        self.directory, self._data = site.tree, site.data

    def start(self) -> None:
        super().start()
        self.gauges = Gauges(self.process.pid, self._data)


@contextmanager
def serving(sites: Sequence[Site]) -> Iterator[list[MeteredServer]]:
    """Fresh servers, so that no trial inherits another's caches or garbage. A fault in a log fails the trial."""
    servers = [MeteredServer(site) for site in sites]
    with ExitStack() as stack:
        with ThreadPoolExecutor() as threads:
            list(threads.map(stack.enter_context, servers))
        try:
            yield servers
        finally:
            for server in servers:
                if "Traceback" in server.output:
                    raise RuntimeError(f"The server in {server.directory} failed:\n{server.output[-4000:]}")


@contextmanager
def sites_with(orders: Mapping[str, list[Order]]) -> Iterator[tuple[Site, Site, dict[str, list[FightTable]]]]:
    """The released site, the working tree's, and their tables. The second migrates its copy when it is served."""
    if bool(POSTGRES) != bool(REDIS):
        raise SystemExit("Set both DATABASE_URL, to a Postgres server, and REDIS_URL, or neither.")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tablekeep-round-")))

        def site(tree: Path, name: str, copy_of: str = "") -> Site:
            database_url = stack.enter_context(new_postgres_database(copy_of)) if SERVICES else ""
            return Site(tree, folder / f"{folder.name}-{name}", database_url)  # The name sets it apart in Redis.

        released = site(_export(folder / "tree"), "released")
        tables = _lay(released, orders)
        now = site(ROOT, "now", released.database_url)
        shutil.copytree(released.data, now.data)
        yield released, now, tables


def _export(tree: Path) -> Path:
    """With today's benchmarks in the place of its own, so that both sites have the same settings and meter."""
    archive = tree.with_suffix(".tar")
    subprocess.run(["git", "archive", "--output", archive, RELEASED, ":!benchmarks"], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, tree)
    shutil.copytree(ROOT / "benchmarks", tree / "benchmarks")
    return tree


def _lay(site: Site, orders: Mapping[str, list[Order]]) -> dict[str, list[FightTable]]:
    site.data.mkdir()
    command, asked = [sys.executable, "-m", "benchmarks.round.laying"], json.dumps(orders, default=asdict)
    laid = subprocess.check_output(command, cwd=site.tree, env=site.environment, input=asked, text=True)
    return {trial: [FightTable(**table) for table in tables] for trial, tables in json.loads(laid).items()}
