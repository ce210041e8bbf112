"""Opens an archive, and says why if this site cannot use it."""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from foundation.uploads import images
from foundation.uploads.zips import SafeZip
from rules.games import games
from rules.refusal import Refusal
from tablekeep.archive import format as layout
from tablekeep.archive.checks import blaming
from tablekeep.archive.format import FORMAT, MANIFEST, VERSION, ArchiveManifest, damaged, rows_file, upload_file
from tablekeep.archive.tables import CAMPAIGN, EVENTS, TABLES, ArchiveTable
from tablekeep.backups import format as backups

LONGEST_MANIFEST = 4 * 2**20
NEWER = "This archive was made by a newer Tablekeep. Upgrade the site, then import it."
FOREIGN = "That is not a Tablekeep campaign archive"
NUL = re.compile(rb"(?<!\\)((?:\\\\)*)\\u0000")  # SQLite stores it, and Postgres cannot.


@dataclass(frozen=True)
class ArchiveLine:
    place: str
    size: int
    values: dict[str, Any]


@dataclass(frozen=True)
class Archive:
    files: SafeZip
    folder: str  # the top folder that rezipping may have added
    manifest: ArchiveManifest

    @property
    def picture_bytes(self) -> int:
        return sum(self.files.sizes[self.folder + upload_file(name)] for name in self.manifest.uploads)

    def campaign(self) -> dict[str, Any]:
        with blaming(MANIFEST):
            return _values(CAMPAIGN, json.dumps(self.manifest.campaign).encode())

    def lines(self, table: ArchiveTable) -> Iterator[ArchiveLine]:
        name, promised, found = rows_file(table.name), self.manifest.rows.get(table.name, 0), 0
        for number, text in self._numbered(name) if table.name in self.manifest.rows else ():
            if (found := found + 1) > promised:
                break
            with blaming(place := f"{name}, line {number}"):
                values = _values(table, text)
            yield ArchiveLine(place, len(text), values)
        if found != promised:
            raise damaged(f"{name} has {'more' if found > promised else found} rows, and should have {promised}")

    def _numbered(self, name: str) -> Iterator[tuple[int, bytes]]:
        with self.files.open(self.folder + name) as file:
            for number in count(1):
                if not (text := file.readline(layout.LONGEST_LINE)):
                    return
                if len(text) == layout.LONGEST_LINE or number > layout.MOST_ROWS:
                    raise damaged(f"{name} is too long at line {number}")
                if text := text.removeprefix(BOM_UTF8).strip():
                    yield number, text

    def upload(self, name: str) -> bytes:
        return images.unzipped(self.files, self.folder + upload_file(name), most_bytes=layout.LARGEST_PICTURE)


def _values(table: ArchiveTable, text: bytes) -> dict[str, Any]:
    return table.validator.validate_json(NUL.sub(rb"\1\\ufffd", text) if rb"\u0000" in text else text)


@contextmanager
def opened(path: Path) -> Iterator[Archive]:
    with SafeZip(path, most_bytes=layout.MOST_BYTES, most_files=layout.MOST_FILES) as files:
        folder = _folder(files)
        archive = Archive(files, folder, _manifest(files.read(folder + MANIFEST, most_bytes=LONGEST_MANIFEST)))
        _check_contents(archive)
        yield archive


def _folder(files: SafeZip) -> str:
    folders = [name.removesuffix(MANIFEST) for name in files if name.rpartition("/")[2] == MANIFEST]
    if len(folders) > 1:
        raise Refusal(f"The zip holds {len(folders)} files called {MANIFEST}. Import one campaign at a time.")
    if not folders and backups.MANIFEST in files:
        raise Refusal(f"{FOREIGN}, but a backup of a whole site. Its administrator can use the restore command.")
    if not folders:
        raise Refusal(f"{FOREIGN}: it has no {MANIFEST}.")
    return folders[0]


def _manifest(text: bytes) -> ArchiveManifest:
    try:
        stated = json.loads(text)
    except (ValueError, RecursionError):
        raise damaged(f"{MANIFEST} is not JSON") from None
    if not isinstance(stated, dict) or stated.get("format") != FORMAT:
        raise Refusal(f"{FOREIGN}: another program wrote its {MANIFEST}.")
    if isinstance(version := stated.get("version"), int) and version > VERSION:
        raise Refusal(NEWER)
    with blaming(MANIFEST):
        return ArchiveManifest.model_validate(stated)


def _check_contents(archive: Archive) -> None:
    manifest = archive.manifest
    if (game := archive.campaign()["game_slug"]) not in games():
        raise Refusal(f"The campaign is for the game “{game}”, which this site lacks. Upgrade the site.")
    if strange := set(manifest.rows) - {table.name for table in (*TABLES, EVENTS)}:
        raise damaged(f"version {VERSION} has no rows called “{min(strange)[:40]}”")
    if (rows := sum(manifest.rows.values())) > layout.MOST_ROWS:
        raise Refusal(f"The archive holds {rows:,} rows, and the limit is {layout.MOST_ROWS:,}.")
    for name in (*map(rows_file, manifest.rows), *map(upload_file, manifest.uploads)):
        if archive.folder + name not in archive.files:
            raise damaged(f"{name} is missing")
