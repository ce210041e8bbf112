"""Several querysets read in one query, for a page that has only one to spare."""

from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db.models import QuerySet

from foundation.db.lookups import row_from, run


def rows_of_each(*querysets: QuerySet[Any]) -> list[list[Any]]:
    """For each queryset its rows, oldest first. Each must select all of its model's columns, and no others."""
    found: list[list[Any]] = [[] for _ in querysets]
    parts, joins, values, spans, start = [], [], list[object](), {}, 1
    for number, rows in enumerate(querysets):
        try:
            sql, parameters = rows.query.sql_with_params()
        except EmptyResultSet:
            continue
        # Each joins only the line with its number, and so leaves its columns empty on the other lines.
        parts.append(f"SELECT {number} AS number")
        joins.append(f"LEFT JOIN ({sql}) AS rows_{number} ON part.number = {number}")
        values += parameters
        spans[number] = slice(start, start := start + len(rows.model._meta.concrete_fields))
    for line in run(f"SELECT * FROM ({' UNION ALL '.join(parts)}) AS part {' '.join(joins)}", values) if parts else ():
        if (stored := line[spans[line[0]]])[0] is not None:
            found[line[0]].append(row_from(querysets[line[0]].model, stored))
    return [sorted(rows, key=lambda row: row.pk) for rows in found]
