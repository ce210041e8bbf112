from io import StringIO

from django.core.management import call_command

from campaigns.core.cache import CACHED, locked
from campaigns.core.users import User
from campaigns.models import Campaign, Member
from foundation.db.lookups import insert, new, row_from, rows_where, stored_together


def test_rows_come_whole_and_oldest_first(gm, player, spectator):
    assert rows_where(Member, campaign_id=gm.campaign_id, role=("spectator", "gm")) == [gm, spectator]
    [campaign] = rows_where(Campaign, id=gm.campaign_id, clock_dated=False, lock=True)
    assert (campaign.options, campaign.created_at) == ({}, gm.campaign.created_at)
    assert rows_where(Campaign, id=gm.campaign_id, clock_dated=True) == []


def test_what_a_form_sent_is_only_ever_a_value(gm):
    assert rows_where(Member, uid=("\0", "' OR ''='", "%s")) == []


def test_every_model_with_rows_is_read_as_the_orm_reads_it(db):
    call_command("demo", stdout=StringIO())
    for model in [*CACHED.values(), User]:
        for row in model._base_manager.order_by("pk")[:3]:
            [found] = rows_where(model, id=row.pk)
            for field in model._meta.concrete_fields:
                ours, theirs = (getattr(each, field.attname) for each in (found, row))
                assert (type(ours), ours) == (type(theirs), theirs), field


def test_rows_of_several_models_come_together(gm):
    seat, campaign, nobody = stored_together(
        (Member, {"id": gm.pk}), (Campaign, {"slug": gm.campaign.slug}), (User, {"username": "\0"})
    )
    assert (row_from(Member, seat), row_from(Campaign, campaign), nobody) == (gm, gm.campaign, None)
    assert stored_together((Member, {"id": 0}), (Campaign, {"id": gm.campaign_id})) == [None, None]


def test_a_new_row_gets_its_defaults_and_its_time(campaign):
    with locked(campaign.pk):
        insert([made := new(Member, campaign_id=campaign.pk, name="Ann", role="player")])
    found = Member.objects.get(pk=made.pk)
    assert (found.name, found.preferences, found.left_at, len(found.uid)) == ("Ann", {}, None, 12)
    assert found.joined_at == made.joined_at >= campaign.created_at
