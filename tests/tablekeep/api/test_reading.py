import pytest

from campaigns.schedule.actions import planning as schedule
from campaigns.schedule.models import Reply
from campaigns.sessions import actions as sessions
from lore.recaps import actions as recaps
from lore.wiki.actions import editing as wiki
from lore.wiki.content import Content
from lore.wiki.models import Page
from play.chat.actions import Manner, roll
from play.moves.actions import make_move
from play.moves.setups import Intent
from tests.campaigns.schedule.planning import in_days
from tests.play.moves.ward import Ward
from tests.support.cast import make_character, queries_of
from tests.support.programs import Program, fault


def write(gm, title, text="", audience="everyone", **details):
    page = wiki.create(gm, Content(title, text, **details))
    Page.objects.filter(pk=page.pk).update(audience=audience)
    return page


def walk(bot, path, **query):
    found, cursor = [], ""
    while cursor is not None:
        answer = bot.read(path, limit=2, cursor=cursor, **query)
        found, cursor = found + answer["items"], answer["next_cursor"]
    return found


def test_a_campaign_has_its_members_clock_and_live_session(gm, player):
    session = sessions.start(gm)
    campaign = Program(player).read()
    assert campaign["you"] == {"id": player.uid, "name": "Pavel", "role": "player"}
    assert (campaign["live_session"], campaign["clock"]) == (session.uid, {"seconds": 0, "text": "Day 1, 00:00"})
    assert [each["name"] for each in campaign["members"]] == ["Greta", "Pavel"]


def test_each_reader_gets_what_the_sheet_s_page_would_show_them(gm, player, other_player):
    okafor = make_character(player, notes="Owes Lind", gm_notes="Is a clone")
    make_character(None, "Queen", campaign=gm.campaign, kind="npc")
    bots = [Program(each) for each in (gm, player, other_player)]
    seen = [bot.read(f"characters/{okafor.uid}") for bot in bots]
    assert [(bool(each["sheet"]), bool(each["dice_values"]), each["notes"], each["gm_notes"]) for each in seen] == [
        (True, True, "Owes Lind", "Is a clone"),
        (True, True, "Owes Lind", None),
        (False, False, None, None),
    ]
    assert [[each["name"] for each in walk(bot, "characters")] for bot in bots[:2]] == [["Okafor", "Queen"], ["Okafor"]]


def test_medication_is_no_more_use_to_a_player_s_program_than_to_their_browser(db):
    ward = Ward()
    bot, tess = Program(ward.player.member), f"characters/{ward.tess.uid}"
    ward.medicate()
    dosed = bot.read(tess), bot.read(f"{tess}/checks")
    type(ward.tess).objects.update(stored_secrets={})
    assert (bot.read(tess), bot.read(f"{tess}/checks")) == dosed
    secret = "adds 4 to Tolerance"
    assert (secret in Program(ward.gm.member).get("log").text, secret in bot.get("log").text) == (True, False)


def test_the_log_is_paged_either_way_without_a_trace_of_secrets(gm, player):
    for number in range(1, 6):
        roll(gm, f"d1+{number}", Manner())
        roll(gm, "d1+99", Manner("gm"))
    bot = Program(player)
    newest = walk(bot, "log")
    assert [each["rolls"][0]["total"] for each in newest] == [6, 5, 4, 3, 2]
    assert walk(bot, "log", order="oldest") == newest[::-1]
    assert bot.read("log", order="oldest", cursor=newest[0]["id"]) == {"items": [], "next_cursor": None}
    secret = Program(gm).read("log")["items"][0]["id"]
    assert bot.get("log", {"cursor": secret}).text == bot.get("log", {"cursor": "unknown"}).text


def test_an_opponent_s_figures_stay_out_of_its_rolls(gm, player):
    queen = make_character(None, "Queen", campaign=gm.campaign, kind="npc")
    make_move(gm, queen.uid, Intent(move="check", subject=queen.sheet.areas[0].id))
    [for_gm], [for_player] = (Program(each).read("log")["items"] for each in (gm, player))
    assert ("or less" in for_gm["text"], "or less" in for_player["text"]) == (True, False)
    assert for_player["rolls"][0]["dice"] == for_gm["rolls"][0]["dice"]


def test_a_session_has_its_own_log_and_a_recap_once_that_is_published(gm, player):
    roll(gm, "d1 # before", Manner())
    session, bot = sessions.start(gm), Program(player)
    recaps.jot(gm, "Mine alone", private=True)
    recaps.jot(gm, "For all")
    recaps.save(gm, session.uid, "They won. %%It was a trap.%%")
    assert bot.read(f"sessions/{session.uid}")["recap"] is None
    recaps.save(gm, session.uid, "They won. %%It was a trap.%%", publish=True)
    seen = bot.read(f"sessions/{session.uid}")
    assert (seen["recap"]["markdown"], [note["text"] for note in seen["notes"]]) == ("They won.", ["For all"])
    assert "trap" in Program(gm).read(f"sessions/{session.uid}")["recap"]["markdown"]
    assert {each["session"] for each in bot.read("log", session=session.uid)["items"]} == {session.uid}


def test_the_schedule_is_in_order_with_its_answers(gm, player):
    evenings = [schedule.schedule(gm, in_days(days, place="Greta's")) for days in (9, 2, 5)]
    schedule.answer(player, evenings[1].uid, Reply.YES)
    planned = walk(Program(player), "schedule")
    assert [each["id"] for each in planned] == [evenings[place].uid for place in (1, 2, 0)]
    assert {each["member"]["name"]: each["reply"] for each in planned[0]["answers"]} == {"Greta": None, "Pavel": "yes"}


def test_pages_come_without_their_secrets(gm, player):
    zoe = write(gm, "Zoë", "A medic. %%A spy.%%", kind="person", tags=("crew",), secret_tags=("spy",))
    twins = [write(gm, "Hive") for _ in range(3)]
    plot, bot = write(gm, "Plot", audience="gm"), Program(player)
    assert [each["id"] for each in walk(bot, "pages")] == [*sorted(each.uid for each in twins), zoe.uid]
    assert bot.read(f"pages/{zoe.uid}")["markdown"] == "A medic."
    assert Program(gm).read(f"pages/{zoe.uid}")["markdown"] == "A medic. %%A spy.%%"
    assert [each.read(f"pages/{zoe.uid}")["secret_tags"] for each in (bot, Program(gm))] == [[], ["spy"]]
    assert fault(bot.get("pages", {"cursor": plot.uid})) == (422, "refused", "cursor")
    for query in ({"name": "zoe"}, {"kind": "person"}, {"tag": "Crew"}):
        assert [each["title"] for each in bot.read("pages", **query)["items"]] == ["Zoë"]


@pytest.mark.parametrize("path", ["/api/v1/campaigns", "characters", "log", "sessions", "schedule", "pages"])
def test_a_list_s_queries_do_not_grow_with_it(gm, player, path):
    def grow():
        make_character(player, sheet=sheet)
        sessions.start(gm)
        sessions.end(gm)
        schedule.schedule(gm, in_days(3))
        write(gm, "Hive")

    sheet, bot = make_character(player).sheet, Program(player)
    grow()
    bot.read(path)
    few = queries_of(lambda: bot.read(path))
    grow()
    assert queries_of(lambda: bot.read(path)) == few <= 8
