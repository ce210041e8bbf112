import pytest
from django.db import connection

from foundation.db import bulk
from lore.models import SearchTerm
from lore.search.indexing import COLUMNS
from lore.search.models import EVERYONE
from tests.support.cast import make_campaign

pytestmark = pytest.mark.django_db


def add_terms(campaign, source, rows):
    bulk.insert(SearchTerm, COLUMNS, [(campaign.pk, source, row, EVERYONE, False, b"word") for row in rows])


def test_the_terms_of_some_rows_leave_out_other_rows_sources_and_campaigns(campaign):
    add_terms(campaign, "page", [1, 2, 3])
    add_terms(campaign, "log", [1])
    add_terms(make_campaign(name="Another"), "page", [1])
    found = SearchTerm.objects.of_rows(campaign, "page", [1, 3]).values_list("campaign", "source", "row")
    assert sorted(found) == [(campaign.pk, "page", 1), (campaign.pk, "page", 3)]


def test_rows_are_found_without_reading_all_the_terms_of_a_campaign_newer_than_the_statistics(campaign):
    add_terms(make_campaign(name="Older"), "page", range(5_000))
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE lore_searchterm")
    add_terms(campaign, "page", range(5_000, 10_000))
    plan = SearchTerm.objects.of_rows(campaign, "page", range(6_000, 6_020)).explain()
    by_primary_key = {"sqlite": "(source=? AND row=?)", "postgresql": "campaigns_searchterm_pkey"}[connection.vendor]
    assert by_primary_key in plan
