import re

import pytest

from campaigns.lifecycle.actions.deleting import purge
from campaigns.members.actions.inviting import accept
from campaigns.models import Campaign, Invitation, Member, User
from lore.wiki.models import Page
from play.moves.prompts import waiting_for
from play.random_tables.actions import editing as random_tables
from play.state.table import TableState
from rules.random_tables.table import RollableTable, Row
from tablekeep.archive.exporting import export
from tablekeep.archive.format import VERSION
from tablekeep.archive.tables import CAMPAIGN, CHANGES, EVENTS, LEFT_OUT, TABLES
from tablekeep.demo.scripts import scripts
from tests.support.cast import client_of, fresh
from tests.support.servers import ROOT
from tests.support.table import Seated, words
from tests.tablekeep.archive import samples
from tests.tablekeep.archive.samples import SECRET, VERSION_1, imported, moved, stored

EVERY_TABLE = [CAMPAIGN, *TABLES, EVENTS, CHANGES]


def test_every_model_is_exported_or_left_out_on_purpose():
    exported = [table.model._meta.label_lower for table in EVERY_TABLE]
    assert sorted([*exported, *LEFT_OUT]) == sorted(model._meta.label_lower for model in samples.our_models())


@pytest.mark.parametrize("table", EVERY_TABLE, ids=lambda table: table.name)
def test_every_field_is_exported_or_left_out_on_purpose_and_the_manual_lists_it(table):
    meta = table.model._meta
    stated = [*(column.name for column in table.columns.values()), *table.left_out.split()]
    assert sorted(stated) == sorted({each.name for each in (*meta.fields, *meta.many_to_many)} - {"id", "campaign"})
    manual = (ROOT / "docs/tools/formats.md").read_text(encoding="utf-8").partition("| Table | Fields |")[2]
    documented = re.search(rf"^\| `{table.name}` \| (.*?) \|", manual, re.MULTILINE)[1]
    assert documented.split(", ") == list(table.columns)


@pytest.mark.parametrize("slug", [slug for slug in scripts() if slug != "demo-hive-run"])
def test_a_demo_campaign_comes_back_equal(db, tmp_path, slug):
    gm = samples.demo(slug)
    assert stored(moved(gm, tmp_path)) == stored(gm)


def test_a_campaign_with_everything_and_a_fight_in_progress_comes_back_equal(db, tmp_path):
    gm = samples.furnished()
    before, copy = stored(gm), moved(gm, tmp_path)
    assert [name for name, rows in before.items() if not rows] == ["prop"]
    assert stored(copy) == before == stored(gm)
    assert copy.campaign.slug != gm.campaign.slug
    assert fresh(copy.campaign).tables_stamp not in ("", gm.campaign.tables_stamp)
    assert Seated(copy).log == Seated(gm).log


def join(gm, name):
    invitation = Invitation.objects.create(campaign=gm.campaign, role="player", expires_at="2999-01-01T00:00Z")
    return accept(invitation, User.objects.create_user(name.lower(), name=name)).member


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_every_version_imports_and_the_group_plays_on_from_the_same_turn(db, version):
    gm = imported(VERSION_1.with_name(f"version-{version}.zip"))
    campaign, client = gm.campaign, client_of(gm)
    assert (campaign.slug, campaign.name, campaign.live_session.number) == ("demo-hive-run", "Hive Run", 2)
    assert [client.get(address, follow=True).status_code for address in samples.addresses(gm)] == [200] * 22
    truth, zoe = (Page.objects.get(title=title) for title in ("The truth", "Zoë"))
    assert zoe.get_absolute_url() in client.get(truth.get_absolute_url()).text
    assert truth.get_absolute_url() in Seated(gm).get("search", q="foreman sold").text

    seat, newcomer = campaign.member_set.get(name="Ada"), join(gm, "Ada")
    assert Seated(gm).post("seat_hand_back", seat.uid, to=newcomer.uid).status_code == 204
    ada = Seated(fresh(seat))
    assert ada.client.get(truth.get_absolute_url()).status_code == 404
    assert SECRET not in ada.get("search", q="foreman").text
    assert "For Ada." in (page := words(ada.client.get(zoe.get_absolute_url())))
    assert "And a secret" not in page
    assert "The lift is trapped" in ada.log

    fight, hero = TableState(campaign).fight, seat.characters.get()
    assert list(fight.turns.acting) == [hero.uid]
    [asked] = waiting_for(ada.member)
    assert ada.post("answer_prompt", asked.uid, prompt=asked.prompt.key).status_code == 204
    assert ada.post("end_turn", fight.uid, turn=fight.turns.token).status_code == 204
    assert TableState(campaign).fight.turns.token != fight.turns.token


def test_what_was_done_before_the_move_can_be_undone_after_it(db):
    gm = imported(VERSION_1)
    award = gm.campaign.event_set.get(kind="traded")
    assert gm.campaign.stash_set.get().sheet.money == 500
    assert Seated(gm).post("undo_trade", award.uid).status_code == 204
    assert gm.campaign.stash_set.get().sheet.money == 0


def test_a_copied_table_keeps_its_odds(gm, tmp_path):
    table = RollableTable("Weather", "d10", (Row(1, 7, "Clear"), Row(8, 9, "Rain"), Row(10, 10, "Storm")))
    random_tables.copy(gm, random_tables.create(gm, table).uid)
    there = moved(gm, tmp_path)
    for copy in there.campaign.randomtable_set.all():
        page = words(client_of(there).get(copy.get_absolute_url()))
        assert re.findall(r"\d+(?=%)", page) == ["70", "20", "10"]
    assert there.campaign.randomtable_set.count() == 2


def test_a_copy_is_named_as_one_and_outlives_its_original(gm, tmp_path):
    samples.pictures.upload(gm, samples.picture())
    export(gm, tmp_path / "campaign.zip")
    copy = imported(tmp_path / "campaign.zip", gm.user.username)
    purge(gm.campaign)
    assert Campaign.objects.get().name == "Hive Run (copy)"
    assert len(stored(Member.objects.get(pk=copy.pk))["uploads"]) == 1
