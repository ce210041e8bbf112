"""Syncs a file to disk before the commit that names it, or a power cut could leave a row without its file."""

import errno
import os
from pathlib import Path

FOLDERS_ABOVE = 3  # its own, such as a campaign's; the one that holds those; and the data folder


def flush(path: Path) -> None:
    """Syncs the file, and then the folders above it, any of which may be new."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())
    if os.name == "posix":  # Windows cannot open a folder.
        for folder in path.parents[:FOLDERS_ABOVE]:
            _flush_folder(folder)


def _flush_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno != errno.EINVAL:  # Some network file systems cannot flush one.
            raise
    finally:
        os.close(descriptor)
