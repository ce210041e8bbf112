"""For the lookups and writes on every roll's path, which the ORM takes longer to word than the database to run."""

import json
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import Field, Model

from foundation.ids import searchable

M = TypeVar("M", bound=Model)
Wanted = bool | int | str | tuple[str, ...]
Stored = tuple[Any, ...]  # a row's columns as the database gave them, the primary key first


def rows_where(model: type[M], *, lock: bool = False, **wanted: Wanted) -> list[M]:
    """The rows whose columns have these values, or one of a tuple's, oldest first. No manager filters them."""
    return [row_from(model, stored) for stored in stored_where(model, lock=lock, **wanted)]


def stored_where(model: type[Model], *, lock: bool = False, **wanted: Wanted) -> list[Stored]:
    tests, values = [], list[object]()
    for column, value in wanted.items():
        if isinstance(value, bool):  # SQLite uses a partial index only if the SQL itself has its condition.
            tests.append(f'"{column}"' if value else f'NOT "{column}"')
        else:
            choices = value if isinstance(value, tuple) else (value,)
            tests.append(f'"{column}" IN ({", ".join(["%s"] * len(choices))})')
            values += map(searchable, choices)
    locking = " FOR UPDATE" if lock and connections[DEFAULT_DB_ALIAS].features.has_select_for_update else ""
    return sorted(run(f"{select_from(model)} WHERE {' AND '.join(tests)}{locking}", values), key=itemgetter(0))


def run(sql: str, values: Sequence[object]) -> list[Stored]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, list[Any](values))
        found: list[Stored] = cursor.fetchall()
        return found


@cache
def select_from(model: type[Model]) -> str:
    return f'SELECT {_columns(model._meta.concrete_fields)} FROM "{model._meta.db_table}"'


def row_from(model: type[M], stored: Stored) -> M:
    values = list(stored)
    for place, convert in _conversions(model):
        if values[place] is not None:
            values[place] = convert(values[place])
    return model.from_db(DEFAULT_DB_ALIAS, _names(model), values)


def copy_of(row: M) -> M:
    """Another instance with the same columns. It shares their JSON, which must be replaced and never edited."""
    names = _names(type(row))
    return type(row).from_db(DEFAULT_DB_ALIAS, names, [getattr(row, name) for name in names])


def insert(rows: Sequence[Model]) -> None:
    """Saves new rows of one model, and gives them their primary keys. It sends no signals."""
    database = connections[DEFAULT_DB_ALIAS]
    for start in range(0, len(rows), 200):  # SQLite limits a statement's values.
        batch, fields = rows[start : start + 200], rows[0]._meta.concrete_fields[1:]
        values = [field.get_db_prep_save(field.pre_save(row, True), database) for row in batch for field in fields]
        for row, (pk,) in zip(batch, sorted(run(_insertion(type(rows[0]), len(batch)), values)), strict=True):
            row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


def update(row: Model, *names: str) -> None:
    """Saves these fields of a stored row. It sends no signals."""
    database, fields = connections[DEFAULT_DB_ALIAS], list[Any](map(row._meta.get_field, names))
    values = [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    with database.cursor() as cursor:
        cursor.execute(f'UPDATE "{row._meta.db_table}" SET {columns} WHERE "id" = %s', [*values, row.pk])


@lru_cache(100)
def _insertion(model: type[Model], count: int) -> str:
    fields = model._meta.concrete_fields[1:]
    places = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * count)
    return f'INSERT INTO "{model._meta.db_table}" ({_columns(fields)}) VALUES {places} RETURNING "id"'


def _columns(fields: Sequence["Field[Any, Any]"]) -> str:
    return ", ".join(f'"{field.column}"' for field in fields)


@cache
def _names(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


def _in_utc(moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


@cache
def _conversions(model: type[Model]) -> list[tuple[int, Callable[[Any], Any]]]:
    """Both drivers give JSON as text, and SQLite's leaves the zone off a time."""
    kinds: dict[type, Callable[[Any], Any]] = {models.JSONField: _from_json, models.DateTimeField: _in_utc}
    fields = enumerate(model._meta.concrete_fields)
    return [(place, kinds[type(field)]) for place, field in fields if type(field) in kinds]


def _from_json(stored: object) -> Any:
    return json.loads(stored) if isinstance(stored, str) else stored
