"""A Postgres cluster and a Redis of the drills' own, on loopback, to stop and start at will."""

import os
import shutil
import signal
import subprocess
from pathlib import Path
from typing import Any, Self

import psycopg
import redis

from tests.support.servers import free_port, postgres_programs, wait_until


class Service:
    url: str
    command: list[str | Path]
    account: dict[str, Any] = {}
    abrupt = signal.SIGKILL

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.port = free_port()
        folder.mkdir()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.crash()

    def start(self) -> None:
        log = self.folder.with_suffix(".log")
        with log.open("a") as output:
            self.process = subprocess.Popen(self.command, cwd=self.folder, stdout=output, stderr=output, **self.account)
        wait_until(lambda: self.answers() or self.process.poll() is not None)
        assert self.process.poll() is None, log.read_text()

    def crash(self) -> None:
        self.process.send_signal(self.abrupt)
        self.process.wait()

    def answers(self) -> bool:
        raise NotImplementedError


class Postgres(Service):
    account = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}  # It refuses to run as root.
    abrupt = signal.SIGQUIT  # No checkpoint: the next start recovers from the write-ahead log.

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        programs = postgres_programs()
        assert programs, "Postgres is not installed."
        if self.account:
            shutil.chown(folder, self.account["user"])
        initdb = [programs / "initdb", "--no-sync", "--auth=trust", "--username=drill", "--encoding=UTF8", "--locale=C"]
        subprocess.run([*initdb, folder], cwd=folder, check=True, stdout=subprocess.DEVNULL, **self.account)
        self.command = [programs / "postgres", "-D", folder, "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self.url = f"postgres://drill@127.0.0.1:{self.port}/postgres"

    def answers(self) -> bool:
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Service):
    """It saves nothing, so a restart loses every queued message."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def answers(self) -> bool:
        try:
            with redis.Redis.from_url(self.url) as client:
                return bool(client.ping())
        except redis.ConnectionError:
            return False

    def web_processes_listening(self) -> int:
        with redis.Redis.from_url(self.url) as client:
            return sum(count for _, count in client.pubsub_numsub(*client.pubsub_channels("tablekeep:*")))
