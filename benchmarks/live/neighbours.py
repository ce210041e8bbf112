"""The heavy work that other people ask of a site, all of it through its pages."""

import asyncio
import os
from collections.abc import Sequence
from itertools import count

import httpx
from django.urls import reverse
from django.utils import timezone

from benchmarks.live.browsers import CSRF_TOKEN
from benchmarks.live.measuring import PATIENCE_SECONDS
from benchmarks.live.seating import Table
from benchmarks.live.transfers import FILE_BYTES, download_slowly, upload_slowly
from campaigns.models import Campaign, Event, Member
from foundation.ids import random_id
from foundation.jobs.models import Job, State
from tablekeep.archive.jobs import ExportCampaign
from tests.support.servers import Server, wait_until

TRANSFERS_EACH_WAY = 4
ASKERS_OF_ODDS = 2


class Neighbours:
    """The first table exports and imports. The others ask for odds and move files."""

    def __init__(self, server: Server, tables: Sequence[Table]) -> None:
        self.server, self.tables = server, tables
        self.odds_answered = 0
        self._numbers = count()
        self._download = reverse("job_download", args=[_large_result(tables[-1]).uid])

    def start_export(self) -> Job:
        return self._start(reverse("campaign_export", args=[self.tables[0].slug]))

    def start_import(self, archive: bytes) -> Job:
        return self._start(reverse("campaign_import"), content=archive, headers={"Content-Type": "application/zip"})

    async def ask_and_transfer(self) -> None:
        """Until it is cancelled."""
        port = self.server.port
        async with asyncio.TaskGroup() as work:
            for table in self.tables[1 : 1 + ASKERS_OF_ODDS]:
                work.create_task(self._ask_for_odds(table))
            for table in self.tables[-TRANSFERS_EACH_WAY:]:
                work.create_task(upload_slowly(port, reverse("campaign_import"), table.sign_ins[0]))
                work.create_task(download_slowly(port, self._download, self.tables[-1].sign_ins[-1]))

    async def _ask_for_odds(self, table: Table) -> None:
        async with httpx.AsyncClient(**self._as_gm_of(table)) as client:
            for number in self._numbers:  # Each differs, so that none is remembered.
                answer = await client.get(
                    reverse("odds", args=[table.slug]), params={"expression": f"100d100+{number}"}
                )
                answer.raise_for_status()
                self.odds_answered += 1

    def _start(self, path: str, **request: object) -> Job:
        with httpx.Client(**self._as_gm_of(self.tables[0])) as client:
            page = client.post(path, **request).headers["Location"]
        return Job.objects.get(uid=page.split("/")[-2])

    def _as_gm_of(self, table: Table) -> dict[str, object]:
        cookies = {"sessionid": table.sign_ins[0], "csrftoken": CSRF_TOKEN}
        options = {"base_url": self.server.url, "timeout": PATIENCE_SECONDS, "trust_env": False, "verify": False}
        return options | {"cookies": cookies, "headers": {"X-CSRFToken": CSRF_TOKEN}}


def state_of(job: Job) -> str:
    job.refresh_from_db()
    if job.state == State.FAILED:
        raise RuntimeError(f"{job.kind} failed: {job.error}")
    return job.state


def result_of(job: Job) -> bytes:
    wait_until(lambda: state_of(job) == State.DONE, PATIENCE_SECONDS)
    return job.result_path.read_bytes()


def lengthen_log(table: Table, events: int) -> None:
    """Repeats the table's last roll."""
    campaign = Campaign.objects.get(slug=table.slug)
    last = Event.objects.filter(campaign=campaign, listed=True).values().latest("sequence")
    places = range(campaign.head + 1, campaign.head + 1 + events)
    copies = ({"id": None, "uid": random_id(), "key": "", "sequence": place, "step": place} for place in places)
    Event.objects.bulk_create((Event(**last | copy) for copy in copies), batch_size=500)
    Campaign.objects.filter(pk=campaign.pk).update(head=places[-1])


def _large_result(table: Table) -> Job:
    """A finished job whose file is too large to vanish into a socket's buffers."""
    member = Member.objects.get(pk=table.roller)
    job = Job.objects.create(
        kind=ExportCampaign.name,
        owner=member.user,
        arguments={"member": member.pk, "role": member.role},
        state=State.DONE,
        result_name="large.zip",
        finished_at=timezone.now(),
    )
    job.folder.mkdir(parents=True)
    job.result_path.write_bytes(os.urandom(FILE_BYTES))
    return job
