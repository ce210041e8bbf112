"""Tags and other names that only GMs see."""

import pytest

from lore.wiki import history, links, listing
from lore.wiki.suggestions import suggest
from tests.lore.wiki.pages import Editing, everything_read, make_page, read
from tests.support.table import Seated, head_of, words


@pytest.fixture
def mayor(gm):
    return make_page(gm, "The mayor", "Honest.", tags=("town",), secret_tags=("undead",), secret_aliases=("The Fang",))


def test_only_gms_see_them_on_the_page_and_in_lists(gm, player, mayor):
    assert "Secretly called The Fang" in words(Seated(gm).get("wiki_page", mayor.uid))
    assert "undead" in Seated(gm).get("wiki").text
    assert (listing.tags_for(gm), listing.tags_for(player)) == ((["town"], ["undead"]), (["town"], []))
    seen = everything_read(player, mayor) + Seated(player).get("wiki").text + Seated(player).get("wiki_tags").text
    assert "undead" not in seen
    assert "Fang" not in seen


def test_only_gms_find_a_page_by_them(gm, player, mayor):
    for member, found in ((gm, [mayor]), (player, [])):
        assert list(listing.filtered(member, tag="Undead")) == list(listing.filtered(member, name="fang")) == found
        assert [each.link for each in suggest(member, "fan")] == ["The Fang"] * len(found)
        for word in ("undead", "fang"):
            assert (mayor.uid in Seated(member).get("search", q=word).text) == bool(found)


def test_a_link_by_a_secret_name_leads_only_gms_to_the_page(gm, player, mayor):
    rumour = make_page(gm, "Rumour", "Beware [[The Fang]].")
    assert mayor.uid in read(gm, rumour)
    assert list(links.backlinks(gm, mayor)) == [rumour]
    for names in ("The Fang", ""):  # Nor does dropping the name give it away.
        Editing(gm, mayor).save(secret_aliases=names)
        assert mayor.uid not in everything_read(player, rumour)
        assert not links.backlinks(player, mayor)


def test_a_secret_name_is_never_completed_with_an_id(gm, mayor):
    other = make_page(gm, "The Fang")
    assert [each.link for each in suggest(gm, "fang")] == [f"The Fang ~{other.uid}"]


def test_a_name_that_is_opened_leads_players_there_until_it_is_hidden_again(gm, player, mayor):
    rumour = make_page(gm, "Rumour", "Beware [[The Fang]].")
    Editing(gm, mayor).save(aliases="The Fang")
    assert (mayor.aliases, mayor.secret_aliases) == (["The Fang"], [])
    assert mayor.uid in read(player, rumour)
    Editing(gm, mayor).save(secret_aliases="the fang")
    assert (mayor.aliases, mayor.secret_aliases) == ([], ["the fang"])
    assert mayor.uid not in read(player, rumour)
    assert "Fang" not in everything_read(player, mayor)


def test_a_change_to_them_alone_shows_players_nothing(gm, player, mayor, campaign):
    changed_at, head = mayor.changed_at, head_of(campaign)
    Editing(gm, mayor).save(secret_tags="undead, rich", secret_aliases="")
    assert (mayor.changed_at, len(history.revisions_for(player, mayor))) == (changed_at, 1)
    assert "wiki" not in Seated(player).streamed(head)
    assert "wiki" in Seated(gm).streamed(head)
    latest, _ = history.revisions_for(gm, mayor)
    details = Seated(gm).get("wiki_revision", mayor.uid, latest.uid).context["details"]
    assert details == [("Secret tags", "undead", "undead, rich"), ("Secret names", "The Fang", "")]


def test_a_players_edit_and_restore_keep_them(player, mayor):
    [first] = history.revisions_for(player, mayor)
    Editing(player, mayor).save(text="Kind.", secret_tags="mine", secret_aliases="")
    Seated(player).post("wiki_restore", mayor.uid, first.uid)
    mayor.refresh_from_db()
    assert (mayor.text, mayor.secret_tags, mayor.secret_aliases) == ("Honest.", ["undead"], ["The Fang"])


def test_a_player_who_guesses_one_learns_nothing(gm, player, mayor):
    rumour = make_page(player, "Rumour", "[[The Fang]] [[The Claw]]")
    Editing(player, mayor).save(aliases="The Fang; The Claw")
    assert mayor.aliases == ["The Fang", "The Claw"]
    Editing(player, mayor).save(aliases="")
    assert read(player, rumour).count(mayor.uid) == 2
    assert mayor.secret_aliases == ["The Fang"]


def test_a_gms_restore_brings_them_back_and_asks_before_it_opens_one(gm):
    page = make_page(gm, "The mayor", audience="gm", aliases=("The Fang",), secret_tags=("undead",))
    [first] = history.revisions_for(gm, page)
    Editing(gm, page).save(aliases="", secret_aliases="The Fang", secret_tags="")
    asking = Seated(gm).post("wiki_restore", page.uid, first.uid)
    assert "Fang" in asking.context["opening"].stretches[0]
    Seated(gm).post("wiki_restore", page.uid, first.uid, consent=asking.context["opening"].consent)
    page.refresh_from_db()
    assert (page.aliases, page.secret_aliases, page.secret_tags) == (["The Fang"], [], ["undead"])


def test_two_edits_merge_without_opening_what_one_of_them_hid(gm, mayor):
    first, second = Editing(gm, mayor), Editing(gm, mayor)
    first.save(tags="", secret_tags="undead, town")
    second.save(text="Kind.", secret_tags="undead, rich")
    assert (mayor.text, mayor.tags, mayor.secret_tags) == ("Kind.", [], ["undead", "rich", "town"])
