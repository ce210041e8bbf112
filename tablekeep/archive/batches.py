"""Saves imported rows a few at a time, since on SQLite every roll on the site waits for each transaction."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.db import IntegrityError, connection, connections, transaction
from django.db.models import Model

from foundation.db import bulk
from tablekeep.archive.format import damaged
from tablekeep.archive.reading import ArchiveLine

ROWS_A_BATCH = 200
BYTES_A_BATCH = 256 * 1024


def batches_of(lines: Iterable[ArchiveLine]) -> Iterator[list[ArchiveLine]]:
    batch, size = [], 0
    for line in lines:
        batch.append(line)
        size += line.size
        if len(batch) == ROWS_A_BATCH or size >= BYTES_A_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def save(rows: Sequence[Model], place: str) -> None:
    """Not by `bulk_create`, which would stamp each `auto_now_add` field with today."""
    if not rows:
        return
    model, database = type(rows[0]), connections[connection.alias]
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    ready: list[list[Any]] = [
        [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields] for row in rows
    ]
    try:
        with bulk.giving_way(), transaction.atomic():
            bulk.insert(model, [str(field.column) for field in fields], ready)
    except IntegrityError:
        raise damaged(f"{place} holds twice what a campaign can have only once") from None
