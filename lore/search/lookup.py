"""Asks the index for rows. Each scan runs in the index's own order and stops when it has enough, however many match.

The SQL is written out because the ORM cannot join limited scans in one query on SQLite. Values go in as parameters.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.db.models.expressions import RawSQL

from campaigns.core.members import Member
from lore.search.models import EVERYONE, GMS
from lore.search.sources import SearchSource

COUNTED_UP_TO = 400  # counting stops here, since the word is plainly common

Sql = tuple[str, Sequence[Any]]


@dataclass(frozen=True)
class Candidate:
    source: str
    row: int


def candidates(
    member: Member, sources: Iterable[SearchSource[Any]], prefixes: Sequence[str], most: int
) -> list[Candidate]:
    """At least the best `most` rows of each source that have every prefix: titles, then whole words, then new rows."""
    scanners = [_Scanner(source, member) for source in sources]
    orders = _rarest_first(scanners, [prefix.encode() for prefix in prefixes])
    scans = [
        scanner.scan(order, readers, in_title, most)
        for scanner, order in zip(scanners, orders, strict=True)
        for readers in scanner.readers
        for in_title in (True, False)
    ]
    found = _run(_joined(" UNION ALL ", scans))
    found.sort(key=lambda term: (not term[2], bytes(term[3]), -term[1]))
    return list(dict.fromkeys(Candidate(source, row) for source, row, _, _ in found))


def _rarest_first(scanners: Sequence["_Scanner"], prefixes: Sequence[bytes]) -> list[list[bytes]]:
    """Orders each source's prefixes by rarity. The rarest is scanned for, and the rest checked row by row."""
    if len(prefixes) == 1:
        return [list(prefixes) for _ in scanners]
    sql, values = _joined(", ", [scanner.count(prefix) for scanner in scanners for prefix in prefixes])
    counts = iter(_run((f"SELECT {sql}", values))[0])
    rarities = [{prefix: (next(counts), -len(prefix)) for prefix in prefixes} for _ in scanners]
    return [sorted(prefixes, key=rarity.__getitem__) for rarity in rarities]


class _Scanner:
    """Checks are scalar subqueries, since a planner may turn EXISTS into a join that reads every match."""

    def __init__(self, source: SearchSource[Any], member: Member) -> None:
        self.readers = (EVERYONE, member.pk, GMS) if member.is_gm else (EVERYONE, member.pk)
        self._shelf = [member.campaign_id, source.name]
        self._any_reader = f"IN ({', '.join(str(int(each)) for each in self.readers)})"
        visible = source.visible_to(member).filter(pk=RawSQL('t."row"', [])).order_by().values("pk")[:1]
        sql, values = visible.query.sql_with_params()
        self._visible = (f"({sql}) IS NOT NULL", values)

    def count(self, prefix: bytes) -> Sql:
        terms = f"t.campaign_id = %s AND t.source = %s AND t.readers {self._any_reader} AND t.in_title = %s"
        where, values = _joined(" AND ", [(terms, [*self._shelf, False]), _starting("t", prefix), self._visible])
        some = f"SELECT 1 FROM lore_searchterm t WHERE {where} LIMIT {COUNTED_UP_TO}"
        return f"(SELECT COUNT(*) FROM ({some}) AS counted)", values

    def scan(self, prefixes: Sequence[bytes], readers: int, in_title: bool, most: int) -> Sql:
        first, *others = prefixes
        terms = "t.campaign_id = %s AND t.source = %s AND t.readers = %s AND t.in_title = %s"
        checks = [(terms, [*self._shelf, readers, in_title]), _starting("t", first)]
        checks += [self._in_the_row(_starting("u", other), "IS NOT NULL") for other in others]
        # A row with many words that start alike counts once, for the first.
        checks += [self._in_the_row(("u.text >= %s AND u.text < t.text", [first]), "IS NULL"), self._visible]
        where, values = _joined(" AND ", checks)
        best = f'SELECT source, "row", in_title, text FROM lore_searchterm t WHERE {where}'
        return f'SELECT * FROM ({best} ORDER BY text, "row" DESC LIMIT %s) AS best', [*values, most]

    def _in_the_row(self, text: Sql, outcome: str) -> Sql:
        same = 'u.source = t.source AND u."row" = t."row" AND u.in_title = t.in_title'
        # The `+ 0` stops the planner from using the index by text, which is slow for a common word.
        where = f"{same} AND u.campaign_id + 0 = t.campaign_id AND u.readers {self._any_reader} AND {text[0]}"
        return f"(SELECT 1 FROM lore_searchterm u WHERE {where} LIMIT 1) {outcome}", text[1]


def _starting(table: str, prefix: bytes) -> Sql:
    return f"{table}.text >= %s AND {table}.text < %s", [prefix, prefix + b"\xff"]  # UTF-8 has no such byte.


def _joined(separator: str, parts: Sequence[Sql]) -> Sql:
    return separator.join(sql for sql, _ in parts), [value for _, values in parts for value in values]


def _run(sql: Sql) -> list[Any]:
    statement, values = sql
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # Postgres overestimates common words, and would spend 500 ms compiling a 5 ms query.
            cursor.execute(f"SET LOCAL jit = off; {statement}", values)
            cursor.nextset()
        else:
            cursor.execute(statement, values)
        return list(cursor.fetchall())
