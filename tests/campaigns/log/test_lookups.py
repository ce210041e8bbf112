"""Reading a part of the log must not cost more as the rest of it grows."""

import pytest
from django.db import connection

from campaigns.log.entries import from_the_start, listed_for
from campaigns.log.models import Audience
from campaigns.sessions import actions as sessions
from lore.search.finding import search
from lore.search.indexing import rebuild
from lore.search.sources import Group
from play.props.history import latest_steps
from tests.support.cast import fresh, instructions_for, make_campaign, make_member
from tests.support.table import log

pytestmark = pytest.mark.django_db


def test_going_by_keys_shows_nothing_that_the_member_may_not_see(gm, player):
    wanted, _ = log(gm, "Wanted", "Not asked for")
    hidden = log(gm, "Secret", audience=Audience.SECRET) + log(
        make_member(make_campaign(name="Other"), "Ann"), "Theirs"
    )
    assert list(listed_for(fresh(player)).among([each.pk for each in (wanted, *hidden)])) == [wanted]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Postgres plans by its statistics")
@pytest.mark.parametrize(
    "read",
    [
        lambda gm, session: search(gm, "rain", [Group.LOG], count=5)[0].hits[4],
        lambda gm, session: from_the_start(gm, listed_for(gm).filter(session=session)),
        lambda gm, session: latest_steps(gm, "a-prop"),
    ],
    ids=["a search", "a session's log", "a prop's history"],
)
def test_other_entries_are_not_read(read, gm):
    session = sessions.start(gm)
    log(gm, *["Rain falls"] * 5)
    sessions.end(gm)
    costs = []
    for count in (10, 300):
        log(gm, *["Nothing stirs"] * count)
        reader = fresh(gm)
        rebuild(reader.campaign)
        costs.append(instructions_for(lambda reader=reader: read(reader, session)))
    assert costs[1] - costs[0] < 100
