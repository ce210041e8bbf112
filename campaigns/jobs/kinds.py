"""What a job does. A subclass of `Kind` registers itself when its module is imported, in an app's `ready()`."""

from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any, ClassVar

from django.utils import timezone

from campaigns.jobs.models import Job, State
from campaigns.members.models import Member

KINDS: dict[str, type["Kind"]] = {}
Progress = Callable[[float, float, str], None]  # as `Kind.progress`


def unwatched(done: float, total: float, step: str) -> None:
    """The progress of work that has no bar."""


class Superseded(Exception):
    """The attempt was given up for dead, and the job belongs to another."""


class Kind:
    """An instance is one attempt at one job. A `Refusal` from `run` ends the job and is shown to its owner."""

    name: ClassVar[str]
    title: ClassVar[str]
    done_template: ClassVar[str] = ""  # shown with `job` when it has succeeded
    attempts: ClassVar[int] = 3
    time_limit: ClassVar[timedelta] = timedelta(hours=1)

    def __init_subclass__(cls) -> None:
        KINDS[cls.name] = cls

    def __init__(self, job: Job) -> None:
        self.job = job

    def run(self) -> None:
        raise NotImplementedError

    def clean_up(self) -> None:
        """Removes what an attempt that failed or was killed left behind. It may be called twice."""

    def failed(self) -> None:
        """Called when there will be no more attempts."""

    def allowed(self) -> bool:
        """Asked before it runs, and whenever its owner looks at it. A seat must still be theirs, in the same role."""
        job = self.job
        seats = Member.objects.current().filter(pk=job.member_id or 0, user=job.owner_id, role=job.role)
        return bool(job.owner and job.owner.is_active) and (not job.role or seats.exists())

    def back_url(self) -> str:
        return self.job.member.campaign.get_absolute_url() if self.job.member else "/"

    def next_url(self) -> str:
        """Where success takes its owner, if not to the job's own page."""
        return ""

    @property
    def member(self) -> Member:
        assert self.job.member, "This job was started without a seat."
        return self.job.member

    def progress(self, done: float, total: float, step: str = "") -> None:
        """Costs no query: the heartbeat carries it, so it shows from inside a transaction too."""
        self.job.percent = min(100, int(100 * done / total)) if total else 0
        self.job.step = step[:200] or self.job.step

    def note(self, **facts: Any) -> None:
        """Stores JSON in `job.notes`, for `clean_up` or the finished page."""
        self.job.notes |= facts
        self._save(notes=self.job.notes)

    def result(self, filename: str) -> Path:
        """Where to write the file that the owner will download under this name."""
        self.job.result_name = filename
        self.job.folder.mkdir(parents=True, exist_ok=True)
        return self.job.result_path

    def confirm_claim(self) -> None:
        """Inside a transaction, stops an attempt that has been given up for dead before it writes."""
        self._save(heard_at=timezone.now())

    def finish(self) -> None:
        """Follows `run` by itself. Work that must not happen twice calls it inside the transaction that commits it."""
        self._save(state=State.DONE, slot=None, finished_at=timezone.now(), result_name=self.job.result_name)

    def _save(self, **fields: Any) -> None:
        if not Job.objects.filter(pk=self.job.pk, claim=self.job.claim).update(**fields):
            raise Superseded


def kind_of(job: Job) -> Kind:
    return KINDS[job.kind](job)
