"""Brings a campaign's index up to date, a short batch at a time. No writer ever waits for it."""

import logging
import math
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Exists
from pydantic import ValidationError

from campaigns.core.campaigns import Campaign
from campaigns.log.entries import telling
from campaigns.log.models import Change, Event
from foundation.db import bulk
from foundation.ids import random_id
from foundation.registry import Hook
from lore.search.log import Log
from lore.search.models import EVERYONE, SearchBacklog, SearchIndex, SearchTerm
from lore.search.sources import SOURCES, SearchSource, Text
from lore.search.words import terms_of
from rules.refusal import Refusal

logger = logging.getLogger(__name__)

EVENTS_IN_A_BATCH = 800
ROWS_IN_A_BATCH = 40
COLUMNS = ("campaign_id", "source", "row", "readers", "in_title", "text")

Term = tuple[int, str, int, int, bool, bytes]  # in the order of COLUMNS


@dataclass
class Batch:
    campaign: Campaign
    head: int
    backlog: list[int] = field(default_factory=list)
    outdated: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    terms: list[Term] = field(default_factory=list)
    rows: dict[str, list[Any]] = field(default_factory=lambda: defaultdict(list))  # by source, as they are now

    def add(self, source: SearchSource[Any], rows: Iterable[Any]) -> None:
        for row in rows:
            row.campaign = self.campaign
            place = (self.campaign.pk, source.name, row.pk)
            try:
                self.terms += [(*place, *term) for term in _terms(source.texts(row))]
                self.rows[source.name].append(row)
            except (Refusal, ValidationError):  # One sheet that cannot be opened must not stop every search.
                logger.warning("Could not index %s %s", source.name, row.uid)


# For another index that follows the same rows. It runs in the transaction that saves the batch.
BATCH_INDEXED: Hook[[Batch]] = Hook()


def rebuild(campaign: Campaign) -> None:
    """Indexes a campaign from nothing, as after an import. Call it outside any transaction."""
    with transaction.atomic():
        for model in (SearchIndex, SearchTerm):
            model.objects.filter(campaign=campaign).delete()
    catch_up(Campaign.objects.get(pk=campaign.pk))


def catch_up(campaign: Campaign, seconds: float = math.inf) -> bool:
    """Indexes for up to `seconds`. Returns whether the index has ever been complete."""
    deadline = time.monotonic() + seconds
    while True:
        index, backlogged = _state(campaign)
        if not backlogged and index.head >= campaign.head:
            return index.built or bool(SearchIndex.objects.filter(pk=index.pk).update(built=True))
        if time.monotonic() >= deadline:
            return index.built
        batch = _saved_rows(campaign, index) if backlogged else _new_events(campaign, index)
        _commit(batch, index)


def _state(campaign: Campaign) -> tuple[SearchIndex, bool]:
    backlog = SearchBacklog.objects.filter(campaign=campaign)
    if index := SearchIndex.objects.filter(campaign=campaign).annotate(backlogged=Exists(backlog)).first():
        return index, index.backlogged
    every_row = [
        SearchBacklog(campaign=campaign, source=source.name, row=row)
        for source in SOURCES.values()
        if source.name != Log.name
        for row in source.model.objects.filter(campaign=campaign).values_list("pk", flat=True)
    ]
    try:
        with transaction.atomic():
            SearchIndex.objects.create(campaign=campaign, stamp=random_id())
            SearchBacklog.objects.bulk_create(every_row)
    except IntegrityError:  # Another indexer got there first, or the campaign is gone and the next line raises.
        campaign.refresh_from_db(fields=["head"])
    return _state(campaign)


def _saved_rows(campaign: Campaign, index: SearchIndex) -> Batch:
    batch = Batch(campaign, index.head)
    for noted in SearchBacklog.objects.filter(campaign=campaign).order_by("pk")[:ROWS_IN_A_BATCH]:
        batch.backlog.append(noted.pk)
        batch.outdated[noted.source].add(noted.row)
    for name, rows in batch.outdated.items():
        saved = SOURCES[name].rows().filter(pk__in=rows)
        # A later event is indexed when the index reaches it.
        batch.add(SOURCES[name], saved.filter(sequence__lte=index.head) if name == Log.name else saved)
    return batch


def _new_events(campaign: Campaign, index: SearchIndex) -> Batch:
    batch = Batch(campaign, min(campaign.head, index.head + EVENTS_IN_A_BATCH))
    events = Event.objects.filter(campaign=campaign, sequence__range=(index.head + 1, batch.head))
    batch.add(SOURCES[Log.name], events.filter(telling()).defer("topics", "gm_topics"))
    for source in SOURCES.values():
        if source.journaled:
            changed = Change.objects.filter(event__in=events, model=source.model._meta.label_lower).values("subject")
            rows = list(source.rows().filter(campaign=campaign, uid__in=changed))
            batch.outdated[source.name].update(row.pk for row in rows)
            batch.add(source, rows)
    return batch


def _terms(texts: Mapping[int, Text]) -> Iterator[tuple[int, bool, bytes]]:
    """Readers with extra access get only the terms that the public text lacks."""
    public = texts.get(EVERYONE, Text())
    shared = _terms_in(public)
    yield from ((EVERYONE, *term) for term in shared)
    for readers, text in texts.items():
        if text != public:
            yield from ((readers, *term) for term in _terms_in(text) - shared)


def _terms_in(text: Text) -> set[tuple[bool, bytes]]:
    title = terms_of(text.title)
    return {(True, term.encode()) for term in title} | {(False, term.encode()) for term in title | terms_of(text.body)}


def _commit(batch: Batch, index: SearchIndex) -> None:
    """The batch was prepared without a lock, so it is dropped if another indexer has saved one since."""
    with bulk.giving_way(), transaction.atomic():
        if not SearchIndex.objects.filter(pk=index.pk, stamp=index.stamp).update(head=batch.head, stamp=random_id()):
            return
        for source, rows in batch.outdated.items():
            SearchTerm.objects.of_rows(batch.campaign, source, rows).delete()
        SearchBacklog.objects.filter(pk__in=batch.backlog).delete()
        bulk.insert(SearchTerm, COLUMNS, batch.terms)
        BATCH_INDEXED.run(batch)
