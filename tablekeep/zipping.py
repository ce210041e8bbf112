"""What a site's backup and a campaign's archive are both written with."""

import os
import tempfile
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time, timedelta
from decimal import Decimal
from pathlib import Path
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils.duration import duration_iso_string

from rules.refusal import Refusal

UNFINISHED = ".unfinished"


@contextmanager
def new_zip(target: Path) -> Iterator[ZipFile]:
    """The file appears whole or not at all, and only its owner can read it."""
    try:
        with tempfile.TemporaryDirectory(UNFINISHED, f"{target.name}.", target.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            with draft.open("r+b") as file:
                with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
                    yield archive
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise Refusal(f"Cannot write {target}: {error.strerror}.") from None


def as_text(value: object) -> str:
    """For what JSON has no type. Django's own encoder would drop a time's microseconds."""
    match value:
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case bytes() | memoryview():
            return b64encode(value).decode()
        case Decimal() | UUID():
            return str(value)
    raise TypeError(f"JSON cannot hold a {type(value).__name__}.")
