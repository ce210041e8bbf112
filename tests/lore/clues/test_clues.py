import pytest
from django.db import connection
from django.urls import reverse

from campaigns.members.actions import seating
from campaigns.sessions import actions as sessions
from lore.appearances.queries import Appearances
from lore.clues import actions, listing
from lore.clues.lines import lines_in
from lore.clues.models import Clue, Discovery
from lore.clues.queries import in_order_for
from lore.recaps.drafting import draft_of
from lore.search import indexing
from lore.wiki.actions import editing, revealing
from lore.wiki.content import Content
from tests.lore.watching import unnoticed_by
from tests.lore.wiki.pages import make_page
from tests.play.clock.timekeeping import wait
from tests.support.cast import client_of, fresh, instructions_for, queries_for
from tests.support.programs import Program
from tests.support.table import Seated, head_of, last_entry, words

LIE = "The mayor lied."


@pytest.fixture
def clue(gm):
    return actions.prepare(gm, [LIE])[0]


def known(member, **query):
    return words(Seated(member).get("clues", live="", **query))


def at_the_table(gm):
    return [(each.words, each.ticked) for each in Seated(gm).get("preparation_plots").context["clues"]]


@pytest.mark.parametrize(
    "typed",
    ["One\nTwo", " One \r\n\r\nTwo\r\n", "- One\n* Two\n-", "1. One\n2) Two", "•\tOne\n•Two", "- [ ] One\n[ ] Two"],
)
def test_a_list_is_read_however_it_is_pasted(gm, typed):
    assert Seated(gm).post("clues_add", text=typed).status_code == 204
    assert at_the_table(gm) == [("One", False), ("Two", False)]


def test_what_only_looks_like_a_bullet_is_kept():
    lines = ["-5 degrees inside", "1.5 tonnes are gone", "[[Dock]] floods", "1887. A bad year", "*Never* knock"]
    assert [line.text for line in lines_in("\n".join(lines))] == lines


@pytest.mark.parametrize("typed", ["", "- \n", "Fine\n" + "x" * 1001, "x\n" * 501, "Half %%secret%%", "a\0b"])
def test_a_bad_list_is_refused_whole(gm, typed):
    assert Seated(gm).post("clues_add", text=typed).status_code == 422
    assert not Clue.objects.exists()


def test_a_reveal_is_kept_with_its_session_and_game_date(gm, player, clue):
    sessions.start(gm)
    wait(gm, days=2)
    Seated(gm).post("clue_reveal", clue.uid, to="everyone")
    wait(gm, days=5)
    assert f"A clue {LIE}" in Seated(player).log
    assert f"{LIE} Everyone · Session 1 ·" in known(player)
    assert "Day 3, 00:00" in known(player)
    assert at_the_table(gm) == [(LIE, True)]


def test_nothing_done_for_others_reaches_a_player(gm, player, other_player):
    dock = make_page(gm, "Dock")
    with unnoticed_by(player, ("clues",), ("wiki_page", dock.uid), ("table",), ("campaign",)):
        told, ticked = actions.prepare(gm, ["[[Dock]] floods", "[[Dock]] burns"])
        actions.reveal(gm, told.uid, [other_player.uid])
        actions.reword(gm, told.uid, "[[Dock]] sinks")
        actions.tick(gm, ticked.uid, ticked=True)
        actions.reveal(gm, ticked.uid, [other_player.uid])
        actions.take_back(gm, ticked.uid, ticked.discoveries.get().entry)
        actions.delete(gm, ticked.uid)
    assert "Dock sinks Told to you" in words(Seated(other_player).get("wiki_page", dock.uid))
    assert "Dock sinks" in Seated(other_player).log


def test_more_can_learn_it_later_and_none_is_told_who_knew_first(gm, player, other_player, clue):
    actions.reveal(gm, clue.uid, [player.uid])
    head = head_of(gm.campaign)
    actions.reveal(gm, clue.uid, [player.uid, other_player.uid])
    assert Seated(player).streamed(head) == ""
    assert "The GM reveals a clue to you" in Seated(other_player).streamed(head)
    assert "Pavel" not in known(other_player)
    assert all(name in known(gm) for name in ("Pavel", "Odile"))
    assert LIE in known(gm, who=player.uid)


