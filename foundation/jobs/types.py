"""What a job does."""

from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any, ClassVar

from django.utils import timezone

from foundation.jobs.models import LEASE, Job, State
from foundation.registry import Registry

JOB_TYPES: Registry[type["JobType"]] = Registry("job type")
Progress = Callable[[float, float, str], None]  # as `JobType.progress`


def unwatched(done: float, total: float, step: str) -> None:
    """A `Progress` that does nothing."""


class Superseded(Exception):
    """The attempt's lease ran out, and another worker has taken the job."""


class JobType:
    """An instance is one attempt at one job. A `Refusal` from `run` ends the job and is shown to its owner."""

    name: ClassVar[str]
    title: ClassVar[str]
    done_template: ClassVar[str] = ""  # shown with `job` when it has succeeded
    time_limit: ClassVar[timedelta] = timedelta(hours=1)

    def __init__(self, job: Job) -> None:
        self.job = job

    def run(self) -> None:
        raise NotImplementedError

    def clean_up(self) -> None:
        """Removes what an attempt that failed or was killed left behind. It may be called twice."""

    def failed(self) -> None:
        """Called when there will be no more attempts."""

    def allowed(self) -> bool:
        """Asked before it runs, and whenever its owner looks at it."""
        return bool(self.job.owner and self.job.owner.is_active)

    def back_url(self) -> str:
        return "/"

    def next_url(self) -> str:
        """Where success takes its owner, if not to the job's own page."""
        return ""

    def progress(self, done: float, total: float, step: str = "") -> None:
        """Makes no query: the heartbeat thread saves it, so it shows even from inside a transaction."""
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
        """Raises `Superseded` if another worker has taken the job. Call it in a transaction, before writing."""
        self._save(due_at=timezone.now() + LEASE)

    def finish(self) -> None:
        """Called after `run`. Work that must not happen twice should call it in the transaction that commits it."""
        self._save(state=State.DONE, slot=None, finished_at=timezone.now(), result_name=self.job.result_name)

    def _save(self, **fields: Any) -> None:
        if not self.job.held().exclude(state=State.FAILED).update(**fields):
            raise Superseded


def attempt_at(job: Job) -> JobType:
    return JOB_TYPES[job.kind](job)
