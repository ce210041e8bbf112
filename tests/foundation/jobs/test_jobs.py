import os
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.core.files.base import ContentFile
from django.urls import reverse
from django.utils import timezone

from campaigns.core.members import Role
from campaigns.jobs import start_for
from campaigns.members.actions.seating import change_role, remove
from foundation.background.queues import work_on
from foundation.jobs import actions
from foundation.jobs.attempts import BROKEN, INTERRUPTED
from foundation.jobs.types import Superseded
from foundation.models import Job
from rules.refusal import Refusal
from tests.foundation.jobs.kinds import Shout, Stubborn
from tests.support.cast import client_of, fresh
from tests.support.jobs import claim, run_jobs


def shout(member, text=b"hello", **options):
    return start_for(Shout, member, upload=ContentFile(text, "quiet.txt"), **options)


def download(member, job):
    response = client_of(member).get(reverse("job_download", args=[job.uid]))
    return response.getvalue() if response.status_code == 200 else response.status_code


def fall_silent():
    Job.objects.update(due_at=timezone.now())
    work_on("jobs", Job.objects.get().pk)


def test_its_page_shows_progress_and_then_offers_the_result(player):
    job, client = shout(player), client_of(player)
    assert "<meter" in client.get(job.get_absolute_url()).text
    assert download(player, job) == 404
    run_jobs()
    finished = client.get(job.get_absolute_url(), {"live": ""}).text
    assert ("Download" in finished, "hx-trigger" in finished) == (True, False)
    assert download(player, job) == b"HELLO"


@pytest.mark.parametrize(("text", "error"), [(b"", "The file is empty."), (b"\xff", BROKEN)])
def test_a_failure_is_reported_and_leaves_no_files(player, text, error):
    job = shout(player, text)
    assert (run_jobs().state, fresh(job).error, list(job.folder.iterdir())) == ("failed", error, [])


def test_a_double_click_starts_one_job_and_nobody_can_fill_the_queue(player):
    assert shout(player, key="same") == shout(player, key="same")
    for _ in range(actions.MOST_UNFINISHED - 1):
        shout(player)
    with pytest.raises(Refusal, match="under way"):
        shout(player)


def test_whoever_loses_their_seat_or_role_loses_their_jobs(gm, player, other_player):
    finished = shout(player)
    run_jobs()
    shout(other_player)
    change_role(gm, player.uid, Role.SPECTATOR)
    remove(gm, other_player.uid)
    assert download(player, finished) == 404
    assert run_jobs().error == "You no longer have the right to do this."


def test_one_worker_gets_a_job_and_only_two_run_at_once(player):
    first, second, third = (shout(player).uid for _ in range(3))
    assert [bool(claim(uid)) for uid in (first, first, second, third)] == [True, False, True, False]


def test_a_silent_job_is_cleaned_up_and_tried_three_times(player):
    job, states = actions.start(Stubborn, player.user), []
    for _ in range(3):
        attempt = Stubborn(claim(job.uid))
        attempt.note(group=Group.objects.create(name="half").name)
        work_on("jobs", job.pk)
        assert fresh(job).state == "running"
        fall_silent()
        states.append(fresh(job).state)
        with pytest.raises(Superseded):
            attempt.finish()
    assert (states, fresh(job).error, Group.objects.count()) == (["waiting", "waiting", "failed"], INTERRUPTED, 0)


def test_a_result_expires_after_a_day(player):
    old, new = shout(player), shout(player)
    run_jobs()
    Job.objects.filter(pk=old.pk).update(finished_at=timezone.now() - timedelta(hours=25))
    os.utime(old.folder, (0, 0))
    assert download(player, old) == 404
    actions.expire()
    assert (Job.objects.get(), old.folder.exists(), new.folder.exists()) == (new, False, True)
