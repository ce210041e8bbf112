"""Background indexing, so that a search, which first brings the index up to date, has little left to do."""

from contextlib import suppress

from django.db.models import Count, F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce

from campaigns.core.campaigns import Campaign
from foundation.background.tasks import send_soon
from lore.search import indexing
from lore.search.models import SearchBacklog, SearchIndex

SECONDS_A_TURN = 10


def far_behind() -> list[int]:
    """The campaigns with more than a batch to index."""
    indexed = Coalesce(Subquery(SearchIndex.objects.filter(campaign=OuterRef("pk")).values("head")), 0)
    backlogs = SearchBacklog.objects.values("campaign").annotate(rows=Count("pk"))
    backlogged = backlogs.filter(rows__gt=indexing.ROWS_IN_A_BATCH).values("campaign")
    behind = Q(head__gt=F("indexed") + indexing.EVENTS_IN_A_BATCH) | Q(pk__in=backlogged)
    return list(Campaign.objects.alias(indexed=indexed).filter(behind).values_list("pk", flat=True))


def index_what_is_new() -> None:
    for campaign in far_behind():
        send_soon(index, campaign)


def index(campaign: int) -> None:
    with suppress(Campaign.DoesNotExist):
        indexing.catch_up(Campaign.objects.get(pk=campaign), SECONDS_A_TURN)
    if campaign in far_behind():
        send_soon(index, campaign)
