"""The folder in which a site keeps its own backups. Only files with these names are ever listed or deleted."""

import re
import shutil
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from itertools import count
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from foundation.jobs.types import Progress, unwatched
from rules.refusal import Refusal
from tablekeep.backups.writing import back_up
from tablekeep.zipping import UNFINISHED

STAMP = "%Y-%m-%d-%H%M%S"


class Occasion(StrEnum):
    NIGHTLY = "nightly"
    MANUAL = "manual"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"


NAME = re.compile(rf"tablekeep-(?P<stamp>\d{{4}}-\d\d-\d\d-\d{{6}})-(?P<occasion>{'|'.join(Occasion)})\.zip")


@dataclass(frozen=True)
class Kept:
    path: Path
    made_at: datetime
    occasion: Occasion
    size: int

    @property
    def label(self) -> str:
        return self.occasion.replace("-", " ").capitalize()


def default_folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def kept_in(folder: Path) -> list[Kept]:
    """The newest first."""
    named = ((path, NAME.fullmatch(path.name)) for path in sorted(folder.glob("tablekeep-*.zip"), reverse=True))
    return [
        Kept(
            path,
            datetime.strptime(name["stamp"], STAMP).replace(tzinfo=UTC),
            Occasion(name["occasion"]),
            path.stat().st_size,
        )
        for path, name in named
        if name
    ]


def add(folder: Path, occasion: Occasion, progress: Progress = unwatched) -> Path:
    if folder == default_folder():
        folder.mkdir(mode=0o700, exist_ok=True)
    elif not folder.is_dir():  # Its disk may be unmounted, and making it would fill this one.
        raise Refusal(f"The folder {folder} is missing.")
    moments = (timezone.now() + timedelta(seconds=later) for later in count())
    paths = (folder / f"tablekeep-{moment:{STAMP}}-{occasion}.zip" for moment in moments)
    back_up(target := next(path for path in paths if not path.exists()), progress)
    return target


def prune(newest: Path, occasion: Occasion, keep: int) -> None:
    """Deletes all but the last `keep` backups. `newest` always stays, even if the clock has gone back."""
    others = [each.path for each in kept_in(newest.parent) if each.occasion == occasion and each.path != newest]
    for path in others[keep - 1 :]:
        path.unlink(missing_ok=True)


def expire(occasion: Occasion, keep: int, age: timedelta) -> None:
    """Of those in the data folder, the ones that are both old and not among the last."""
    for each in [each for each in kept_in(default_folder()) if each.occasion == occasion][keep:]:
        if timezone.now() - each.made_at > age:
            each.path.unlink(missing_ok=True)


def sweep(folder: Path, occasion: Occasion) -> None:
    """Removes what a killed backup left."""
    for draft in folder.glob(f"tablekeep-*-{occasion}.zip.*{UNFINISHED}"):
        shutil.rmtree(draft, ignore_errors=True)
