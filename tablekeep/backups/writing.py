"""Makes a backup of one moment, while people play."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from zipfile import ZIP_STORED, ZipFile

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.utils import timezone

from foundation.db.snapshots import snapshot
from foundation.jobs.types import Progress, unwatched
from rules.refusal import Refusal
from tablekeep.backups.format import (
    MANIFEST,
    UPLOADS,
    BackupManifest,
    BackupTable,
    Migration,
    backed_up,
    columns_of,
    models_after,
    table_file,
)
from tablekeep.zipping import as_text, new_zip

ROWS_A_READ = 1000
UPLOADS_SHARE = 0.3  # of the progress bar


def applied_migrations() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def back_up(target: Path, progress: Progress = unwatched) -> BackupManifest:
    with new_zip(target) as archive:
        return _fill(archive, progress)


def _fill(archive: ZipFile, progress: Progress) -> BackupManifest:
    migrations = _known_migrations()
    models = backed_up(models_after(*migrations))
    # Pictures are written before their rows and deleted after, so a pass on each side of the snapshot gets all.
    _add_uploads(archive, progress)
    with snapshot():
        made_at = timezone.now()
        _add_uploads(archive, unwatched)
        uploads = len(archive.namelist())
        total, done = sum(model._base_manager.count() for model in models.values()), count()

        def tick() -> None:
            progress(UPLOADS_SHARE + (1 - UPLOADS_SHARE) * next(done) / total, 1, "Copying the database")

        tables = {label: _add_table(archive, label, model, tick) for label, model in models.items()}
    manifest = BackupManifest(made_at=made_at, migrations=migrations, tables=tables, uploads=uploads)
    archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
    return manifest


def _known_migrations() -> list[Migration]:
    applied = applied_migrations()
    if not applied:
        raise Refusal(f"There is no site to back up in {settings.DATA_DIR}. Check TABLEKEEP_DATA and DATABASE_URL.")
    if set(applied) - set(MigrationLoader(None).disk_migrations):
        raise Refusal("A newer Tablekeep has used this database, and only that one can back all of it up.")
    return applied


def _add_uploads(archive: ZipFile, progress: Progress) -> None:
    root, added = Path(settings.MEDIA_ROOT), set(archive.namelist())
    paths = [Path(folder, name) for folder, _, names in os.walk(root, followlinks=True) for name in names]
    for done, path in enumerate(paths):
        progress(UPLOADS_SHARE * done, len(paths), "Copying the pictures")
        if (name := UPLOADS + path.relative_to(root).as_posix()) not in added:
            with suppress(FileNotFoundError):
                archive.write(path, name, ZIP_STORED)


def _add_table(archive: ZipFile, label: str, model: type[Model], tick: Callable[[], None]) -> BackupTable:
    table = BackupTable(columns=list(columns_of(model)), rows=0)
    encode = json.JSONEncoder(default=as_text, separators=(",", ":")).encode
    with archive.open(table_file(label), "w", force_zip64=True) as file:
        for row in model._base_manager.order_by("pk").values_list(*table.columns).iterator(ROWS_A_READ):
            file.write(f"{encode(row)}\n".encode())
            table.rows += 1
            tick()
    return table
