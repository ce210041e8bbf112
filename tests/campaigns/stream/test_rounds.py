import asyncio

import pytest
from django.db import OperationalError

from campaigns.stream.periodic import make_rounds


class Enough(Exception):
    pass


def visits_to(things, count, on_visit=lambda batch: None):
    batches = []

    async def visit(batch):
        if len(batches) == count:
            raise Enough
        batches.append(batch)
        on_visit(batch)

    with pytest.raises(Enough):
        asyncio.run(make_rounds(things, visit, seconds=0.001, at_once=2))
    return batches


def test_each_round_visits_everything_once_a_few_at_a_time():
    assert visits_to([1, 2, 3, 4, 5], 4) == [[1, 2], [3, 4], [5], [1, 2]]


def test_a_newcomer_is_visited_in_the_next_round():
    things = set()
    assert visits_to(things, 2, lambda batch: things.add(7)) == [[], [7]]


def test_a_round_outlasts_the_database_and_warns_once(caplog):
    def fail(batch):
        raise OperationalError("gone")

    assert visits_to([1, 2, 3], 3, fail) == [[1, 2], [3], [1, 2]]
    assert caplog.messages == ["Streams cannot use the database: gone"]
