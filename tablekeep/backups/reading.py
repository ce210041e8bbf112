"""Opens a backup, and says why if this site cannot use it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from foundation.uploads.zips import SafeZip
from rules.refusal import Refusal
from tablekeep.backups import format as layout
from tablekeep.backups.format import MANIFEST, UPLOADS, VERSION, BackupManifest, backed_up, columns_of, models_after

LONGEST_LINE = 64 * 2**20
NEWER = "This backup was made by a newer Tablekeep. Upgrade, then restore it."


def damaged(cause: str) -> Refusal:
    return Refusal(f"The backup is damaged: {cause}.")


@dataclass(frozen=True)
class Backup:
    files: SafeZip
    manifest: BackupManifest
    models: dict[str, type[Model]]  # as they were when it was made

    @property
    def uploads(self) -> list[str]:
        return [name for name in self.files if name.startswith(UPLOADS)]

    def rows(self, label: str) -> Iterator[Any]:
        count = 0
        with self.files.open(layout.table_file(label)) as file:
            while line := file.readline(LONGEST_LINE):
                count += 1
                yield json.loads(line)
        if count != (promised := self.manifest.tables[label].rows):
            raise damaged(f"{label} has {count} rows, and should have {promised}")


@contextmanager
def opened(path: Path) -> Iterator[Backup]:
    with SafeZip(path, most_bytes=layout.MOST_BYTES, most_files=layout.MOST_FILES) as files:
        manifest = _manifest(files)
        if set(manifest.migrations) - set(MigrationLoader(None).disk_migrations):
            raise Refusal(NEWER)
        backup = Backup(files, manifest, backed_up(models_after(*manifest.migrations)))
        _check_contents(backup)
        yield backup


def _manifest(files: SafeZip) -> BackupManifest:
    if MANIFEST not in files:
        raise Refusal(f"That is not a backup of a Tablekeep site: it has no {MANIFEST}.")
    try:
        match stated := json.loads(files.read(MANIFEST, most_bytes=2**20)):
            case {"format": "tablekeep-backup", "version": int(version)} if version > VERSION:
                raise Refusal(NEWER)
            case {"format": "tablekeep-backup"}:
                return BackupManifest.model_validate(stated)
    except (ValueError, RecursionError):
        raise damaged(f"{MANIFEST} cannot be read") from None
    raise Refusal(f"That is not a backup of a Tablekeep site: another program wrote its {MANIFEST}.")


def _check_contents(backup: Backup) -> None:
    stated = {label: sorted(table.columns) for label, table in backup.manifest.tables.items()}
    expected = {label: sorted(columns_of(model)) for label, model in backup.models.items()}
    if not expected:
        raise damaged("it lists no migrations")
    for label in sorted(stated | expected):
        if stated.get(label) != expected.get(label):
            raise damaged(f"the table {label} is not what its migrations make")
        if layout.table_file(label) not in backup.files:
            raise damaged(f"the table {label} is missing")
    if len(backup.uploads) != backup.manifest.uploads:
        raise damaged(f"it has {len(backup.uploads)} uploads, and should have {backup.manifest.uploads}")
