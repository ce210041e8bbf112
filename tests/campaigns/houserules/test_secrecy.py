from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse
from django.utils.html import escape

from campaigns.houserules import proposals
from campaigns.houserules.actions import restoring, saving
from campaigns.houserules.proposals import opened, reviewed
from campaigns.log.journal import writing
from campaigns.models import Event
from lore.search.indexing import catch_up
from rules.grids.versions import succeeding
from rules.reference.secrecy import secret_tables
from tests.support.books import every_book
from tests.support.cast import client_of, fresh, make_campaign, make_member
from tests.support.table import Seated
from tests.tablekeep.archive.samples import moved

BOSS = "Hive Empress"


@pytest.fixture(autouse=True)
def _no_trials(monkeypatch):
    monkeypatch.setattr(proposals, "try_out", lambda book: None)


def add_rows(gm, slug, *changes):
    """Each is a copy of the table's last row."""
    campaign = gm.campaign = fresh(gm.campaign)
    book, file = campaign.rulebook, next(file for file in campaign.game.tables if file.slug == slug)
    added = [book[file].rows[-1].model_copy(update={"id": f"new-{at}", **each}) for at, each in enumerate(changes)]
    table = succeeding(book, file, [*book[file], *added], "")
    saving.save(gm, reviewed(campaign, opened(campaign, file, table)))


def all_read_by(member, table):
    client, slug = client_of(member), member.campaign.slug
    names = [("campaign_rules",), ("house_rules",), ("house_table_csv", table)]
    pages = [client.get(reverse(name, args=[slug, *rest])) for name, *rest in names]
    bodies = [(page.status_code, page.text.partition("<main")[2] or page.text) for page in pages]
    return bodies, list(Event.objects.visible_to(member).values_list("uid", flat=True))


@every_book
def test_a_gms_boss_changes_nothing_that_a_player_gets(db, book):
    campaign = make_campaign(book.game.slug, setting=book.setting)
    gm, player = make_member(campaign, "Greta", "gm"), make_member(campaign, "Pavel")
    [stock, *_] = book.game.combat.opponents(book)
    foes = next(file for file in book.game.tables if file.slug in secret_tables(book.game) and stock.id in book[file])
    before = all_read_by(player, foes.slug)
    add_rows(gm, foes.slug, {"name": BOSS})
    assert all_read_by(player, foes.slug) == before
    (_, reference), (_, listed), (status, _) = before[0]
    assert (f"table-{foes.slug}" in reference + listed, status) == (False, 404)
    (_, reference), _, (_, download) = all_read_by(gm, foes.slug)[0]
    assert (BOSS in reference, BOSS in download, f"“{book[foes].title}”: 1 row added" in Seated(gm).log) == (
        True,
        True,
        True,
    )


@every_book
def test_the_reference_outside_a_campaign_has_no_opponent_and_none_of_their_attacks(db, client, book):
    page = client.get(reverse("game_rules", args=[book.game.slug]), {"setting": book.setting}).text
    attacks = [row.name for table in book.tables.values() for row in table if row.secret]
    assert "table-opponents" not in page
    assert [name for name in attacks if f">{escape(name)}<" in page] == []


@pytest.mark.parametrize(
    ("game", "setting", "table", "secret", "known"),
    [
        ("bughunters", "", "strikes", {"human": False}, {"human": True}),
        ("twurps", "fantasy", "weapons", {"natural": True}, {"natural": False}),
    ],
)
def test_a_monsters_attack_is_kept_out_of_a_table_that_players_read(db, game, setting, table, secret, known):
    campaign = make_campaign(game, setting=setting)
    gm, player = make_member(campaign, "Greta", "gm"), make_member(campaign, "Pavel")
    before = all_read_by(player, table)
    add_rows(gm, table, {"name": BOSS, **secret})
    assert all_read_by(player, table) == before
    restoring.restore_defaults(gm)
    restoring.restore_rulebook(gm, campaign.savedrulebook_set.get().uid)
    assert all_read_by(player, table) == before

    add_rows(gm, table, {"id": "butt", "name": "Headbutt", **known}, {"id": "sting", "name": f"{BOSS} II", **secret})
    read = str(all_read_by(player, table))
    assert ("Headbutt" in read, BOSS in read, "1 row added" in Seated(player).log) == (True, False, True)
    assert "2 rows added" in Seated(gm).log


def told_to_all(gm):
    with writing(gm) as journal:
        for title in ("Opponents", "Armour"):
            saving.announce(journal, f"Greta changed the table “{title}”: 1 row added.")
    catch_up(fresh(gm.campaign))


def test_an_upgrade_takes_old_notices_of_the_opponents_out_of_the_players_log_and_search(gm, player):
    told_to_all(gm)
    import_module("campaigns.migrations.0003_opponents_changes_for_gms").keep_for_gms(apps, None)
    for member, told in ((player, False), (gm, True)):
        seated = Seated(fresh(member))
        assert ("Opponents" in seated.log, "Armour" in seated.log) == (told, True)
        assert ("Opponents" in seated.get("search", q="changed").text) == told


def test_an_import_does_too(gm, tmp_path):
    told_to_all(gm)
    notices = moved(gm, tmp_path).campaign.event_set.filter(payload__icon="book").order_by("sequence")
    assert [event.audience for event in notices] == ["secret", "public"]
