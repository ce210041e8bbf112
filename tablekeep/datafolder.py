"""The folder that holds a site's secret key, uploads, collected static files and SQLite database."""

import functools
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def create(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


@functools.cache
def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        create(folder)
        _write_once(path, secrets.token_urlsafe(50))
    return path.read_text().strip()


def _write_once(path: Path, text: str) -> None:
    """Web and worker may start together. Linking a finished file lets one win, and neither read half a key."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:  # Only its owner can read it.
        draft.write(text)
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            path.hardlink_to(draft.name)
