import pytest

from campaigns.log import undoing
from campaigns.log.journal import writing
from campaigns.models import Event
from campaigns.sessions import actions as sessions
from characters.core.models import CharacterKind, Status
from characters.roster.actions.joining import set_status
from lore.clues import actions as clues
from lore.occasions.models import Occasion
from lore.people.actions import editing, joining
from lore.timeline.paging import ENTRIES_A_PAGE
from play.tokens import actions as tokens
from tests.lore.occasions.dating import add
from tests.lore.vaults.zipping import take_out
from tests.lore.watching import unnoticed_by
from tests.lore.wiki.pages import make_page
from tests.play.clock.timekeeping import send, undo_last, undo_setting, wait
from tests.play.scenes.mapping import Mapped, centre
from tests.support.cast import fresh, make_character, queries_for
from tests.support.programs import Program
from tests.support.table import Seated, head_of, words
from tests.tablekeep.archive.samples import moved


def titles(member):
    return [each["title"] for each in Program(member).read("timeline")["items"]]


@pytest.fixture
def story(gm, player):
    sessions.start(gm, title="Arrival")
    wait(gm, days=2)
    set_status(gm, make_character(player).uid, Status.DEAD)
    wait(gm, days=2)
    sessions.end(gm)
    make_page(gm)
    add(gm, "Doom", "9", audience="secret")
    add(gm, "Fair *day*", "6", page="Dock Nine", note="Bring cider")
    add(gm, "Founding", "-300")


@pytest.mark.usefixtures("story")
def test_sessions_events_and_deaths_stand_in_order_of_game_date_around_today(gm, player):
    assert titles(gm) == ["Founding", "Okafor", "Session 1 · Arrival", "Fair *day*", "Doom"]
    assert titles(player) == titles(gm)[:-1]
    page = words(Seated(player).get("timeline", live=""))
    assert "Okafor dies Day 3, 00:00 Session 1 · Arrival Day 5, 00:00" in page
    assert "Today Day 5 Fair *day* Day 6 · tomorrow Bring cider Dock Nine" in page
    assert "is dead" not in page
    assert words(Seated(player).get("timeline", live="", only="deaths")) == "Okafor dies Day 3, 00:00 Today Day 5"


@pytest.mark.usefixtures("story")
def test_a_session_after_a_jump_in_the_date_follows_what_was_jumped_over(gm):
    send(gm, "set_clock", date="7", time="23:59", others="stay")
    sessions.start(gm)
    sessions.end(gm)
    assert titles(gm)[2:] == ["Session 1 · Arrival", "Fair *day*", "Session 2", "Doom"]


@pytest.mark.usefixtures("story")
def test_the_export_has_each_readers_timeline(gm, player):
    assert (
        take_out(player)["Timeline.md"]
        .decode()
        .strip()
        .endswith("**Day 6:** Fair \\*day\\*. Bring cider See [[Dock Nine]].")
    )
    assert "%%**Day 9:** Doom.%%" in take_out(gm)["Timeline.md"].decode()


def test_an_undone_death_leaves_the_timeline(gm, player):
    set_status(gm, make_character(player).uid, Status.DEAD)
    death = Event.objects.filter(changes__path="status").get()
    for back, listed in ((True, []), (False, ["Okafor"])):
        with writing(gm) as journal:
            undoing.retrace(journal, fresh(death), back=back)
        assert titles(player) == listed


def an_npc(gm, name="Holt"):
    return make_character(None, name, campaign=gm.campaign, kind=CharacterKind.NPC)


def test_an_npcs_death_that_players_were_not_told_of_stays_off_their_timeline(gm, player, campaign):
    holt, page = an_npc(gm), make_page(gm, "The foreman", kind="person")
    joining.join(gm, page.uid, holt.uid)
    joining.make_known(gm, page.uid, known=False)
    before, head = Seated(player).get("timeline", live="").text, head_of(campaign)
    for each in (holt, an_npc(gm, "Drone")):
        set_status(gm, each.uid, Status.DEAD)
    assert (titles(gm), Seated(player).streamed(head)) == (["The foreman", "Drone"], "")
    editing.change(gm, page.uid, {"status": "dead"})
    assert Seated(player).get("timeline", live="").text == before


def test_an_npcs_death_that_players_see_links_to_its_page(gm, player):
    holt, page = an_npc(gm), make_page(gm, "Holt", kind="person")
    joining.join(gm, page.uid, holt.uid)
    tokens.add_characters(gm, Mapped(gm).uid, [holt.uid], centre(2, 2), {})
    set_status(gm, holt.uid, Status.DEAD)
    [death] = Program(player).read("timeline")["items"]
    assert (death["title"], death["page"]) == ("Holt", page.uid)


