"""Throwaway databases on the Postgres server that `DATABASE_URL` names, if it names one."""

import os
from contextlib import contextmanager
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg

POSTGRES = url if (url := os.environ.get("DATABASE_URL", "")).startswith("postgres") else ""


@contextmanager
def new_postgres_database(copy_of=""):
    """Gives its address. It is empty, or a copy of the one at another address, to which nobody may be connected."""
    configured, name = urlsplit(POSTGRES), f"test_throwaway_{uuid4().hex}"

    def url_of(database):
        return f"{configured.scheme}://{configured.netloc}/{database}?{configured.query}"

    with psycopg.connect(url_of("postgres"), autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE {urlsplit(copy_of).path[1:] or 'DEFAULT'}")
        try:
            yield url_of(name)
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
