"""The ORM takes longer to word who may read a page than the database takes to answer, so the SQL is kept."""

from collections.abc import Callable, Hashable, Sequence
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached
from django.db.models import QuerySet

from campaigns.core.members import Member

READERS_KEPT = 1_000


def worded_once(rows_for: Callable[[Member], QuerySet[Any]]) -> Callable[[Member], tuple[str, Sequence[object]]]:
    """Gives the SQL and its values. The queryset may depend only on who the reader is."""
    return cached(LRUCache(READERS_KEPT), key=_who, lock=Lock())(lambda it: rows_for(it).query.sql_with_params())


def _who(member: Member) -> Hashable:
    return member.campaign_id, member.pk, member.uid, member.is_gm, bool(member.watched_by)