def test_a_player_passes_one_on_and_a_gm_can_undo_only_that(gm, player, other_player, clue):
    actions.reveal(gm, clue.uid, [player.uid])
    assert Seated(other_player).post("clue_pass_on", clue.uid).status_code == 404
    for _ in range(2):
        Seated(player).post("clue_pass_on", clue.uid)
    assert Seated(other_player).log.count(f"Pavel passes on a clue {LIE}") == 1
    assert "Everyone, from Pavel" in known(other_player)
    assert known(player).count(LIE) == 1
    Seated(gm).post("clue_take_back", clue.uid, entry=last_entry(gm.campaign).uid)
    assert LIE not in known(other_player) + Seated(other_player).log
    assert LIE in known(player)


def test_a_reveal_that_is_undone_leaves_no_words_and_is_left_over_again(gm, player, clue):
    def found():
        return "lied" in words(Seated(player).get("search", q="mayor"))

    actions.reveal(gm, clue.uid, ["*"])
    assert found()
    actions.take_back(gm, clue.uid, last_entry(gm.campaign).uid)
    assert not found()
    assert LIE not in Seated(player).streamed() + known(player)
    assert at_the_table(gm) == [(LIE, False)]


def test_what_is_left_over_carries_to_the_next_session(gm):
    def prepared(uid):
        return [each.words for each in Seated(gm).get("preparation_of", uid).context["clues"]]

    used, _ = actions.prepare(gm, ["Used", "Left"])
    first = sessions.start(gm)
    Seated(gm).post("clue_tick", used.uid, ticked="yes")
    assert at_the_table(gm) == [("Used", True), ("Left", False)]
    sessions.end(gm)
    assert (prepared(first.uid), prepared("next")) == (["Used"], ["Left"])
    sessions.start(gm)
    assert at_the_table(gm) == [("Left", False)]


def test_a_link_leads_only_where_its_reader_may_go(gm, player):
    baron, lair = make_page(gm, "Baron", secret_aliases=("The Ghost",)), make_page(gm, "Lair", audience="gm")
    [clue] = actions.prepare(gm, ["[[The Ghost|Somebody]] sleeps [[Lair|nearby]]"])
    actions.reveal(gm, clue.uid, ["*"])
    holder = f"clue.{clue.uid}"
    assert Seated(player).get("wiki_addresses", **{"in": holder}).json()[holder] == ["", ""]
    assert Seated(gm).get("wiki_addresses", **{"in": holder}).json()[holder][1] == lair.get_absolute_url()
    assert "sleeps" not in Seated(player).get("wiki_page", baron.uid).text
    assert "sleeps" in Seated(gm).get("wiki_page", baron.uid).text
    assert not any(name in Seated(player).get("clues").text + Seated(player).streamed() for name in ("Ghost", "Lair"))


def test_a_page_shows_its_clues_as_they_were_learned_even_after_a_rename(gm, player):
    first, second = actions.prepare(gm, ["[[dock]] floods", "[[Dock]] burns"])
    dock = make_page(gm, "Dock")
    editing.edit(gm, dock.uid, Content("Pier"))
    few = queries_for(player, dock.get_absolute_url())
    for clue in (second, first):
        actions.reveal(gm, clue.uid, ["*"])
    assert "What you know Dock burns dock floods" in words(Seated(player).get("wiki_page", dock.uid))
    assert queries_for(player, dock.get_absolute_url()) == few


def test_the_palette_reveals_to_everyone(gm, player, clue):
    offered = Seated(gm).get("search_suggestions", q="reveal mayor").text
    assert reverse("clue_reveal", args=[gm.campaign.slug, clue.uid]) in offered
    assert clue.uid not in Seated(player).get("search_suggestions", q="reveal mayor").text


def test_long_lists_are_paged_with_the_same_queries(gm, player, clue, monkeypatch):
    actions.reveal(gm, clue.uid, [player.uid])
    address = Seated(gm).address("clues")
    few = [queries_for(member, address) for member in (gm, player)]
    monkeypatch.setattr(listing, "BATCH_SIZE", 3)
    for each in actions.prepare(gm, ["A", "B", "C", "D"]):
        actions.reveal(gm, each.uid, ["*"])
    assert [queries_for(member, address) for member in (gm, player)] == few
    for member in (gm, player):
        first = client_of(member).get(address).context["listed"]
        rest = client_of(member).get(address, {"after": first.more}).context["listed"]
        assert [each.words for each in (*first.items, *rest.items)] == ["D", "C", "B", "A", LIE]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite's instructions.")
