import pytest
from django.db import connection, connections

from foundation.db.lookups import run

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="It is about the backend for Postgres.")


def test_a_connection_that_the_server_has_ended_is_not_used_again(db):
    other = connections.create_connection("default")
    try:
        other.ensure_connection()
        assert other.is_usable()
        run("SELECT pg_terminate_backend(%s, 5000)", [other.connection.info.backend_pid])
        assert not other.is_usable()
    finally:
        other.close()


def test_a_lookup_that_is_repeated_is_planned_once(db):
    assert [run("SELECT %s::int + 41", [number]) for number in range(4)][-1] == [(44,)]
    assert run("SELECT count(*) FROM pg_prepared_statements WHERE statement = %s", ["SELECT $1::int + 41"]) == [(1,)]
