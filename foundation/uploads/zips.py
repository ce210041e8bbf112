"""Reads a zip that anyone may have made. What is wrong with it is a `Refusal` that names the cause."""

import shutil
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from typing import IO, Self
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.template.defaultfilters import filesizeformat

from rules.refusal import Refusal

ENCRYPTED = 0x1
DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError)


class SafeZip:
    """Opening checks the directory without unpacking. No file may unpack to more than its stated size."""

    def __init__(self, source: Path | IO[bytes], *, most_bytes: int, most_files: int) -> None:
        self._zip = _opened(source)
        try:
            self.sizes = _checked(self._zip.infolist(), most_bytes, most_files)
        except Refusal:
            self._zip.close()
            raise
        self._entries = {_name(entry): entry for entry in self._zip.infolist()}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._zip.close()

    def __contains__(self, name: str) -> bool:
        return name in self.sizes

    def __iter__(self) -> Iterator[str]:
        """The names of its files, with `/` between folders."""
        return iter(self.sizes)

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        if name not in self:
            raise Refusal(f"The zip is incomplete: it has no “{name}”.")
        try:
            with self._zip.open(self._entries[name]) as file:
                yield file
        except DAMAGE:
            raise Refusal(f"The zip is damaged: “{name}” cannot be unpacked.") from None

    def read(self, name: str, *, most_bytes: int) -> bytes:
        if self.sizes.get(name, 0) > most_bytes:
            raise Refusal(f"“{name}” unpacks to more than the limit of {filesizeformat(most_bytes)}.")
        with self.open(name) as file:
            return file.read(self.sizes[name] + 1)

    def copy(self, name: str, target: Path) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        with self.open(name) as file, target.open("wb") as copy:
            shutil.copyfileobj(file, copy)


def _opened(source: Path | IO[bytes]) -> ZipFile:
    try:
        return ZipFile(source, metadata_encoding="utf-8")  # macOS writes UTF-8 without saying so.
    except UnicodeDecodeError as error:
        raise Refusal(
            f"A name in the zip is not in UTF-8: “{error.object[:100].decode(errors='replace')}”. "
            "Rename that file without accents, or make the zip with a program that writes names in UTF-8."
        ) from None
    except DAMAGE:
        if _beginning(source) == b"PK":
            raise Refusal("The zip is cut short or damaged. Copy or download it again.") from None
        raise Refusal("That is not a zip file.") from None


def _beginning(source: Path | IO[bytes]) -> bytes:
    if isinstance(source, Path):
        with source.open("rb") as file:
            return file.read(2)
    source.seek(0)
    return source.read(2)


def _checked(entries: list[ZipInfo], most_bytes: int, most_files: int) -> dict[str, int]:
    files = [entry for entry in entries if not _name(entry).endswith("/")]
    if len(files) > most_files:
        raise Refusal(f"The zip holds {len(files):,} files, and the limit is {most_files:,}.")
    if (size := sum(entry.file_size for entry in files)) > most_bytes:
        raise Refusal(f"The zip unpacks to {filesizeformat(size)}, and the limit is {filesizeformat(most_bytes)}.")
    sizes: dict[str, int] = {}
    for entry in files:
        _check(entry)
        if _name(entry) in sizes:
            raise Refusal(f"The zip holds two files called “{_name(entry)}”.")
        sizes[_name(entry)] = entry.file_size
    return sizes


def _name(entry: ZipInfo) -> str:
    return entry.filename.replace("\\", "/").removeprefix("./") or "/"  # Some Windows programs write backslashes.


def _check(entry: ZipInfo) -> None:
    path, shown = PureWindowsPath(_name(entry)), entry.filename[:100]  # Windows has the most ways to leave a folder.
    if path.anchor or ".." in path.parts or stat.S_ISLNK(entry.external_attr >> 16):
        raise Refusal(f"The zip holds a path that leaves its folder: “{shown}”.")
    if entry.header_offset < 0:
        raise Refusal("The zip is cut short or damaged. Copy or download it again.")
    if entry.flag_bits & ENCRYPTED:
        raise Refusal("The zip is protected by a password. Make one without.")
    # Python unpacks the other methods without a bound on memory.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Refusal(f"“{shown}” is packed by an unusual method. Make the zip again with the usual one, Deflate.")