def test_the_work_of_listing_what_a_player_knows_grows_no_faster_than_the_list(gm, player):
    def work_with(more):
        clues = Clue.objects.bulk_create(Clue(campaign=gm.campaign, text="Odd") for _ in range(more))
        Discovery.objects.bulk_create(Discovery(campaign=gm.campaign, clue=each) for each in clues)
        return instructions_for(lambda: list(in_order_for(player)))

    few = work_with(20)
    assert work_with(180) < 11 * few


def test_revealed_passages_are_listed_for_those_who_were_told(gm, player, other_player):
    page = make_page(gm, "Crypt", "%%A stair.%% %%A trap.%%", "gm")
    stair, trap = page.parted.addresses
    with unnoticed_by(other_player, ("clues_passages",)):
        for passage, readers in ((stair, [player.uid]), (trap, [player.uid]), (trap, [])):
            revealing.reveal(gm, page.uid, passage, readers)
    listed = words(Seated(player).get("clues_passages", live=""))
    assert "A stair. Told to you" in listed
    assert not any(each in listed for each in ("trap", "Crypt"))


def test_a_program_reveals_and_reads(gm, player, other_player, clue):
    address = f"/api/v1/campaigns/{gm.campaign.slug}/clues"
    assert Program(gm).post(f"{address}/{clue.uid}/reveal", {"to": ["*"]}).status_code == 422
    assert Program(gm).post(f"{address}/{clue.uid}/reveal", {"to": [player.uid]}).json()["ticked_off"]
    [item] = Program(player).get(address).json()["items"]
    assert (item["text"], item["ticked_off"], item["discoveries"][0]["member"]["name"]) == (LIE, None, "Pavel")
    assert Program(other_player).get(address).json()["items"] == []
    assert Program(player).get(address, {"cursor": fresh(clue).uid}).json()["items"] == []


def test_a_player_who_was_away_finds_their_clue_among_the_news(gm, player, other_player, clue):
    actions.reveal(gm, clue.uid, [player.uid])
    assert [LIE in words(Seated(each).get("news")) for each in (player, other_player)] == [True, False]


def test_a_gm_who_steps_down_reads_no_more_of_it(gm, player, clue):
    actions.reveal(gm, clue.uid, [player.uid])
    gm.role = "player"
    gm.save()
    assert LIE not in Seated(gm).log + known(gm)


def test_one_that_is_whispered_or_taken_back_is_in_no_draft_and_no_pages_past(gm, player, other_player):
    session, mayor = sessions.start(gm), make_page(gm, "Mayor Orrin", kind="person")
    slip, whisper = actions.prepare(gm, ["[[Mayor Orrin]] lied", "Mayor Orrin stole"])

    def mentioned(member):
        indexing.catch_up(fresh(gm.campaign))
        return bool(Appearances(fresh(member), mayor).ways_by_session())

    actions.reveal(gm, slip.uid, ["*"])
    entry = last_entry(gm.campaign)
    actions.reveal(gm, whisper.uid, [player.uid])
    assert (mentioned(other_player), "lied" in draft_of(fresh(session))) == (True, True)
    actions.take_back(gm, slip.uid, entry.uid)
    assert (mentioned(other_player), mentioned(player)) == (False, True)
    assert not any(each in draft_of(fresh(session)) for each in ("lied", "stole", "taken back"))
    for seat, sees in ((player, True), (other_player, False)):
        seen = words(client_of(gm).get(f"/as/{seat.uid}{reverse('clues', args=[gm.campaign.slug])}"))
        assert ("Orrin stole" in seen, " lied" in seen) == (sees, False)


def test_a_gm_still_sees_who_knew_it_after_they_have_been_removed(gm, player, clue):
    actions.reveal(gm, clue.uid, [player.uid])
    seating.remove(gm, player.uid)
    actions.reword(gm, clue.uid, "The mayor fled.")
    assert "The mayor fled. Pavel" in known(gm)
