"""Each drill does one harm while the crowd plays, and undoes it. It returns what it saw beyond the usual audit."""

import resource
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus

import psutil
from django.contrib.auth.models import Group
from django.utils import timezone

from benchmarks.faults.site import Site
from campaigns.log.events import Notice
from campaigns.log.journal import writing
from campaigns.models import Member, User
from foundation.ids import random_id
from foundation.jobs.actions import start
from foundation.jobs.types import JobType
from foundation.models import Job
from tests.foundation.jobs.kinds import Patient, Stubborn
from tests.support.cast import PASSWORD, fresh
from tests.support.servers import has_ended, submit, wait_until

Drill = Callable[[Site], str]
NO_ANSWER = 0
LONG_ENTRY = "All work and no play. " * 1000
FLOOD = 300  # entries, which together overfill a socket's buffers


def _play_on(site: Site) -> None:
    site.crowd.wait_for(HTTPStatus.NO_CONTENT, round(site.size.rate * site.size.seconds))


def _suffer(site: Site, status: int) -> None:
    time.sleep(site.size.seconds)
    site.crowd.wait_for(status, 3)


def _halfway_through(kind: type[JobType]) -> Job:
    job = start(kind, User.objects.create_user(f"owner{random_id()}"))
    wait_until(lambda: fresh(job).percent == 50)
    return job


def do_no_harm(site: Site) -> str:
    _play_on(site)
    return ""


def kill_a_web_process(site: Site) -> str:
    site.webs[0].stop(signal.SIGKILL)
    _suffer(site, NO_ANSWER)
    site.webs[0].start()
    return ""


def restart_postgres(site: Site) -> str:
    site.postgres.crash()
    _suffer(site, HTTPStatus.SERVICE_UNAVAILABLE)
    with site.webs[0].client() as browser:
        browser.cookies.set("sessionid", site.crowd.tables[0].sign_ins[0])
        assert "database is not answering" in browser.get("/").text
        assert browser.get("/healthz").status_code == HTTPStatus.SERVICE_UNAVAILABLE
    site.postgres.start()
    return ""


def restart_redis(site: Site) -> str:
    with _job_under_way():
        # The worker then finds all its connections broken at once, as it does on a busy machine.
        site.worker.process.send_signal(signal.SIGSTOP)
        site.redis.crash()
        site.worker.process.send_signal(signal.SIGCONT)
        with _visit_without_redis(site) as remark:
            site.redis.start()
    return remark


@contextmanager
def _job_under_way() -> Iterator[None]:
    job = _halfway_through(Patient)
    try:
        yield
    finally:
        Job.objects.filter(pk=job.pk).update(notes={"released": True})
    wait_until(lambda: fresh(job).finished_at)
    assert (fresh(job).state, fresh(job).failures) == ("done", 0)


def freeze_redis(site: Site) -> str:
    """It keeps its connections and answers nothing, like a machine that is cut off."""
    site.redis.process.send_signal(signal.SIGSTOP)
    with _visit_without_redis(site) as remark:
        site.redis.process.send_signal(signal.SIGCONT)
    return remark


@contextmanager
def _visit_without_redis(site: Site) -> Iterator[str]:
    """Someone signs in, and asks for a download and for mail. Both come once the block has brought Redis back."""
    name = f"visitor{random_id()}"
    user = User.objects.create_user(name, f"{name}@example.org", PASSWORD)
    with site.webs[0].client() as browser:
        pages = [
            submit(browser, "/accounts/password/reset/", email=user.email),
            submit(browser, "/accounts/login/", login=name, password=PASSWORD),
            submit(browser, "/accounts/data/"),
        ]
    assert [page.status_code for page in pages] == [HTTPStatus.OK] * 3, pages
    job = Job.objects.get(owner=user)
    _play_on(site)
    site.crowd.settle()
    slowest = max(answer.elapsed for page in pages for answer in (page, *page.history))
    yield f"Signing in, asking for mail and starting a job took at most {slowest.total_seconds():.2f} s each."
    site.crowd.playing = True
    wait_until(lambda: site.redis.web_processes_listening() == len(site.webs))
    wait_until(lambda: fresh(job).finished_at and site.mailbox.to(user.email))
    assert (fresh(job).state, len(site.mailbox.to(user.email))) == ("done", 1)


def kill_the_worker(site: Site) -> str:
    job = _halfway_through(Stubborn)
    pool = psutil.Process(site.worker.process.pid).children() if site.redis else []
    site.worker.stop(signal.SIGKILL)
    for process in pool:
        process.kill()
    wait_until(lambda: has_ended(fresh(job).notes["pid"]))
    Job.objects.filter(pk=job.pk).update(due_at=timezone.now())
    site.worker.start()
    wait_until(lambda: fresh(job).finished_at)
    assert (fresh(job).state, Group.objects.get().name) == ("done", "attempt 2")
    return "Its job was cleaned up, and done once."


def stall_readers(site: Site) -> str:
    """Four browsers of a table stop reading, while far more is logged than their sockets hold."""
    stalled = site.crowd.browsers[:4]
    gm = Member.objects.get(campaign__slug=stalled[0].slug, role="gm")
    for browser in stalled:
        browser.stalled = True
    memory = []
    for _ in range(site.size.rounds):
        with writing(gm) as journal:
            for _ in range(FLOOD):
                journal.record(Notice(text=LONG_ENTRY))
        site.crowd.settle()
        site.crowd.playing = True
        memory.append(site.megabytes())
    for browser in stalled:
        browser.stalled = False
    return f"Memory after each {FLOOD * len(LONG_ENTRY) / 1e6:.1f} MB logged: {_figures(memory)} MB."


def reconnect_at_once(site: Site) -> str:
    memory, seconds = [], []
    for _ in range(site.size.rounds):
        began = time.monotonic()
        site.crowd.reconnect_at_once()
        seconds.append(time.monotonic() - began)
        memory.append(site.megabytes())
    return f"All were back within {max(seconds):.1f} s. Memory after each round: {_figures(memory)} MB."


def fill_the_disk(site: Site) -> str:
    """A limit on the size of its files makes SQLite's writes fail."""
    server = psutil.Process(site.webs[0].process.pid)
    usual = server.rlimit(resource.RLIMIT_FSIZE)
    server.rlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
    _suffer(site, HTTPStatus.INSUFFICIENT_STORAGE)
    server.rlimit(resource.RLIMIT_FSIZE, usual)
    return ""


def stop_a_web_process(site: Site) -> str:
    web = site.webs[0]
    streams = sum(browser.port == web.port for browser in site.crowd.browsers)
    began = time.monotonic()
    assert web.stop() == 0
    seconds = time.monotonic() - began
    web.start()
    return f"It stopped in {seconds:.2f} s, with {streams:,} streams open."


def _figures(megabytes: list[float]) -> str:
    return ", ".join(f"{figure:.0f}" for figure in megabytes)


ANYWHERE: list[Drill] = [do_no_harm, kill_a_web_process, kill_the_worker, reconnect_at_once, stall_readers]
ON_POSTGRES: list[Drill] = [*ANYWHERE, restart_postgres, restart_redis, freeze_redis, stop_a_web_process]
ON_SQLITE: list[Drill] = [*ANYWHERE, fill_the_disk, stop_a_web_process]
