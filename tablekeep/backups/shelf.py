"""The folder in which a site keeps its own backups. Only files with these names are ever listed or deleted."""

import re
import shutil
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from campaigns.jobs.kinds import Progress, unwatched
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


def add(folder: Path, occasion: Occasion, keep: int, progress: Progress = unwatched) -> Path:
    """Older ones of the same occasion go only once the new one is safely written."""
    if folder == default_folder():
        folder.mkdir(mode=0o700, exist_ok=True)
    elif not folder.is_dir():  # Making it would quietly fill this disk when another has come unmounted.
        raise Refusal(f"The folder {folder} is missing.")
    target = folder / f"tablekeep-{timezone.now():{STAMP}}-{occasion}.zip"
    back_up(target, progress)
    others = [each.path for each in kept_in(folder) if each.occasion == occasion and each.path != target]
    for path in others[keep - 1 :]:
        path.unlink(missing_ok=True)
    return target


def sweep(folder: Path, occasion: Occasion) -> None:
    """Removes what a killed backup left."""
    for draft in folder.glob(f"tablekeep-*-{occasion}.zip.*{UNFINISHED}"):
        shutil.rmtree(draft, ignore_errors=True)
