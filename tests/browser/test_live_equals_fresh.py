"""Whatever a group does, each open page equals a fresh load for its reader, and a secret sends players nothing.

It plays one short evening. `EVENINGS=8` plays that many long ones, each with every action, taking the games in turn.
With Postgres and Redis the pages and the actions are divided between two web processes.
"""

import os
from contextlib import closing

import pytest
from django.db import connection

from tests.browser.evenings.deck import OPENING, OTHERS, SECRETS, deal
from tests.browser.evenings.evening import Evening
from tests.support.servers import Server

EVENINGS = int(os.environ.get("EVENINGS", "0"))
GAMES = [("bughunters", ""), ("underground", ""), ("underworld", ""), ("twurps", "cyberpunk")]
THREADS = len(OTHERS) if EVENINGS else 3


@pytest.fixture
def servers(server, settings):
    if connection.vendor != "postgresql" or not settings.REDIS_URL:
        yield [server]
        return
    with Server(server.environment) as other:
        yield [server, other]
        assert "Traceback" not in other.output, other.output


@pytest.mark.timeout(900)
@pytest.mark.parametrize("seed", range(EVENINGS or 1))
def test_every_open_page_equals_a_fresh_load_and_secrets_send_players_nothing(servers, visit, seed):
    with closing(Evening(*GAMES[seed % len(GAMES)], seed, servers, parser=visit())) as evening:
        try:
            for action in OPENING:
                assert evening.do(action)
            evening.open_tabs(visit)
            actions = list(deal(evening.random, THREADS))
            done = [evening.play(action, secret=action in SECRETS) for action in actions]
            evening.compare_with_a_new_process()
        except Exception as failure:
            failure.add_note(evening.report)
            raise
    if evening.faults:
        pytest.fail(evening.report, pytrace=False)
    assert sum(done) > len(done) * 0.6, evening.report
