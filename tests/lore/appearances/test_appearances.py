import pytest

from campaigns.access.view_as import viewed_as
from campaigns.log.journal import writing
from campaigns.sessions import actions as sessions
from characters.core.models import CharacterKind
from lore.appearances.queries import Appearances
from lore.clues import actions as clues
from lore.people.models import Join
from lore.recaps import actions as recaps
from lore.search import indexing
from lore.wiki.actions import editing, handouts, revealing
from lore.wiki.content import Content
from lore.wiki.proper_names import keys_in
from play.chat import actions as talk
from play.chat.actions import Manner
from play.chat.commands import ChatLine
from play.fights.actions import joining, rulings
from play.fights.actions import staging as fights
from play.fights.actions.joining import Entrance
from tests.lore.vaults.zipping import take_out
from tests.lore.wiki.pages import make_page
from tests.play.fights.fighting import Staged
from tests.play.scenes.mapping import Crypt, Mapped
from tests.support.cast import client_of, fresh, make_character, queries_for
from tests.support.programs import Program
from tests.support.table import Seated, head_of, words


@pytest.fixture
def session(gm):
    return sessions.start(gm, title="Arrival")


@pytest.fixture
def voss(gm):
    return make_page(gm, "Voss", kind="person", aliases=("The Baron",), secret_aliases=("Nightjar",))


def next_session(gm):
    sessions.end(gm)
    return sessions.start(gm)


def npc(gm, name="Voss"):
    return make_character(None, name, campaign=gm.campaign, kind=CharacterKind.NPC)


def speak(gm, character, line="Well?"):
    talk.say(gm, ChatLine(line), Manner(voice=character.uid))


def ways(member, page):
    """By each session's number."""
    found = Appearances(fresh(member), page)
    listed = found.sessions(by_session := found.ways_by_session(), by_session)
    return {each.session.number: [way.value for way, _ in each.ways] for each in listed.values()}


def card(member, page):
    return Seated(member).get("appearances_card", page.uid).text


@pytest.mark.parametrize(
    ("text", "found", "missed"),
    [
        ("Ask Captain Voss.", ["captain voss", "voss"], []),
        ("Voss’s ship and O'Neil", ["voss", "o'neil"], ["neil"]),
        ("To the Order of the Rose, Dock 9!", ["order of the rose", "dock 9"], ["rose, dock", "order of", "to"]),
        ("I saw Dr. Émile. Rose left", ["dr. emile", "rose"], ["emile. rose", "i"]),
        ("Will you ask the baron?", ["the baron"], ["will", "baron"]),
        ("We found the night shift. All of it", ["the night shift"], ["night shift", "the", "the night shift. all"]),
    ],
)
def test_names_are_found_by_their_capitals_or_after_the(text, found, missed):
    assert set(found) <= keys_in(text)
    assert not set(missed) & keys_in(text)


def test_a_page_lists_each_way_in_which_it_came_up(gm, player, session, voss):
    Seated(player).say("Who is the Baron?")
    next_session(gm)
    speak(gm, sheet := npc(gm))
    handouts.show_page(gm, voss.uid)
    next_session(gm)
    next_session(gm)
    Mapped(gm).stand(sheet, 2, 2)
    fight = Staged(gm)
    joining.add_characters(gm, fight.uid, [sheet.uid], Entrance())
    fight.start()
    expected = {1: ["mentioned"], 2: ["spoken as", "shown"], 4: ["fought", "met"]}
    assert ways(player, voss) == ways(gm, voss) == expected
    assert "In 3 sessions Session 4 Last fought met Session 2 spoken as shown Session 1 · Arrival First" in words(
        card(player, voss)
    )


def test_a_page_that_is_written_or_renamed_later_finds_its_past(gm, player, session):
    recaps.jot(player, "Holt owes us.")
    next_session(gm)
    page = make_page(gm, "Holt")
    editing.edit(gm, page.uid, Content("Major Ida Holt"))
    assert ways(player, page) == {1: ["mentioned"]}


def test_what_comes_between_sessions_goes_with_the_one_before(gm, player, voss):
    recaps.jot(player, "Find Voss")
    Seated(player).say("Voss, before it all")
    assert ways(player, voss) == {}
    assert "before it all" in card(player, voss)
    sessions.start(gm)
    assert ways(player, voss) == {1: ["mentioned"]}
    next_session(gm)
    sessions.end(gm)
    Seated(player).say("About [[voss|him]]")
    sessions.start(gm)
    assert sorted(ways(player, voss)) == [1, 2]


