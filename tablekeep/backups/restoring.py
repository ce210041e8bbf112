"""Rebuilds the database as it was, fills it and migrates it, in one transaction: a failure changes nothing."""

import shutil
from collections.abc import Collection, Iterable
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.core.management.sql import emit_post_migrate_signal
from django.db import DataError, IntegrityError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from django.template.defaultfilters import filesizeformat

from campaigns.core.users import User
from foundation.db import bulk
from rules.refusal import Refusal
from tablekeep.backups import pictures, store
from tablekeep.backups.format import Migration, columns_of, models_after
from tablekeep.backups.reading import Backup, damaged
from tablekeep.backups.writing import applied_migrations

ROWS_A_WRITE = 1000


def site_is_empty() -> bool:
    return User._meta.db_table not in connection.introspection.table_names() or not User.objects.exists()


def restore(backup: Backup) -> Path | None:
    """Returns the safety copy of the site that it replaced, if there was one."""
    clear_up()
    _check_room(backup, pictures.folder().parent)
    with pictures.unpacked(backup) as waiting:
        safety_copy = None if site_is_empty() else store.add(store.default_folder(), store.Occasion.RESTORE)
        # SQLite changes its schema only with these checks off, and they cannot be turned off inside a transaction.
        # Until the commit the old rows still need the old files, so the new ones only join them.
        with ExitStack() as arrivals, connection.constraint_checks_disabled(), transaction.atomic():
            _rebuild(backup)
            arrivals.enter_context(pictures.joining(waiting))
        pictures.settle(backup, waiting, safety_copy)
    return safety_copy


def clear_up() -> None:
    """Removes what a killed restore left behind. Call it inside `locks.alone()`."""
    pictures.sweep()
    store.sweep(store.default_folder(), store.Occasion.RESTORE)


def _check_room(backup: Backup, folder: Path) -> None:
    needed, free = sum(backup.files.sizes.values()), shutil.disk_usage(folder).free
    if needed > free:
        raise Refusal(f"The backup unpacks to {filesizeformat(needed)}, and {folder} has {filesizeformat(free)} free.")


def _rebuild(backup: Backup) -> None:
    _drop_tables()
    _migrate(backup.manifest.migrations)
    tables = [model._meta.db_table for model in backup.models.values()]
    _execute(connection.ops.sql_flush(no_style(), tables, allow_cascade=True))  # A migration may add rows of its own.
    for label, model in backup.models.items():
        try:
            _load(model, backup.manifest.tables[label].columns, backup.rows(label))
        except (ValueError, TypeError, OverflowError, ValidationError, DataError, IntegrityError) as error:
            raise damaged(f"a row of {label} holds a value that does not fit") from error
    try:
        connection.check_constraints()
    except IntegrityError as error:
        raise damaged(f"a row points to one that is missing ({str(error).splitlines()[0]})") from None
    _execute(connection.ops.sequence_reset_sql(no_style(), list(backup.models.values())))
    _migrate()
    emit_post_migrate_signal(0, False, connection.alias)


def _drop_tables() -> None:
    ours = {model._meta.db_table for model in models_after(*applied_migrations())} | {"django_migrations"}
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    present = ours.intersection(connection.introspection.table_names())
    _execute(f"DROP TABLE {connection.ops.quote_name(table)}{cascade}" for table in present)


def _migrate(only: Collection[Migration] = ()) -> None:
    def settle(action: str, *details: Any) -> None:
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()  # Postgres will not alter a table whose checks are still pending.

    executor = MigrationExecutor(connection, settle)
    latest = executor.loader.graph.leaf_nodes()
    steps = executor.migration_plan(latest)
    executor.migrate(latest, [step for step in steps if not only or (step[0].app_label, step[0].name) in only])


def _load(model: type[Model], columns: list[str], rows: Iterable[Any]) -> None:
    """In plain SQL, because the ORM would stamp each `auto_now` field with today."""
    fields, database = [columns_of(model)[name] for name in columns], connections[connection.alias]
    prepared = (
        [field.get_db_prep_save(field.to_python(value), database) for field, value in zip(fields, row, strict=True)]
        for row in rows
    )
    while batch := list(islice(prepared, ROWS_A_WRITE)):
        bulk.insert(model, [str(field.column) for field in fields], batch)


def _execute(statements: Iterable[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
