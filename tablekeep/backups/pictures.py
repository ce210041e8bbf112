"""Restores a backup's uploads. Existing files are removed last, and only if the safety copy holds them."""

import filecmp
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings

from foundation.uploads.flushing import flush
from tablekeep.backups.format import UPLOADS
from tablekeep.backups.reading import Backup

SCRATCH = "restoring-"
SET_ASIDE = ".before-restore"


def folder() -> Path:
    return Path(settings.MEDIA_ROOT).resolve()


def sweep() -> None:
    """Removes what a killed restore had unpacked. Call it while no restore can be running."""
    for scratch in folder().parent.glob(f"{SCRATCH}*"):
        shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def unpacked(backup: Backup) -> Iterator[dict[Path, Path]]:
    """Unpacks the uploads to a scratch folder, and yields each one's destination and unpacked file."""
    with tempfile.TemporaryDirectory(prefix=SCRATCH, dir=folder().parent) as scratch:
        for name in backup.uploads:
            backup.files.copy(name, Path(scratch, name))
        yield {_place_of(name): Path(scratch, name) for name in backup.uploads}


@contextmanager
def joining(waiting: dict[Path, Path]) -> Iterator[None]:
    """Moves in the files whose destination is free, and removes them again if the block fails."""
    added = []
    try:
        for place in [place for place in waiting if not place.exists()]:
            place.parent.mkdir(parents=True, exist_ok=True)
            added.append(place)
            shutil.move(waiting.pop(place), place)
            flush(place)
        yield
    except Exception:
        for place in added:
            place.unlink(missing_ok=True)
        raise


def settle(backup: Backup, waiting: dict[Path, Path], safety_copy: Path | None) -> None:
    """Replaces and removes old uploads. One that the safety copy lacks is kept: it may be another database's."""
    copied = set()
    if safety_copy:
        with ZipFile(safety_copy) as saved:
            copied = {_place_of(name) for name in saved.namelist() if name.startswith(UPLOADS)}
    for place, file in waiting.items():
        if not filecmp.cmp(place, file, shallow=False):
            if place not in copied:
                place.rename(f"{place}{SET_ASIDE}")
            flush(file)
            shutil.move(file, place)
    for place in copied - set(map(_place_of, backup.uploads)):
        place.unlink(missing_ok=True)


def _place_of(name: str) -> Path:
    return folder() / name.removeprefix(UPLOADS)
