import pytest
from django.db import connection, transaction

from foundation.db import bulk

pytestmark = pytest.mark.django_db(transaction=True)
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite has these settings.")


class Clock:
    def __init__(self):
        self.now = 0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(bulk, "time", Clock())
    monkeypatch.setattr(bulk, "_turn", bulk._Turn())
    return bulk.time


def starts_of_batches(clock, *, preparing, writing, **options):
    starts = []
    for _ in range(3):
        clock.sleep(preparing)
        with bulk.giving_way(**options):
            starts.append(clock.now)
            clock.sleep(writing)
    return starts


def pragmas():
    with connection.cursor() as cursor:
        return {name: cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in (*bulk.ROOMY, "synchronous")}


@pytest.mark.parametrize(("preparing", "starts"), [(0, [0, 20, 40]), (4, [4, 24, 44]), (15, [15, 40, 65])])
def test_the_lock_is_free_for_as_long_as_it_was_held_and_preparing_counts(clock, preparing, starts):
    assert starts_of_batches(clock, preparing=preparing, writing=10, locks_a_campaign=True) == starts


def test_a_batch_that_locks_no_campaign_pauses_only_on_sqlite(clock):
    expected = {"sqlite": [0, 20, 40], "postgresql": [0, 10, 20]}[connection.vendor]
    assert starts_of_batches(clock, preparing=0, writing=10) == expected


def test_there_is_no_pause_inside_a_transaction_which_would_keep_the_lock(clock):
    with transaction.atomic():
        assert starts_of_batches(clock, preparing=0, writing=10, locks_a_campaign=True) == [0, 10, 20]


@on_sqlite
def test_room_for_large_indexes_is_given_back_even_after_a_failure():
    usual = pragmas()
    with pytest.raises(LookupError), bulk.room_for_large_indexes():
        raise LookupError
    assert pragmas() == usual


@on_sqlite
def test_room_for_large_indexes_leaves_commits_durable():
    usual = pragmas()
    with bulk.room_for_large_indexes():
        assert pragmas() == usual | bulk.ROOMY != usual
