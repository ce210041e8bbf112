import re

import pytest

from campaigns.log.journal import writing
from campaigns.log.models import Audience
from campaigns.sessions import actions as sessions
from lore.search.shortcuts import Typed, offered
from lore.search.sources import Group
from lore.wiki.actions import handouts
from play.display import actions
from play.results.events import Consequence, Played
from play.results.lines import ResultLine
from play.scenes.actions import marking
from play.stage import actions as stage
from rules.dice import Face, Result
from rules.geometry import Point
from tests.characters.editing import edit
from tests.lore.wiki.pages import make_page
from tests.play.fights.fighting import RIFLE, Staged, shoot
from tests.play.scenes.mapping import Mapped
from tests.rules.games.bughunters.squad import trooper
from tests.support.cast import make_character, queries_of
from tests.support.table import head_of, last_entry, words

VIEW = {"left": -10, "top": 20, "width": 300, "height": 200}


@pytest.fixture
def hall(gm, okafor):
    return Mapped(gm).put(okafor, 2, 2)


def part(screen, name):
    return words(re.search(rf'<section id="display-{name}".*?</section>', screen.page, re.DOTALL)[0])


def camera(screen):
    return re.search(r'data-framing="(.*?)" data-inches="(.*?)" data-area="(.*?)"', screen.page).groups()


def test_it_shows_the_party_and_then_the_order_from_whoever_acts(screen, gm, okafor, lind):
    assert re.findall("Okafor|Lind", part(screen, "faces")) == ["Okafor", "Lind"]
    fight = Staged(gm)
    drones = fight.add(count=3)
    fight.start(okafor, drones[0], lind).end_turn()
    assert re.findall("Okafor|Lind|3 × Drone", part(screen, "faces")) == ["3 × Drone", "Lind", "Okafor"]


def test_a_long_order_loses_its_end(screen, gm, okafor, monkeypatch):
    monkeypatch.setattr("play.display.faces.MOST_SHOWN", 1)
    fight = Staged(gm)
    fight.start(okafor, *fight.add())
    assert re.findall("Okafor|Drone|and 1 more", part(screen, "faces")) == ["Okafor", "and 1 more"]


def test_the_newest_roll_stays_through_talk_and_leaves_with_a_new_session(screen, pavel, gm):
    sent = screen.open_stream()
    sent()
    pavel.say("/r 1d1+41 # <i>luck</i>")
    assert "&lt;i&gt;luck" in sent()
    pavel.say("Well now")
    assert sent() == ""
    assert "42" in part(screen, "roll")
    sessions.start(gm)
    assert part(screen, "roll") == ""


def test_a_heap_of_dice_gives_way_to_its_total(screen, pavel):
    pavel.say("/r 40d1")
    assert part(screen, "roll") == "Pavel rolls 40d1 = 40"


def test_an_attack_has_its_verdict_and_leaves_when_it_is_undone(screen, gm, greta, pavel):
    okafor, fight = make_character(pavel.member, sheet=trooper(RIFLE)), Staged(gm)
    [drone] = fight.add()
    fight.start(okafor, drone)
    shoot(pavel, okafor, drone)
    assert re.search("Okafor fires .* 30 .*Hit", part(screen, "roll"))
    greta.post("undo_result", last_entry(gm.campaign).uid)
    assert "fires" not in part(screen, "roll")


@pytest.mark.parametrize(("veiled", "theirs"), [(False, "9 + 1 = 10 18 against 10."), (True, "9 + ?")])
def test_a_contest_shows_the_totals_that_counted_and_who_was_hurt(screen, gm, veiled, theirs):
    def throw(text, face, bonus, **more):
        result = Result(notation="1d10", total=face, parts=(Face(sides=10, value=face),))
        return ResultLine(text=text, result=result, target=bonus, **more)

    totals = ResultLine(text="18 against 10.", veiled=veiled)
    lines = throw("Rifle", 8, "+10"), throw("Resists", 9, "+1", veiled=veiled), totals
    wound = Consequence(id="a", character="b", name="Warden", label="Out cold", edits=(), held=True, applied=True)
    attack = Played(actor="Sis", player="Ada", title="fires", verdict="Out cold", lines=lines, consequences=[wound])
    with writing(gm) as journal:
        journal.record(attack, Audience.TABLE)
    assert part(screen, "roll") == f"Sis fires Rifle 8 + 10 = 18 Resists {theirs} Warden: Out cold"


