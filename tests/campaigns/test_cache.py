"""The rows that a process keeps are never older than the database's."""

from contextlib import suppress

import pytest
from django.db import transaction

from campaigns.core import cache
from campaigns.core.cache import CampaignCache, current_campaign, kept_with, locked
from campaigns.log.journal import writing
from characters.core.models import Character
from rules.refusal import Refusal
from tests.support.cast import make_campaign, make_character, statements
from tests.support.table import Seated, log


@pytest.fixture
def okafor(player):
    return make_character(player)


def cached(campaign):
    return {each.name: each for each in CampaignCache(current_campaign(id=campaign.pk)).where(Character)}


def rename(gm, character, name):
    with writing(gm) as journal, journal.editing(journal.rows.find(Character, character.uid)) as document:
        document.name = name


def test_rows_are_read_once_however_much_is_said(gm, campaign, okafor):
    first = cached(campaign)["Okafor"]
    log(gm, "Hello")
    with statements() as made:
        assert cached(campaign)["Okafor"] is first
    assert len(made) == 1


def test_a_roll_reads_only_the_sign_in_the_campaign_and_its_key(player, okafor):
    pavel = Seated(player)
    pavel.check(okafor, "mental")
    with statements() as made:
        assert pavel.check(okafor, "mental", key="a" * 16).status_code == 204
    assert [sql.split()[0] for sql in made if "SAVEPOINT" not in sql] == ["SELECT"] * 3 + ["INSERT", "UPDATE"]


def test_a_change_replaces_its_row_and_keeps_the_others(gm, campaign, okafor, other_player):
    make_character(other_player, "Lind")
    before = cached(campaign)
    rename(gm, okafor, "Imani")
    after = cached(campaign)
    assert (set(after), before["Okafor"].name) == ({"Imani", "Lind"}, "Okafor")
    assert after["Lind"] is before["Lind"]


def test_a_write_of_any_shape_under_the_lock_is_noticed(campaign, okafor):
    cached(campaign)
    with locked(campaign.pk):
        Character.objects.filter(pk=okafor.pk).update(name="Imani")
    assert set(cached(campaign)) == {"Imani"}
    with locked(campaign.pk):
        okafor.delete()
    assert cached(campaign) == {}


def test_what_is_rolled_back_leaves_no_trace(gm, campaign, okafor):
    with suppress(Refusal), writing(gm) as journal:
        journal.campaign.clock = 99
        Character.objects.update(name="Imani")
        assert journal.rows.cache.where(Character)[0].name == "Imani"
        raise Refusal("No.")
    assert [(each.name, each.campaign.clock) for each in cached(campaign).values()] == [("Okafor", 0)]


def test_nor_does_what_is_rolled_back_to_a_savepoint(gm, campaign, okafor):
    with writing(gm) as journal, suppress(Refusal), transaction.atomic():
        Character.objects.update(name="Imani")
        journal.rows.cache.where(Character)
        raise Refusal("No.")
    assert set(cached(campaign)) == {"Okafor"}


def test_a_row_follows_its_owner_and_the_clock(campaign, player, okafor):
    def facts():
        row = cached(campaign)["Okafor"]
        return kept_with(row, "facts", lambda: (row.owner.name, row.campaign.clock))

    assert facts() == ("Pavel", 0)
    with locked(campaign.pk):
        campaign.member_set.update(name="Pasha")
    assert facts() == ("Pasha", 0)
    with locked(campaign.pk) as held:
        held.clock = 5
        held.save(update_fields=["clock"])
    assert facts() == ("Pasha", 5)


def test_an_instance_of_unknown_age_reads_the_database(gm, campaign, okafor):
    campaign.refresh_from_db()
    cached(campaign)
    rename(gm, okafor, "Imani")
    assert [each.name for each in CampaignCache(campaign).where(Character)] == ["Imani"]


def test_the_tables_least_used_are_dropped(db, monkeypatch):
    monkeypatch.setattr(cache, "_held", type(cache._held)(150_000, cache._Held.size))
    campaigns = [make_campaign() for _ in range(20)]
    for each in campaigns:
        make_character(None, campaign=each)
        cached(each)
    assert (campaigns[0].pk in cache._held, campaigns[-1].pk in cache._held) == (False, True)
