"""Real sites, started on what the release left. Nothing here names one of today's modules, models or tables."""

import html
import json
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from zipfile import ZipFile

import psycopg

from tests.support.channel import listening
from tests.support.databases import POSTGRES, new_postgres_database
from tests.support.mailboxes import Mailbox
from tests.support.servers import Server, fresh_environment, run_command, submit

FILES = Path(__file__).with_name("0.1.0")
KNOWN = json.loads((FILES / "known.json").read_text(encoding="utf-8"))
DJANGOS_OWN = ("django_migrations", "django_content_type", "auth_permission", "sqlite_sequence")


class Site:
    """An empty one, on the kind of database that the tests use. It has no Redis, so it does its own waiting work."""

    def __init__(self, folder):
        self.folder, self._stack = folder, ExitStack()

    def __enter__(self):
        with ExitStack() as stack:
            self.mailbox, self.channel = stack.enter_context(Mailbox()), stack.enter_context(listening())
            self.database_url = stack.enter_context(new_postgres_database()) if POSTGRES else ""
            self._stack = stack.pop_all()
        self.environment = fresh_environment(
            self.folder,
            DATABASE_URL=self.database_url,
            EMAIL_URL=self.mailbox.url,
            TABLEKEEP_PRIVATE_WEBHOOKS="true",
            TABLEKEEP_RATE_FACTOR="1000",
        )
        return self

    def __exit__(self, *exception):
        self._stack.close()

    def take_over_the_releases_data(self):
        with ZipFile(FILES / "data-folder.zip") as packed:
            packed.extractall(self.folder)
        with self._database() as database:
            if POSTGRES:
                (self.folder / "tablekeep.sqlite3").unlink()
                with ZipFile(FILES / "postgres.zip") as packed:
                    database.execute(packed.read("dump.sql"))
                database.execute("RESET search_path")
            database.execute(f"UPDATE campaigns_webhook SET url = '{self.channel.url}'")  # the release's name for it

    def backup_that_posts_here(self, path):
        with ZipFile(FILES / "backup.zip") as released, ZipFile(path, "w") as copy:
            for name in released.namelist():
                copy.writestr(name, released.read(name).replace(KNOWN["webhook"].encode(), self.channel.url.encode()))
        return path

    def command(self, *arguments):
        finished = run_command(self.environment, *arguments)
        assert finished.returncode == 0, finished.stderr
        return finished.stdout

    def tables(self):
        """The rows of each, as dictionaries."""
        with self._database() as database:
            listing = "SELECT name FROM sqlite_master WHERE type = 'table'"
            names = database.execute(
                "SELECT tablename FROM pg_tables WHERE schemaname = 'public'" if POSTGRES else listing
            )
            return {name: _rows(database, name) for [name] in names.fetchall() if name not in DJANGOS_OWN}

    def serve(self):
        self.server = self._stack.enter_context(Server(self.environment))
        self.gm, self.player = (Reader(self._client(), KNOWN[role]) for role in ("gm", "player"))

    def visitor(self, **cookies):
        client = self._client()
        client.cookies.update(cookies)
        return client

    def _client(self):
        return self._stack.enter_context(self.server.client())

    def _database(self):
        if POSTGRES:
            return psycopg.connect(self.database_url, autocommit=True)
        return closing(sqlite3.connect(self.folder / "tablekeep.sqlite3", isolation_level=None))


class Reader:
    """Someone with the password and the API token that they had. `known` is what the release showed them."""

    def __init__(self, browser, known):
        self.browser, self.known = browser, known
        signed_in = submit(browser, "/accounts/login/", login=known["username"], password=KNOWN["password"])
        assert signed_in.url.path == "/", signed_in.text

    def get(self, address):
        return self.browser.get(address, follow_redirects=True)

    def read(self, address):
        return html.unescape(self.get(address).raise_for_status().text)

    def post(self, address, files=None, **fields):
        headers = {"X-CSRFToken": self.browser.cookies["csrftoken"], "HX-Request": "true"}
        response = self.browser.post(address, data=fields, files=files, headers=headers)
        assert response.is_success, response.text
        return response

    def ask(self, address):
        return self.browser.get(address, headers={"Authorization": f"Bearer {self.known['token']}"}).json()


def _rows(database, table):
    cursor = database.execute(f'SELECT * FROM "{table}"')
    columns = [column[0] for column in cursor.description]
    return [dict(zip(columns, row, strict=True)) for row in cursor.fetchall()]
