from contextlib import ExitStack

import pytest
from django.db import connection
from filelock import FileLock, Timeout

from tablekeep.hosting import locks
from tests.support.servers import Process, fresh_environment, wait_until


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return tmp_path / "locks"


def database_is_locked():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks JOIN pg_database ON oid = database"
            " WHERE locktype = 'advisory' AND datname = current_database()"
        )
        return bool(cursor.fetchone())


def test_one_process_at_a_time_is_alone_and_it_may_ask_twice(db, folder):
    rival = FileLock(folder / "gate", blocking=False)
    with locks.alone():
        with locks.alone():
            pass
        with pytest.raises(Timeout):
            rival.acquire()
        assert connection.vendor != "postgresql" or database_is_locked()
    with rival:
        assert rival.is_locked


def test_a_server_leaves_the_database_alone_while_another_is_starting(folder, tmp_path):
    with FileLock(folder / "gate"), Process(fresh_environment(tmp_path), "manage.py", "serve", "--port", "0") as second:
        wait_until(lambda: "Waiting for another process" in second.output)
        assert not (tmp_path / "tablekeep.sqlite3").exists()


def test_a_process_counts_as_running_only_while_it_holds_its_mark(folder, monkeypatch):
    with ExitStack() as life:
        monkeypatch.setattr(locks, "_kept_for_life", life)
        locks.mark_running("worker")
        (folder / "web-killed.running").touch()
        assert locks.running() == {"worker"}
    assert locks.running() == set()
    assert list(folder.glob("*.running")) == []
