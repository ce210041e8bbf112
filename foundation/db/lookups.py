"""For the lookups on every roll's path, which the ORM takes longer to write than the database to run."""

from operator import attrgetter
from typing import TypeVar

from django.db import connection
from django.db.models import Model

from foundation.ids import searchable

M = TypeVar("M", bound=Model)


def rows_where(model: type[M], *, lock: bool = False, **wanted: bool | int | str | tuple[str, ...]) -> list[M]:
    """The rows whose columns have these values, or one of a tuple's, oldest first. No manager filters them."""
    quoted, tests, values = connection.ops.quote_name, [], list[object]()
    for column, value in wanted.items():
        if isinstance(value, bool):  # SQLite uses a partial index only if the SQL itself has its condition.
            tests.append(quoted(column) if value else f"NOT {quoted(column)}")
        else:
            choices = value if isinstance(value, tuple) else (value,)
            tests.append(f"{quoted(column)} IN ({', '.join(['%s'] * len(choices))})")
            values += map(searchable, choices)
    locking = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    sql = f"SELECT * FROM {quoted(model._meta.db_table)} WHERE {' AND '.join(tests)}{locking}"
    return sorted(model._default_manager.raw(sql, values), key=attrgetter("pk"))
