from datetime import timedelta
from zipfile import is_zipfile

import pytest
from django.apps import apps
from django.core.management.sql import emit_pre_migrate_signal
from django.db import connection
from django.db.migrations import Migration
from django.urls import reverse
from django.utils import timezone

from campaigns.core.users import Site
from campaigns.models import User
from foundation.models import Job
from tablekeep.backups import routine
from tests.support.cast import client_of
from tests.support.jobs import run_jobs


def founded(days_ago):
    User.objects.update(date_joined=timezone.now() - timedelta(days=days_ago))


def choose(administrator, folder, kept=2):
    chosen = {"backs_up_nightly": "on", "backup_hour": 4, "backups_kept": kept, "backup_folder": folder}
    return client_of(administrator).post(reverse("backups"), chosen)


def test_each_night_has_one_backup_and_only_the_oldest_nightly_ones_go(administrator, tmp_path):
    old = [f"tablekeep-2020-01-0{day}-040000-nightly.zip" for day in (1, 2)]
    others = ["tablekeep-2019-01-01-040000-manual.zip", "tablekeep-notes.zip"]
    for name in (*old, *others):
        (tmp_path / name).touch()
    choose(administrator, tmp_path)
    routine.back_up_nightly()
    assert not Job.objects.exists()
    founded(days_ago=1)
    for _ in range(2):
        routine.back_up_nightly()
        run_jobs()
    [new] = {path.name for path in tmp_path.iterdir()} - {old[1], *others}
    assert (Job.objects.get().state, is_zipfile(tmp_path / new)) == ("done", True)
    assert all((tmp_path / name).exists() for name in (old[1], *others))

    client = client_of(administrator)
    assert "Last backup: " in client.get(reverse("backups")).text
    assert client.get(reverse("backup_download", args=[new])).getvalue() == (tmp_path / new).read_bytes()
    assert client.get(reverse("backup_download", args=["tablekeep-notes.zip"])).status_code == 404


def test_administrators_are_warned_of_a_failure_until_one_succeeds(
    administrator, player, tmp_path, settings, mailoutbox, django_capture_on_commit_callbacks
):
    settings.SENDS_MAIL = True
    (disk := tmp_path / "disk").mkdir()
    choose(administrator, disk)
    disk.rmdir()
    founded(days_ago=1)
    routine.back_up_nightly()
    with django_capture_on_commit_callbacks(execute=True):
        run_jobs()
    assert [f"{disk} is missing" in client_of(each).get("/").text for each in (administrator, player)] == [True, False]
    assert [message.to for message in mailoutbox] == [["ada@example.org"]]

    disk.mkdir()
    client_of(administrator).post(reverse("backup_new"))
    run_jobs()
    assert "failed" not in client_of(administrator).get("/").text


def test_silence_is_a_warning_too(administrator):
    founded(days_ago=3)
    assert "No backup has been made" in client_of(administrator).get(reverse("site")).text


def test_a_folder_that_will_not_do_is_refused(administrator, settings, tmp_path):
    causes = {"backups": "whole path", tmp_path / "missing": "cannot write there", settings.STATIC_ROOT: "serves files"}
    for folder, cause in causes.items():
        assert cause in choose(administrator, folder).text
    assert Site.current().backup_folder == ""


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only an embedded site does")
def test_a_site_backs_itself_up_when_it_has_migrations_to_run(administrator, tmp_path):
    for plan in ([], [(Migration("0002_later", "campaigns"), False)]):
        emit_pre_migrate_signal(0, False, "default", apps=apps, plan=plan)
        assert len(list(tmp_path.glob("backups/*-before-upgrade.zip"))) == len(plan)
