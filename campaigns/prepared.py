"""For the queries on every roll's path, which the ORM takes longer to write than the database to run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from inspect import signature
from typing import Any, Generic, TypeVar

import psycopg
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.query import get_related_populators

from foundation.ids import searchable

M = TypeVar("M", bound=Model)


def execute(sql: str, parameters: Sequence[Any]) -> list[tuple[Any, ...]]:
    """The rows of a statement that is run often. Postgres plans it once for each connection."""
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        if database.vendor == "postgresql":  # Django's own cursor writes the values into the SQL, so each is new.
            cursor.cursor = psycopg.Cursor(database.connection)
        cursor.execute(sql, parameters)
        return list(cursor.fetchall())


@dataclass(frozen=True)
class _Blank:
    place: int


class _Statement(Generic[M]):
    def __init__(self, queryset: QuerySet[M]) -> None:
        self.model = queryset.model
        self.compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = self.compiler.as_sql()
        columns = [column for column, _, _ in self.compiler.select]
        self.names = [columns[place].target.attname for place in self.compiler.klass_info["select_fields"]]
        joined = (self.compiler.klass_info, self.compiler.select, DEFAULT_DB_ALIAS)
        self.related = get_related_populators(*joined)  # type: ignore[call-arg]  # The stubs describe a later Django.
        self.converters = self.compiler.get_converters(columns)

    def run(self, values: tuple[str | int, ...]) -> list[M]:
        filled: list[Any] = [
            searchable(values[each.place]) if isinstance(each, _Blank) else each for each in self.parameters
        ]
        rows = self.compiler.apply_converters(execute(self.sql, filled), self.converters)
        return [self._made_from(row) for row in rows]

    def _made_from(self, row: Sequence[Any]) -> M:
        instance = self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[: len(self.names)])
        for relation in self.related:
            relation.populate(row, instance)
        for name, place in self.compiler.annotation_col_map.items():
            setattr(instance, name, row[place])
        return instance


class Prepared(Generic[M]):
    """Decorates a function that makes a queryset of models from strings and integers. Its SQL is written once."""

    def __init__(self, query: Callable[..., QuerySet[M]]) -> None:
        self._query = query

    def __call__(self, *values: str | int) -> list[M]:
        return self._statement.run(values)

    @cached_property
    def _statement(self) -> _Statement[M]:
        blanks = [RawSQL("%s", [_Blank(place)]) for place in range(len(signature(self._query).parameters))]
        return _Statement(self._query(*blanks))


def insert(row: Model) -> None:
    """Saves a new row, with SQL that is written once. Like `bulk_create`, it sends no signal."""
    database = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insertion(type(row))
    [(row.pk,)] = execute(sql, [field.get_db_prep_save(field.pre_save(row, add=True), database) for field in fields])
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


@cache
def _insertion(model: type[Model]) -> tuple[str, list[Any]]:
    quoted = connection.ops.quote_name
    fields: list[Any] = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns, blanks = ", ".join(quoted(field.column) for field in fields), ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({blanks}) RETURNING id", fields
