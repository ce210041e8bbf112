import re

from campaigns.log.entries import PAGE_SIZE
from characters.core.models import CharacterKind
from play.chat import actions
from play.chat.commands import ChatLine
from tests.support.cast import make_character, make_member, queries_for
from tests.support.table import Seated, words


def chatter(member, count):
    for number in range(count):
        actions.say(member, ChatLine(f"line-{number}."), actions.Manner())


def test_older_entries_load_a_page_at_a_time_without_gaps_or_repeats(pavel):
    chatter(pavel.member, 2 * PAGE_SIZE + 5)
    pages = [pavel.get("table").content.decode()]
    while older := re.search(r'hx-get="([^"]+/log/before/[^"]+)"', pages[0]):
        pages.insert(0, pavel.client.get(older[1]).content.decode())
    assert len(pages) == 3
    assert re.findall(r"line-(\d+)\.", "".join(pages)) == [str(number) for number in range(2 * PAGE_SIZE + 5)]


def test_a_secret_leaves_a_players_table_exactly_as_it_was(pavel, greta, okafor, campaign):
    def page():
        return re.sub(r'"[A-Za-z0-9]{64}"', "", pavel.get("table").content.decode())

    pavel.say("Hello")
    before = page()
    greta.say("/gr 1d20")
    make_character(None, "Drone", campaign=campaign, kind=CharacterKind.NPC)
    assert page() == before


def test_a_player_with_several_characters_chooses_which_to_play(pavel, okafor):
    spare = make_character(pavel.member, "Reyes", seed=3)
    assert okafor.uid + '/"' in pavel.get("table_part", "panel").content.decode()
    pavel.post("choose_character", character=spare.uid)
    assert f"/moves/{spare.uid}/" in pavel.get("table_part", "panel").content.decode()


def test_a_spectator_has_nothing_to_type_in(spectator, okafor):
    page = Seated(spectator).get("table")
    assert 'id="say"' not in page.content.decode()
    assert "You are watching" in words(page)


def test_the_table_makes_no_more_queries_as_the_campaign_grows(greta, okafor, campaign):
    greta.post("ask", "check", characters=[okafor.uid], subject="mental")
    few = queries_for(greta.member, greta.address("table"))
    for number in range(5):
        character = make_character(make_member(campaign, f"Player{number}"), seed=number)
        greta.check(character, "mental")
        greta.post("ask", "check", characters=[character.uid], subject="mental")
    assert queries_for(greta.member, greta.address("table")) == few <= 15
