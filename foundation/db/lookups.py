"""For the lookups and writes on every roll's path, which the ORM takes longer to word than the database to run."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import cache, lru_cache
from itertools import product
from operator import itemgetter
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.utils import CursorWrapper
from django.db.models import Field, Model
from django.db.models.base import ModelState

from foundation.ids import searchable

PLAIN = {bool, int, str, type(None)}
M = TypeVar("M", bound=Model)
Wanted = bool | int | str | tuple[str, ...] | tuple[int, ...]
Stored = tuple[Any, ...]  # a row's columns as the database gave them, the primary key first
Lookup = tuple[type[Model], Mapping[str, int | str]]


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


def stored_together(*lookups: Lookup) -> list[Stored | None]:
    """One row for each lookup, in one query. If the first finds none, neither do the rest."""
    sql, spans = _joined(tuple([(model, *wanted) for model, wanted in lookups]))
    values = [searchable(value) for _, wanted in (*lookups[1:], lookups[0]) for value in wanted.values()]
    for found in run(sql, values):
        return [None if found[span.start] is None else found[span] for span in spans]
    return [None] * len(lookups)


@cache
def _joined(lookups: tuple[tuple[Any, ...], ...]) -> tuple[str, list[slice]]:
    columns, spans, tables, tests = list[str](), [], [], []
    for model, *wanted in lookups:
        table, fields = f'"{model._meta.db_table}"', model._meta.concrete_fields
        spans.append(slice(len(columns), len(columns) + len(fields)))
        columns += [f'{table}."{field.column}"' for field in fields]
        tables.append(table)
        tests.append(" AND ".join(f'{table}."{column}" = %s' for column in wanted))
    joins = "".join(f" LEFT JOIN {table} ON {test}" for table, test in zip(tables[1:], tests[1:], strict=True))
    return f"SELECT {', '.join(columns)} FROM {tables[0]}{joins} WHERE {tests[0]}", spans


def run(sql: str, values: Sequence[object]) -> list[Stored]:
    with _cursor() as cursor:
        cursor.execute(sql, list[Any](values))
        found: list[Stored] = cursor.fetchall()
        return found


def _cursor() -> CursorWrapper:
    database = connections[DEFAULT_DB_ALIAS]
    cursor: CursorWrapper = getattr(database, "preparing_cursor", database.cursor)()
    return cursor


@cache
def select_from(model: type[Model]) -> str:
    return f'SELECT {_columns(model._meta.concrete_fields)} FROM "{model._meta.db_table}"'


def row_from(model: type[M], stored: Stored) -> M:
    values = list(stored)
    for place, convert in _conversions(model):
        if values[place] is not None:
            values[place] = convert(values[place])
    return _instance(model, values)


def copy_of(row: M) -> M:
    """Another instance with the same columns. It shares their JSON, which must be replaced and never edited."""
    return _instance(type(row), map(vars(row).__getitem__, _names(type(row))))


def new(model: type[M], /, **columns: object) -> M:
    """An unsaved row. Its foreign keys are given as columns, such as `campaign_id`."""
    row = _instance(model, [columns.pop(name) if name in columns else default() for name, default in _defaults(model)])
    assert not columns, f"{model.__name__} has no {list(columns)}"
    row._state.adding, row._state.db = True, None
    return row


def _instance(model: type[M], values: Iterable[object]) -> M:
    """Made as unpickling makes one, which skips the defaults and signals of the model's own `__init__`."""
    row, state = model.__new__(model), ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    vars(row).update(zip(_names(model), values, strict=True), _state=state)
    return row


def insert(rows: Sequence[Model]) -> None:
    """Saves new rows of one model, and gives them their primary keys. It sends no signals."""
    database = connections[DEFAULT_DB_ALIAS]
    for start in range(0, len(rows), 200):  # SQLite limits a statement's values.
        batch, fields = rows[start : start + 200], rows[0]._meta.concrete_fields[1:]
        for field, row in product(_timestamps(type(rows[0])), batch):
            field.pre_save(row, True)
        values = [value for row in batch for value in _values_to_save(row, fields, database)]
        for row, (pk,) in zip(batch, sorted(run(_insertion(type(rows[0]), len(batch)), values)), strict=True):
            row.pk, row._state.adding, row._state.db = pk, False, DEFAULT_DB_ALIAS


def update(rows: Sequence[Model], *names: str) -> None:
    """Saves these fields, or else all, of stored rows of one model. It sends no signals."""
    if not rows:
        return
    database, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    fields = list[Any](map(meta.get_field, names) if names else meta.concrete_fields[1:])
    values = [[*_values_to_save(row, fields, database), row.pk] for row in rows]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{meta.db_table}" SET {columns} WHERE "id" = %s'
    with _cursor() as cursor:
        if len(rows) == 1:
            cursor.execute(sql, values[0])
        else:
            cursor.executemany(sql, values)


def _values_to_save(row: Model, fields: Iterable["Field[Any, Any]"], database: Any) -> list[Any]:
    """Both drivers take a plain value as it is."""
    values = [(field, getattr(row, field.attname)) for field in fields]
    return [
        value
        if type(value) in PLAIN and type(field) is not models.JSONField
        else field.get_db_prep_save(value, database)
        for field, value in values
    ]


def save(rows: Sequence[Model]) -> None:
    """Updates or inserts each."""
    update([row for row in rows if row.pk])
    insert([row for row in rows if not row.pk])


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


@cache
def _defaults(model: type[Model]) -> list[tuple[str, Callable[[], object]]]:
    return [(field.attname, field.get_default) for field in model._meta.concrete_fields]


@cache
def _timestamps(model: type[Model]) -> list["Field[Any, Any]"]:
    """The fields that set themselves when a row is saved."""
    fields = model._meta.concrete_fields
    return [each for each in fields if getattr(each, "auto_now", False) or getattr(each, "auto_now_add", False)]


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