def test_backlinks_include_recaps_notes_and_chat(gm, player, session, voss):
    Seated(player).say("Ask [[Voss|that man]]")
    note = recaps.jot(player, "Voss lied.")
    sessions.end(gm)
    recaps.save(gm, session.uid, "We met [[Voss]] at dusk.", publish=True)
    assert all(line in words(card(player, voss)) for line in ("Pavel: Ask that man", "Voss lied.", "We met Voss at"))
    recaps.discard(player, note.uid)
    recaps.withdraw(gm, session.uid)
    assert [line in words(card(player, voss)) for line in ("that man", "lied", "dusk")] == [True, False, False]
    assert "dusk" in words(Seated(gm).get("appearances", voss.uid, session=session.uid))


def test_a_clue_for_one_player_is_their_mention_alone_until_it_is_taken_back(gm, player, other_player, session, voss):
    (clue,) = clues.prepare(gm, ["Voss lies."])
    clues.reveal(gm, clue.uid, [player.uid])
    assert "Voss lies. Not for everyone" in words(Seated(player).get("appearances_card", voss.uid))
    assert ways(other_player, voss) == {}
    clues.take_back(gm, clue.uid, clue.discoveries.get().entry)
    assert ways(player, voss) == ways(gm, voss) == {}


def test_copies_share_their_patterns_page(gm, player, session):
    drone = make_page(gm, "Drone")
    fight = Staged(gm)
    fight.add("drone", 3)
    fight.start()
    fights.end(gm, fight.uid)
    fights.delete(gm, fight.uid)
    assert ways(player, drone) == {1: ["fought"]}


def test_an_ally_in_a_fight_is_met_and_a_hidden_foe_only_once_it_is_seen(gm, player, session, voss):
    holt, fight = make_page(gm, "Holt"), Staged(gm)
    joining.add_characters(gm, fight.uid, [npc(gm, "Holt").uid], Entrance("The party"))
    joining.add_characters(gm, fight.uid, [(foe := npc(gm)).uid], Entrance(hidden=True))
    fight.start()
    assert (ways(player, holt), ways(player, voss)) == ({1: ["met"]}, {})
    rulings.reveal(gm, fight.uid, foe.uid)
    assert ways(player, voss) == {1: ["fought"]}
    since = head_of(gm.campaign)
    fight.undo()
    assert ways(player, voss) == {}
    assert "appearances" in Seated(player).streamed(since)
    fight.redo()
    assert ways(player, voss) == {1: ["fought"]}


def test_someone_behind_a_wall_is_met_when_the_door_opens_and_again_next_time(gm, player, session, voss):
    crypt = Crypt(gm).put(okafor := make_character(player), 5, 3).stand(npc(gm), 9, 3)
    assert ways(gm, voss) == {}
    crypt.set_door(crypt.nave_door, "open")
    crypt.put(okafor, 6, 3).put(okafor, 5, 3)
    assert gm.campaign.event_set.filter(kind="met").count() == 1
    next_session(gm)
    assert ways(player, voss) == {1: ["met"], 2: ["met"]}


def test_a_disguise_holds_and_an_open_join_is_followed(gm, player, session, voss):
    sheet = npc(gm, "Hooded stranger")
    join = Join.objects.create(campaign=gm.campaign, page=voss, character=sheet)
    speak(gm, sheet)
    next_session(gm)
    with writing(gm) as journal, journal.editing(fresh(sheet)) as document:
        document.name = "Anton"
    speak(gm, sheet)
    assert (ways(gm, voss), ways(player, voss)) == ({1: ["spoken as"], 2: ["spoken as"]}, {})
    assert "Not seen by everyone" in card(gm, voss)
    join.known_as = "Anton"
    join.save()
    assert ways(player, voss) == {2: ["spoken as"]}


