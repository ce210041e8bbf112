import pytest
from django.db import connection

from campaigns.sessions import actions as sessions
from lore.recaps.material import material_of
from lore.recaps.queries import starred_in
from lore.timeline.paging import ENTRIES_A_PAGE, timeline_for
from tests.support.cast import fresh, instructions_for
from tests.support.table import log


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Postgres plans by its statistics")
@pytest.mark.parametrize(
    "read",
    [
        lambda gm, session: material_of(session),
        lambda gm, session: material_of(session, session.started_at),
        starred_in,
        lambda gm, session: timeline_for(gm, "1"),
    ],
    ids=["a draft", "its news", "starred entries", "the timeline"],
)
def test_the_entries_in_and_between_later_sessions_are_not_read(read, gm):
    first = sessions.start(gm)
    for _ in range(ENTRIES_A_PAGE):
        sessions.end(gm)
        last = sessions.start(gm)
    costs = []
    for count in (5, 150):
        log(gm, *["Nothing stirs"] * count)
        sessions.end(gm)
        log(gm, *["Nobody is here"] * count)
        sessions.resume(gm, last.uid)
        costs.append(instructions_for(lambda: read(fresh(gm), first)))
    assert costs[1] - costs[0] < 100
