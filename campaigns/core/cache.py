"""Each process keeps the rows that its tables are played with, so that most requests read only the campaign's own.

The campaign's row holds a stamp for each cached model, and a write to that model's table replaces it in the same
transaction. A stamp is random, so one that was rolled back, or that comes from a backup, matches nothing else.
"""

import functools
import re
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from contextlib import contextmanager
from threading import Lock
from typing import Any, Generic, TypeVar, cast

from cachetools import LRUCache
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.models import Model

from campaigns.core.campaigns import Campaign, CampaignRow
from campaigns.core.members import Member
from foundation.db.locks import one_writer_at_a_time
from foundation.db.lookups import Stored, Wanted, row_from, rows_where, stored_where, update
from foundation.ids import random_id
from foundation.registry import Registry

R = TypeVar("R", bound=CampaignRow)
T = TypeVar("T")

CACHED: Registry[type[Model]] = Registry("cached model", lambda model: model._meta.db_table)
MOST_BYTES = 16_000_000
# Measured with tracemalloc: an instance, and its text once that is parsed and summarised.
BYTES_A_ROW, BYTES_A_CHARACTER = 1_500, 12
_WRITE = re.compile(r'(?:INSERT(?: OR IGNORE)? INTO|UPDATE|DELETE FROM) "(\w+)"|ROLLBACK')


def stamps_of(stamps: Mapping[str, str], *models: type[Model]) -> list[str | None]:
    """These stay the same for as long as the campaign's own row and its rows of those models do."""
    return [stamps.get(Campaign._meta.db_table), *[stamps.get(model._meta.db_table) for model in models]]


def restamp(campaign: Campaign, *tables: str) -> None:
    campaign.stamps = campaign.stamps | dict.fromkeys(tables, random_id())


