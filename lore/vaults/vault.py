"""A zip of notes: what is in it, and which file a link means."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from django.core.files.uploadedfile import SimpleUploadedFile

from foundation.uploads import images
from foundation.uploads.zips import SafeZip
from lore.vaults.notes import TOO_LONG, VaultNote, read_note
from lore.wiki.models import LONGEST_TEXT
from rules.refusal import Refusal
from rules.text.words import plain

MOST_NOTES = 5_000
MOST_TEXT_MEGABYTES = 50
MOST_FILES = 30_000  # with those that are skipped, such as a vault's plugins
MOST_BYTES = 2 << 30

NOTE_ENDINGS = (".md", ".markdown")


def is_note(path: str) -> bool:
    return path.lower().endswith(NOTE_ENDINGS)


def is_picture(path: str) -> bool:
    return path.lower().endswith(images.ENDINGS)


def _is_clutter(path: str) -> bool:
    return any(part.startswith(".") or part in ("__MACOSX", "Thumbs.db", "desktop.ini") for part in path.split("/"))


class Vault:
    def __init__(self, archive: SafeZip) -> None:
        self._archive = archive
        self.paths = sorted(path for path in archive if not _is_clutter(path))
        self.note_paths = [path for path in self.paths if is_note(path)]
        self._check_size()
        self._by_ending: dict[str, list[str]] = defaultdict(list)
        self._by_path = {plain(path): path for path in self.paths}
        for path in sorted(self.paths, key=lambda path: path.count("/")):
            parts = plain(path).split("/")[-20:]
            for start in range(len(parts)):
                self._by_ending["/".join(parts[start:])].append(path)

    def _check_size(self) -> None:
        if not self.note_paths:
            raise Refusal("The zip holds no Markdown notes: no file’s name ends in .md, outside dot-folders.")
        if len(self.note_paths) > MOST_NOTES:
            raise Refusal(f"The zip holds {len(self.note_paths):,} notes, and the limit is {MOST_NOTES:,}.")
        if sum(self._archive.sizes[path] for path in self.note_paths) > MOST_TEXT_MEGABYTES << 20:
            raise Refusal(f"The notes hold more text than the limit of {MOST_TEXT_MEGABYTES} MB.")

    def note(self, path: str) -> VaultNote:
        if self._archive.sizes[path] > 5 * LONGEST_TEXT:
            raise Refusal(TOO_LONG)
        return read_note(path, self._archive.read(path, most_bytes=5 * LONGEST_TEXT))

    def picture(self, path: str, longest_side: int) -> bytes:
        upload = SimpleUploadedFile("picture", images.unzipped(self._archive, path))
        return images.redraw(upload, longest_side=longest_side, field="")

    def check_picture(self, path: str) -> None:
        images.check(images.unzipped(self._archive, path))

    def meant_by(self, target: str, source: str) -> list[str]:
        """The files that a link may mean: the one at that relative path, or else those whose paths end with it."""
        folder = str(PurePosixPath(source).parent)
        names = [target.replace("\\", "/") + ending for ending in (*NOTE_ENDINGS, "")]
        for name in names:
            if path := self._by_path.get(plain(posixpath.normpath(posixpath.join(folder, name)))):
                return [path]
            if paths := self._by_ending.get(plain(posixpath.normpath(f"/{name}").lstrip("/"))):
                return paths
        return []


@contextmanager
def opened(source: Path) -> Iterator[Vault]:
    with SafeZip(source, most_bytes=MOST_BYTES, most_files=MOST_FILES) as archive:
        yield Vault(archive)