def test_only_the_dead_have_a_skull(screen, gm, okafor):
    edit(gm, okafor, "sheet.mental.damage", str(okafor.sheet.mental.score))
    assert re.findall("#skull|Out of action", screen.page) == ["Out of action"]


def test_a_handout_leaves_when_it_is_put_away(screen, gm):
    sent = screen.open_stream()
    handout = handouts.show_page(gm, make_page(gm, "Orders", "Hold the line. %%They lie.%%").uid)
    assert re.findall("Hold the line|They lie", sent()) == ["Hold the line"]
    stage.put_handout_away(gm, handout.uid)
    assert sent()
    assert "Hold the line" not in screen.page


def test_a_ping_reaches_it(screen, hall, player):
    sent = screen.open_stream()
    sent()
    marking.ping(player, hall.uid, Point(77, 88))
    assert re.search(r"ping-.*77.*88", sent())


def test_a_gm_steers_it_without_filling_the_log(screen, hall, greta, campaign):
    assert greta.post("displays_mirror", scene=hall.uid, **VIEW).json() == {"followed": False}
    greta.post("display_send_view", screen.uid, scene=hall.uid, **VIEW)
    assert camera(screen) == ("steered", "", "-10 20 300 200")
    head = head_of(campaign)
    greta.post("displays_mirror", scene=hall.uid, **VIEW | {"top": 25})
    assert (camera(screen)[2], head_of(campaign)) == ("-10 25 300 200", head)
    Mapped(greta.member)
    assert camera(screen)[2] == ""


def test_a_flat_screen_needs_its_size_and_moves_only_when_a_view_is_sent(screen, hall, greta):
    assert "size first" in words(greta.post("display_frame", screen.uid, framing="flat"))
    assert "Show one-inch cells" in words(greta.get("displays", live="", sizing=screen.uid))
    greta.post("display_set_up", screen.uid, inches="43.5", flat="on")
    greta.post("displays_mirror", scene=hall.uid, **VIEW)
    assert camera(screen) == ("flat", "43.5", "")
    greta.post("display_send_view", screen.uid, scene=hall.uid, **VIEW)
    assert camera(screen) == ("flat", "43.5", "-10 20 300 200")
    assert "needs its size" in words(greta.post("display_set_up", screen.uid, inches=""))


@pytest.mark.parametrize("odd", [{"width": 0}, {"left": "1e99"}, {"scene": "gone"}])
def test_an_odd_view_is_refused(screen, hall, greta, odd):
    assert greta.post("display_send_view", screen.uid, **VIEW | {"scene": hall.uid} | odd).status_code == 422


def test_only_gms_hear_of_displays(gm, greta, pavel, screen):
    pushed = pavel.open_regions()
    actions.blank(gm, screen.uid, blanked=True)
    actions.end(gm, screen.uid)
    assert "displays" in greta.streamed()
    assert (pavel.streamed(), pushed()) == ("", {})


def test_the_palette_blanks_it_and_the_gms_table_says_so(greta, pavel, screen):
    def offers(seat):
        return [
            each.title for each in offered(seat.page.member, Typed("blank"), [Group.ACTIONS]) if "lank" in each.title
        ]

    assert (offers(greta), offers(pavel)) == (["Blank Display 1"], [])
    assert greta.post("display_blank", screen.uid, blank="yes", alone="yes").status_code == 204
    assert offers(greta) == ["Unblank Display 1"]
    assert "hidden" not in greta.get("displays_blanked").text
    assert "blanked" not in pavel.get("table").text


def test_a_roll_asks_the_database_nothing_about_displays(gm, pavel, screen):
    pavel.say("/r d6")
    paired = queries_of(lambda: pavel.say("/r d6"))
    actions.end(gm, screen.uid)
    assert queries_of(lambda: pavel.say("/r d6")) == paired