@contextmanager
def locked(campaign_id: int, before_commit: Callable[[], None] = lambda: None) -> Iterator[Campaign | None]:
    """A transaction in which nobody else changes the campaign. Every write to a cached model belongs in one."""
    database = connections[DEFAULT_DB_ALIAS]
    with one_writer_at_a_time(), transaction.atomic():
        if (campaign := _read_campaign(id=campaign_id, lock=True)) is None:
            yield None
            return
        before = campaign.head, campaign.stamps

        def note_writes(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
            if written := _WRITE.match(sql):
                if written[1] is None:  # Back to a savepoint, which may have undone anything.
                    restamp(campaign, *CACHED)
                elif written[1] in CACHED and (sql[0] != "I" or getattr(CACHED[written[1]], "stamped_when_new", True)):
                    restamp(campaign, written[1])
            return execute(sql, *rest)

        try:
            with database.execute_wrapper(note_writes):
                yield campaign
        finally:
            campaign.as_read = None
        if campaign.stamps is not before[1]:
            update([campaign], "head", "stamps")
        elif campaign.head != before[0]:
            update([campaign], "head")
        before_commit()


def current_campaign(just_read: Stored | None = None, /, **wanted: Any) -> Campaign | None:
    """For one request, whose reads may then come from the cache."""
    campaign = _trusted(just_read) if just_read else _read_campaign(**wanted)
    return None if campaign is None or campaign.deleted_at else campaign


def _read_campaign(**wanted: Any) -> Campaign | None:
    return next(map(_trusted, stored_where(Campaign, **wanted)), None)


def _trusted(stored: Stored) -> Campaign:
    campaign = row_from(Campaign, stored)
    campaign.as_read = stored
    return campaign


@functools.cache
def member_fields(model: type[Model]) -> list[str]:
    """Its fields that point to a member. The cache fills them in."""
    return [field.name for field in model._meta.concrete_fields if field.related_model is Member]


class CachedRows(Generic[R]):
    """One model's rows at one stamp, each read when it is first wanted. Threads share them, so never change one."""

    def __init__(self, model: type[R], stamps: list[str | None], cache: "CampaignCache") -> None:
        self.model, self.stamps = model, stamps
        self._campaign = cache.campaign
        self._seats = member_fields(model)
        self._found: dict[Hashable, list[R]] = {}
        self._by_uid: dict[str, R] = {}
        self._read: dict[int, tuple[Stored, R]] = {}
        self._earlier: dict[int, tuple[Stored, R, int]] = {}  # not yet read again, each with its age in stamps
        self.size = 0

    def follow(self, earlier: "CachedRows[R]") -> None:
        """A row that turns out to be unchanged keeps its instance, and so all that was worked out from it."""
        waiting = earlier._earlier.copy().items()  # An action may read only a few rows, and leave these.
        self._earlier = {pk: (stored, row, age + 1) for pk, (stored, row, age) in waiting if age < 2}
        self._earlier |= {pk: (stored, row, 0) for pk, (stored, row) in earlier._read.copy().items()}

    def where(self, cache: "CampaignCache", wanted: dict[str, Wanted]) -> list[R]:
        if (key := tuple(wanted.items())) not in self._found:
            self._found[key] = self._fetch(cache, wanted)
        return self._found[key]

    def among(self, cache: "CampaignCache", uids: Collection[str]) -> list[R]:
        if missing := tuple(uid for uid in uids if uid not in self._by_uid):
            self._fetch(cache, {"uid": missing})
        return [self._by_uid[uid] for uid in uids if uid in self._by_uid]

    def _fetch(self, cache: "CampaignCache", wanted: dict[str, Wanted]) -> list[R]:
        members = {each.pk: each for each in cache.where(Member)} if self._seats else {}
        rows = []
        for stored in stored_where(self.model, lock=False, campaign_id=self._campaign.pk, **wanted):
            if stored[0] not in self._read:
                self._read.setdefault(stored[0], (stored, self._row(stored, members)))
                self.size += BYTES_A_ROW + BYTES_A_CHARACTER * sum(len(each) for each in stored if type(each) is str)
            row = self._read[stored[0]][1]
            if not getattr(row, "deleted_at", None):
                rows.append(self._by_uid.setdefault(row.uid, row))
        cache.weigh()
        return rows

    def _row(self, stored: Stored, members: dict[int, Member]) -> R:
        was, earlier, _ = self._earlier.pop(stored[0], ((), None, 0))
        if earlier is None or was != stored:
            row = row_from(self.model, stored)
        elif earlier.campaign is self._campaign and all(
            getattr(earlier, seat) is members.get(getattr(earlier, f"{seat}_id")) for seat in self._seats
        ):
            return earlier
        else:
            row = earlier.copy_in(self._campaign)
        row.campaign, row.memo = self._campaign, {}
        for seat in self._seats:
            if member := members.get(getattr(row, f"{seat}_id")):
                setattr(row, seat, member)
        return row


class CampaignCache:
    """The cached rows that hold for one instance of a campaign. An instance of unknown age gets an empty cache."""

    def __init__(self, campaign: Campaign) -> None:
        self._asker = campaign
        with _lock:
            held = _held.get(campaign.pk) if campaign.as_read else None
        self._held = held or _Held()

    @property
    def campaign(self) -> Campaign:
        """The instance that the rows point to. It is not the asker, which may have changes that are never saved."""
        if self._asker.as_read is None:
            return self._asker
        wanted = stamps_of(self._asker.stamps)
        if (held := self._held.campaign) is None or stamps_of(held.stamps) != wanted:
            held = row_from(Campaign, self._asker.as_read)
            if stamps_of(held.stamps) != wanted:  # The asker has written to it since.
                [held] = rows_where(Campaign, id=held.pk)
                held.stamps = self._asker.stamps
            self._held.campaign = held
        return held

    def where(self, model: type[R], **wanted: Wanted) -> list[R]:
        """As `rows_where`, within the campaign and without deleted rows. Each question is kept, so ask few kinds."""
        return self._rows(model).where(self, wanted)

    def among(self, model: type[R], uids: Collection[str]) -> list[R]:
        return self._rows(model).among(self, uids)

    def _rows(self, model: type[R]) -> CachedRows[R]:
        stamps = (
            stamps_of(self._asker.stamps, model, Member)
            if member_fields(model)
            else stamps_of(self._asker.stamps, model)
        )
        if (rows := self._held.rows.get(model)) is not None and rows.stamps == stamps:
            return rows
        fresh = CachedRows(model, stamps, self)
        if rows is not None:
            fresh.follow(rows)
        if model._meta.db_table in CACHED:
            self._held.rows[model] = fresh
        return fresh

    def weigh(self) -> None:
        if self._asker.as_read:
            with _lock:
                _held[self._asker.pk] = self._held


class _Held:
    def __init__(self) -> None:
        self.campaign: Campaign | None = None
        self.rows: dict[type, CachedRows[Any]] = {}

    def size(self) -> int:
        return min(BYTES_A_ROW + sum(rows.size for rows in list(self.rows.values())), MOST_BYTES)


_held: LRUCache[int, _Held] = LRUCache(MOST_BYTES, _Held.size)
_lock = Lock()


def kept_with(row: CampaignRow, name: Hashable, work_out: Callable[[], T], given: tuple[object, ...] = ()) -> T:
    """Keeps a value with a cached row. It may depend only on the row, its members, its campaign and what is `given`."""
    if row.memo is None:
        return work_out()
    if (kept := row.memo.get(name)) is None or kept[0] != given:
        kept = row.memo[name] = given, work_out()
    return cast(T, kept[1])
