"""The pages and commands, and imports that do not finish."""

import asyncio
import shutil
import signal
import sys
from datetime import timedelta
from io import StringIO

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from campaigns.lifecycle.actions.deleting import purge_campaigns
from campaigns.models import Campaign, Event, User
from foundation.jobs.actions import start
from foundation.jobs.attempts import perform, wind_up
from foundation.jobs.types import attempt_at
from tablekeep.archive import importing
from tablekeep.archive.jobs import ImportCampaign
from tablekeep.archive.reading import opened
from tablekeep.serving import receiving
from tests.support.cast import client_of, fresh, make_character
from tests.support.exchanges import Exchange
from tests.support.jobs import claim, run_jobs
from tests.support.servers import Process, Server, shared_environment, wait_until
from tests.support.table import words
from tests.tablekeep.archive.samples import VERSION_1

IMPORT = "/campaigns/import/"


@pytest.fixture
def zoe(db):
    return User.objects.create_user("zoe", name="Zoë")


def sample():
    return SimpleUploadedFile("hive.zip", VERSION_1.read_bytes())


def test_a_gm_exports_from_the_settings_and_someone_imports_from_their_list(gm, player, zoe):
    make_character(player)
    client = client_of(gm)
    job_page = client.post(reverse("campaign_export", args=[gm.campaign.slug])).url
    job = run_jobs()
    assert "1 character, 0 pages" in words(client.get(job_page))
    download = client.get(reverse("job_download", args=[job.uid]))
    assert f"hive-run-{timezone.localdate()}.zip" in download["Content-Disposition"]

    client = client_of(zoe)
    assert IMPORT in client.get("/").text
    job_page = client.post(IMPORT, {"archive": SimpleUploadedFile("hive.zip", download.getvalue())}).url
    assert not run_jobs().input_path.exists()
    seat = zoe.seats.get()
    assert (seat.uid, seat.name, seat.role) == (gm.uid, "Zoë", "gm")
    assert reverse("members", args=[seat.campaign.slug]) in client.get(job_page).text


def test_a_refusal_is_shown_on_the_jobs_page(zoe):
    client = client_of(zoe)
    job_page = client.post(IMPORT, {"archive": SimpleUploadedFile("hive.zip", VERSION_1.read_bytes()[:999])}).url
    run_jobs()
    assert "The zip is cut short" in words(client.get(job_page))
    assert "Choose an archive" in words(client_of(zoe, htmx=True).post(IMPORT))


def test_an_import_that_is_killed_is_never_seen_and_is_done_once_afresh(zoe, uploads, monkeypatch):
    job = claim(start(ImportCampaign, zoe, upload=sample()).uid)
    with monkeypatch.context() as patch:
        patch.setattr(importing, "catch_up", lambda *_, **__: sys.exit())
        with pytest.raises(SystemExit):
            perform(attempt_at(job))
    assert Event.objects.exists()
    assert "Hive Run" not in client_of(zoe).get("/").text
    wind_up(job, retry=True)
    assert (Campaign.with_deleted.count(), Event.objects.count(), list(uploads.iterdir())) == (0, 0, [])
    assert run_jobs().state == "done"
    assert Campaign.with_deleted.get() == zoe.seats.current().get().campaign


def test_what_a_killed_command_leaves_is_purged_a_day_later(db, monkeypatch):
    with opened(VERSION_1) as archive:
        importing.Import(archive).begin()
    now = timezone.now()
    for days, left in ((0, 1), (1, 0)):
        monkeypatch.setattr(timezone, "now", lambda days=days: now + timedelta(days))
        purge_campaigns()
        run_jobs()
        assert Campaign.with_deleted.count() == left


def command(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def test_the_commands_move_a_campaign_or_say_why_not(gm, player, zoe, tmp_path):
    file, slug = tmp_path / "out.zip", gm.campaign.slug
    assert "as Greta sees it" in command("exportcampaign", slug, file)
    said = command("importcampaign", file, "--gm", "ZOE")
    assert zoe.seats.get().campaign.get_absolute_url() in said
    for arguments, cause in {
        ("exportcampaign", "nowhere", file): "no campaign “nowhere”",
        ("exportcampaign", slug, file, "--gm", "pavel"): "no GM called “pavel”",
        ("exportcampaign", slug, tmp_path): "is not a file",
        ("exportcampaign", slug, tmp_path / "no" / "out.zip"): "Cannot write",
        ("importcampaign", file, "--gm", "nobody"): "no account called “nobody”",
        ("importcampaign", tmp_path / "none.zip", "--gm", "zoe"): "No such file",
    }.items():
        with pytest.raises(CommandError, match=cause):
            command(*arguments)
    assert Campaign.with_deleted.count() == 2


def test_a_command_that_is_told_to_stop_leaves_nothing(zoe, uploads, monkeypatch):
    monkeypatch.setattr(importing, "catch_up", lambda *_, **__: signal.raise_signal(signal.SIGTERM))
    with pytest.raises(CommandError, match="stopped"):
        command("importcampaign", VERSION_1, "--gm", "zoe")
    assert (Campaign.with_deleted.count(), list(uploads.iterdir())) == (0, [])


def test_a_large_body_is_taken_only_from_someone_signed_in_one_at_a_time_and_within_its_limit(monkeypatch):
    async def uploads():
        app = receiving.Receiving(None, max_body_bytes=10)
        assert (await Exchange(b"x" * 11).through(app))[0] == 413
        stalled = asyncio.create_task(Exchange(b"x", finished=False).through(app))
        while not app.senders:
            await asyncio.sleep(0.01)
        assert (await Exchange(b"x").through(app))[0] == 429
        stalled.cancel()
        monkeypatch.setattr(receiving, "signed_in_user", lambda scope: None)
        assert (await Exchange(b"x", finished=False).through(app))[0] == 403

    monkeypatch.setattr(receiving, "signed_in_user", lambda scope: 1)
    asyncio.run(uploads())
    assert not list(settings.DATA_DIR.glob("jobs/receiving-*"))


def test_a_real_worker_imports_an_archive(transactional_db):
    environment = shared_environment()
    celery = Process(environment, "-m", "celery", "--app", "tablekeep", "worker", "--pool", "threads")
    job = start(ImportCampaign, User.objects.create_user("zoe"), upload=sample())
    with celery if settings.REDIS_URL else Server(environment):
        wait_until(lambda: fresh(job).finished_at)
    shutil.rmtree(settings.DATA_DIR / "uploads" / "demo-hive-run")
    assert (fresh(job).state, Campaign.objects.get().member_set.get(user=job.owner).role) == ("done", "gm")
