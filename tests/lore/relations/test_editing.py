from datetime import timedelta

import pytest
from django.utils import timezone

from lore.places.actions import purge
from lore.relations.actions import editing
from lore.relations.models import Fact, FactKind
from lore.wiki.actions import editing as wiki
from lore.wiki.models import Page
from tests.lore.relations.harbour import Harbour, known, newest, relate, undo
from tests.lore.wiki.pages import make_page
from tests.support.cast import fresh, queries_for
from tests.support.programs import Program
from tests.support.table import Seated, words


@pytest.fixture
def it(gm):
    return Harbour(gm)


def test_a_fact_shows_on_both_its_pages(it, player):
    relate(player, it.mara, "sister of", it.vex)
    relate(player, it.port, "here", it.mara)
    relate(player, it.guild, "member", it.mara)
    mara, vex, port, guild = (
        words(Seated(player).get("wiki_page", p.uid)) for p in (it.mara, it.vex, it.port, it.guild)
    )
    assert "is in Port belongs to Guild sister of Vex" in mara
    assert "Mara sister of Vex" in vex
    assert "Who is here Mara" in port
    assert "Members Mara" in guild


def test_a_new_place_replaces_the_old_and_undo_brings_that_back(it, player):
    relate(player, it.mara, "in", it.port)
    moved = relate(player, it.mara, "in", it.dock)
    assert known(player) == ["Mara is in Dock"]
    undo(player, moved)
    assert known(player) == ["Mara is in Port"]
    undo(player, moved, redo=True)
    assert known(player) == ["Mara is in Dock"]


def test_revealing_replaces_the_cover_story_and_is_unsaid_by_undo(it, gm, player):
    relate(gm, it.mara, "in", it.port)
    relate(gm, it.mara, "in", it.dock, secret="on")
    revealed = Seated(gm).post("fact_reveal", newest().uid)
    assert known(player) == ["Mara is in Dock"]
    assert "Mara is in Dock." in Seated(player).log
    undo(gm, revealed)
    assert known(gm) == ["Mara is in Dock (secret)", "Mara is in Port"]
    assert "Dock" not in Seated(player).log


@pytest.mark.parametrize(
    ("how", "target", "why"),
    [("in", "dock", "Dock is inside Reach"), ("in", "reach", "another page"), ("", "vex", "how they are related")],
)
def test_what_makes_no_sense_is_refused(it, gm, how, target, why):
    relate(gm, it.port, "in", it.reach)
    relate(gm, it.dock, "in", it.port, secret="on")
    assert why in words(relate(gm, it.reach, how, getattr(it, target)))
    assert len(known(gm)) == 2


def test_undo_makes_no_loop(it, gm):
    relate(gm, it.port, "in", it.reach)
    removed = Seated(gm).post("fact_remove", newest().uid)
    relate(gm, it.reach, "in", it.port)
    assert "Reach is inside Port" in words(undo(gm, removed))


def test_a_page_is_picked_by_any_part_of_a_name_or_made_on_the_spot(it, gm, player):
    make_page(gm, "Old Pórtland", kind="person")
    seat = Seated(player)
    assert (
        words(seat.get("fact_matches", it.mara.uid, way="in", name="POR"))
        == "Port Place Old Pórtland Person POR New place"
    )
    seat.post("fact_new", it.mara.uid, way="in", name="port", other=it.dock.uid)  # before the choices had caught up
    assert "Choose one" in words(seat.post("fact_new", it.mara.uid, way="in", name="por"))
    Seated(gm).post("fact_new", it.mara.uid, way="belongs", name="Choir", offered_for="Choir", other="new")
    assert known(player) == ["Mara is in Port"]
    assert known(gm) == ["Mara belongs to Choir", "Mara is in Port"]
    assert Page.objects.get(title="Choir").kind == "faction"


def test_words_in_use_are_offered_and_found(it, gm, player):
    relate(gm, it.mara, "smuggles for", it.vex)
    assert Seated(player).get("fact_new", it.vex.uid).context["words"][0] == "smuggles for"
    assert "Mara smuggles for Vex" in words(Seated(player).get("search", q="smuggles"))
    Seated(gm).post("fact", newest().uid, words="spies on")
    assert "Mara spies on Vex" in words(Seated(player).get("search", q="spies"))


def test_the_api_lists_a_pages_facts(it, gm, player):
    relate(gm, it.mara, "owes", it.vex)
    relate(gm, it.port, "in", it.reach)
    [fact] = Program(player).get(f"/api/v1/campaigns/{gm.campaign.slug}/facts", {"page": it.vex.uid}).json()["items"]
    assert (fact["source"]["title"], fact["words"], fact["target"]["title"]) == ("Mara", "owes", "Vex")


def test_a_crowded_page_lists_a_few_in_as_many_queries_and_leads_to_the_rest(it, gm, player):
    relate(gm, it.vex, "in", it.port)
    routes = [("wiki_page", it.port.uid), ("page_relations", it.port.uid), ("places",), ("relations",)]

    def counts():
        return [queries_for(player, Seated(player).address(*route)) for route in routes]

    relate(gm, it.vex, "owes", it.mara)
    few = counts()
    crowd = Page.objects.bulk_create(
        Page(
            campaign=gm.campaign, title=f"Sailor {n:02}", sort_key=f"sailor {n:02}", kind="person", audience="everyone"
        )
        for n in range(40)
    )
    Fact.objects.bulk_create(Fact(campaign=gm.campaign, kind="in", source=each, target=it.port) for each in crowd)
    relate(gm, it.port, "in", it.reach)
    assert counts() == few
    assert "Sailor 11 See them all" in words(Seated(player).get("wiki_page", it.port.uid))
    rest = Seated(player).get("page_relations", it.port.uid, only="in", start=30).context["listed"]
    assert [each.source.title for each in rest[-2:]] == ["Sailor 39", "Vex"]


def test_what_was_removed_is_purged_after_thirty_days(it, gm):
    for page in (it.mara, it.vex):
        relate(gm, page, "in", it.port)
        editing.remove(gm, newest().uid)
    Fact.objects.filter(source=it.mara).update(changed_at=timezone.now() - timedelta(days=31))
    purge()
    assert [fact.source for fact in Fact.objects.all()] == [it.vex]


def test_a_page_that_a_player_deletes_is_kept_for_its_secret_relations(it, gm, player):
    own = make_page(player, "Aunt")
    editing.relate(gm, it.vex.uid, FactKind.NAMED, own.uid, "poisoned", secret=True)
    wiki.delete(player, own.uid)
    assert fresh(own).spared
