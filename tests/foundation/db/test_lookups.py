from campaigns.models import Campaign, Member
from foundation.db.lookups import rows_where


def test_rows_come_whole_and_oldest_first(gm, player, spectator):
    assert rows_where(Member, campaign_id=gm.campaign_id, role=("spectator", "gm")) == [gm, spectator]
    [campaign] = rows_where(Campaign, id=gm.campaign_id, clock_dated=False, lock=True)
    assert (campaign.options, campaign.created_at) == ({}, gm.campaign.created_at)
    assert rows_where(Campaign, id=gm.campaign_id, clock_dated=True) == []


def test_what_a_form_sent_is_only_ever_a_value(gm):
    assert rows_where(Member, uid=("\0", "' OR ''='", "%s")) == []