def test_no_secret_changes_a_byte_of_what_a_player_is_shown(gm, player, other_player, session, voss):
    Seated(player).say("Voss?")
    crypt = make_page(gm, "Crypt", "Cold. %%Voss lies here.%%")

    def shown():
        pages = card(player, voss), Seated(player).get("appearances", voss.uid, live="").text
        return *pages, Program(player).get(f"/api/v1/campaigns/{gm.campaign.slug}/pages/{voss.uid}/appearances").text

    next_session(gm)
    before = shown()
    Seated(other_player).say("Who is Nightjar? [[Nightjar]]")
    Seated(other_player).say("/w gm Voss did it")
    Seated(gm).say("/w Odile [[Voss]] did it")
    Seated(player).say("Voss [[1d6]]", audience="blind")
    recaps.jot(other_player, "Voss!", private=True)
    recaps.save(gm, gm.campaign.live_session.uid, "Voss")
    recaps.jot(gm, "Hmm. %%Voss%%")
    recaps.save(gm, session.uid, "We won. %%[[Voss]]%%", publish=True)
    revealing.reveal(gm, crypt.uid, crypt.parted.addresses[0], [other_player.uid])
    fight = Staged(gm)
    joining.add_characters(gm, fight.uid, [(foe := npc(gm)).uid], Entrance(hidden=True))
    fight.start()
    speak(gm, foe)
    speak(gm, foe, "/w Pavel Psst")
    assert shown() == before
    assert (ways(other_player, voss)[2], ways(gm, voss)[2]) == (["mentioned"], ["spoken as", "mentioned"])


def test_a_gm_who_views_as_a_player_gets_nothing_private(gm, player, other_player, session, voss):
    recaps.jot(player, "Voss is my father", private=True)
    Seated(player).say("/w Odile Voss is my father")
    address = viewed_as(player.uid, Seated(gm).address("appearances_card", voss.uid))
    assert ways(player, voss) == {1: ["mentioned"]}
    assert words(client_of(gm).get(address)) == words(card(gm, voss)) == ""


def test_an_index_that_is_behind_misses_rather_than_leaks(gm, player, session, voss, monkeypatch):
    recaps.save(gm, session.uid, "Voss", publish=True)
    assert ways(player, voss)
    recaps.withdraw(gm, session.uid)
    monkeypatch.setattr("lore.appearances.queries.SECONDS_TO_INDEX", 0)
    assert ways(player, voss) == {}


def test_a_rebuilt_index_has_the_same(gm, player, session, voss):
    speak(gm, npc(gm), "I am Voss")
    before = ways(player, voss)
    indexing.rebuild(gm.campaign)
    assert ways(player, voss) == before == {1: ["spoken as", "mentioned"]}


def test_a_long_history_shows_its_ends_and_takes_no_more_queries(gm, player, session, voss):
    def after(count):
        for _ in range(count):
            Seated(player).say("Voss again")
            next_session(gm)
        card(player, voss)
        return [queries_for(player, Seated(gm).address(name, voss.uid)) for name in ("appearances_card", "appearances")]

    assert after(2) == after(20)
    assert "Session 18 mentioned 16 more Session 1 · Arrival First" in words(card(player, voss))
    older = words(Seated(player).get("appearances", voss.uid, page=2, mentions=2))
    assert (older.count("Voss again"), older.count("mentioned")) == (2, 2)


def test_the_export_lists_what_its_reader_saw(gm, player, session, voss):
    make_page(gm, "Holt", audience="gm")
    Seated(player).say("Holt, and the Baron")
    next_session(gm)
    recaps.jot(gm, "%%Voss%%")
    for_pavel, for_greta = (take_out(each)["Recaps/In play.md"].decode() for each in (player, gm))
    assert for_pavel.endswith("\n## Session 1 · Arrival\n\n- [[Voss]]: mentioned\n")
    assert "- [[Holt]]: mentioned\n- [[Voss]]: mentioned\n\n## Session 2" in for_greta


def test_the_api_lists_them(gm, player, session, voss):
    speak(gm, npc(gm))
    next_session(gm)
    recaps.jot(player, "Voss lied.")
    address = f"/api/v1/campaigns/{gm.campaign.slug}/pages/{voss.uid}"
    first = Program(player).get(f"{address}/appearances", {"limit": 1}).json()
    rest = Program(player).get(f"{address}/appearances", {"cursor": first["next_cursor"]}).json()
    told = [(each["session"]["number"], each["ways"]) for each in (*first["items"], *rest["items"])]
    assert told == [(2, ["mentioned"]), (1, ["spoken as"])]