def test_players_are_not_given_the_true_death_of_one_whom_they_thought_dead(gm, player):
    holt, page = an_npc(gm), make_page(gm, "Holt", kind="person")
    joining.join(gm, page.uid, holt.uid)
    editing.change(gm, page.uid, {"status": "dead", "secret_status": "alive"})
    with unnoticed_by(player, ("timeline",)):
        set_status(gm, holt.uid, Status.DEAD)
    assert titles(gm) == ["Holt"]


def test_a_page_marked_dead_by_hand_is_on_the_timeline_unless_it_is_history(gm, player):
    king, duke = (make_page(gm, name, kind="person") for name in ("The old king", "The duke"))
    wait(gm, days=2)
    for page, status in ((king, "dead"), (duke, "alive"), (duke, "dead")):
        editing.change(gm, page.uid, {"status": status})
    assert words(Seated(player).get("timeline", live="")) == "The duke dies Day 3, 00:00 Today Day 3"
    editing.change(gm, duke.uid, {"status": "missing"})
    assert titles(gm) == titles(player) == []


def test_a_secret_or_hidden_death_by_hand_is_only_the_gms(gm, player):
    duke, spy = make_page(gm, "The duke", kind="person"), make_page(gm, "The spy", kind="person", audience="gm")
    diary = make_page(player, "My friend", kind="person", audience="private")
    sessions.start(gm)
    editing.change(player, diary.uid, {"status": "dead"})
    with unnoticed_by(player, ("timeline",)):
        editing.change(gm, duke.uid, {"secret_status": "dead"})
        editing.change(gm, spy.uid, {"status": "dead"})
    editing.reveal_status(gm, duke.uid)
    assert (titles(gm), titles(player)) == (["Session 1", "The duke", "The spy"], ["Session 1", "My friend"])


def test_one_of_the_party_whose_page_had_the_news_first_dies_once(gm, player):
    okafor, page = make_character(player), make_page(gm, "Okafor", kind="person")
    joining.join(gm, page.uid, okafor.uid)
    for status in ("alive", "dead"):
        editing.change(gm, page.uid, {"status": status})
    set_status(gm, okafor.uid, Status.DEAD)
    assert titles(gm) == titles(player) == ["Okafor"]


def test_a_long_timeline_is_paged_opens_at_today_and_takes_the_same_queries(gm, player, campaign):
    pavel = Seated(player)
    add(gm, "Founding", "-300")
    few = queries_for(player, pavel.address("timeline"))
    Occasion.objects.bulk_create(
        Occasion(campaign=campaign, title=f"Feast {day}", day=day // 2) for day in range(-50, 50)
    )
    assert queries_for(player, pavel.address("timeline")) == few
    today = words(pavel.get("timeline", page="today"))
    assert (today.count("Feast"), "Today Day 1 Feast" in today) == (ENTRIES_A_PAGE, True)

    program, walked, cursor = Program(player), [], ""
    while cursor is not None:
        answer = program.read("timeline", limit=33, cursor=cursor)
        walked, cursor = walked + answer["items"], answer["next_cursor"]
    assert len({each["id"] for each in walked}) == len(walked) == 101
    assert [each["date"]["day"] for each in walked] == sorted(each["date"]["day"] for each in walked)


@pytest.mark.parametrize("by_passing_time", [True, False])
def test_undoing_a_slip_of_the_clock_takes_back_what_was_dated_since_and_no_more(gm, player, by_passing_time):
    wait(gm, days=1)
    set_status(gm, make_character(player, "Lind").uid, Status.DEAD)
    sessions.start(gm)
    if by_passing_time:
        wait(gm, days=900)
    else:
        send(gm, "set_clock", date="902", time="00:00", others="stay")
    set_status(gm, make_character(player).uid, Status.DEAD)
    clues.reveal(gm, clues.prepare(gm, ["It was poison"])[0].uid, ["*"])
    sessions.end(gm)
    (undo_last if by_passing_time else undo_setting)(gm)
    assert [each["date"]["text"][:5] for each in Program(player).read("timeline")["items"]] == ["Day 2"] * 3
    assert "Day 2, 00:00" in words(Seated(player).get("clues", live=""))


def test_an_archive_carries_a_death_by_hand_but_not_a_private_one(gm, player, tmp_path):
    sessions.start(gm)
    for author, name, audience in ((gm, "The duke", "everyone"), (player, "My friend", "private")):
        editing.change(author, make_page(author, name, kind="person", audience=audience).uid, {"status": "dead"})
    assert titles(moved(gm, tmp_path)) == ["Session 1", "The duke"]
