"""What people are told while the database is down or the disk is full. The fault drills cause the real things."""

import errno
import os
import re
from html import unescape

import psycopg
import pytest
from django.core.files.storage import FileSystemStorage
from django.db import OperationalError, connection
from django.urls import reverse

from campaigns.jobs import start_for
from campaigns.pictures.quota import storage_of
from foundation.outages import FULL_DISK, NO_DATABASE, outage_behind
from lore.models import Picture
from tests.foundation.jobs.kinds import Shout
from tests.lore.wiki.pages import a_picture_file
from tests.support.cast import PASSWORD, client_of, fresh
from tests.support.jobs import run_jobs

NO_ROOM = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def database_error(cause):
    error = OperationalError(*cause.args)
    error.__cause__ = cause
    return error


def database_down():
    def refuse(*_):
        raise database_error(psycopg.OperationalError("connection refused"))

    return connection.execute_wrapper(refuse)


def disk_full():
    def refuse_writes(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE")):
            raise database_error(psycopg.errors.DiskFull("no space left"))
        return execute(sql, *rest)

    return connection.execute_wrapper(refuse_writes)


def browser_of(member, **options):
    client = client_of(member, **options)
    client.raise_request_exception = False
    return client


def fields_of(page):
    return {name: unescape(value) for name, value in re.findall(r'hidden" name="(\w+)" value="([^"]*)"', page.text)}


@pytest.mark.parametrize(
    ("error", "outage"),
    [
        (database_error(psycopg.errors.AdminShutdown()), NO_DATABASE),
        (database_error(psycopg.errors.TooManyConnections()), NO_DATABASE),
        (database_error(psycopg.errors.DiskFull()), FULL_DISK),
        (database_error(psycopg.errors.DeadlockDetected()), None),
        (NO_ROOM, FULL_DISK),
        (FileNotFoundError(errno.ENOENT, "gone"), None),
    ],
)
def test_only_a_fault_of_the_machine_is_an_outage(error, outage):
    assert outage_behind(error) is outage


def test_a_mistake_in_a_query_is_no_outage(db):
    with pytest.raises(Exception, match="nowhere") as raised:
        connection.cursor().execute("SELECT * FROM nowhere")
    assert outage_behind(raised.value) is None


def test_an_outage_is_logged_in_one_line_without_the_token_in_its_path(db, client, caplog):
    client.raise_request_exception = False
    with database_down():
        page = client.get("/accounts/setup/hush-hush/")
    assert (page.status_code, "database is not answering" in page.text) == (503, True)
    [line] = caplog.text.splitlines()
    assert line.endswith("/accounts/setup/<str:token>/ (connection refused)")


def test_a_plain_form_is_handed_back_whole_and_acts_once_when_sent_again(player):
    browser, address = browser_of(player), reverse("say", args=[player.campaign.slug])
    form = {"text": 'Zoë says "</textarea><script>" & leaves', "key": "a-key-of-its-own", "csrfmiddlewaretoken": "mine"}
    with database_down():
        page = browser.post(address, form, headers={"Referer": "http://testserver/accounts/"})
    assert fields_of(page) == form | {"sent_from": "http://testserver/accounts/"}
    assert "</textarea><script>" not in page.text
    assert "no-store" in page["Cache-Control"]
    browser.post(address, fields_of(page))
    assert browser.post(address, fields_of(page)).url == "http://testserver/accounts/"
    assert player.campaign.event_set.count() == 1


def test_a_password_is_never_handed_back(player, client):
    client.raise_request_exception = False
    with database_down():
        page = client.post("/accounts/login/", {"login": "pavel", "password": PASSWORD})
    assert (page.status_code, PASSWORD in page.text, "Back button" in page.text) == (503, False, True)


def test_with_the_disk_full_the_pages_that_write_in_passing_can_still_be_read(transactional_db, player):
    browser = browser_of(player)
    with disk_full():
        assert browser.get(player.campaign.get_absolute_url()).status_code == 200
        assert browser.get(reverse("search", args=[player.campaign.slug]), {"q": "hive"}).status_code == 200


def test_a_picture_that_does_not_fit_on_the_disk_leaves_nothing_behind(player, monkeypatch):
    save = FileSystemStorage._save

    def run_out_of_room(*arguments):
        save(*arguments)
        raise NO_ROOM

    monkeypatch.setattr(FileSystemStorage, "_save", run_out_of_room)
    address = reverse("wiki_upload", args=[player.campaign.slug])
    answer = browser_of(player, htmx=True).post(address, {"picture": a_picture_file()})
    assert (answer.status_code, "disk is full" in answer.text) == (507, True)
    assert (Picture.objects.count(), storage_of(player.campaign).used) == (0, 0)


@pytest.mark.parametrize(
    ("error", "state", "message"),
    [(NO_ROOM, "failed", str(FULL_DISK)), (database_error(psycopg.errors.AdminShutdown()), "running", "")],
)
def test_a_job_names_a_full_disk_but_outlasts_a_lost_database(player, monkeypatch, error, state, message):
    def fail(kind):
        raise error

    monkeypatch.setattr(Shout, "run", fail)
    job = start_for(Shout, player)
    run_jobs()
    assert (fresh(job).state, fresh(job).error) == (state, message)
