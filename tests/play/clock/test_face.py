import pytest

from campaigns.models import Event
from tests.play.clock.timekeeping import clock, read, send, tracks, undo_last, use_calendar, wait
from tests.play.fights.fighting import Staged
from tests.rules.games.bughunters.squad import trooper
from tests.support.cast import make_character
from tests.support.table import Seated, head_of


def test_everyone_sees_the_clock_at_the_table(gm, player, spectator):
    wait(gm, days=11, hours=4, minutes=10)
    assert all("Day 12, 04:10" in read(member, "table_part", "clock") for member in (gm, player, spectator))


def test_setting_the_date_runs_no_rules(gm, player, campaign):
    okafor = make_character(player, sheet=trooper(wounds=20))
    send(gm, "gm_move", "add-condition", characters=okafor.uid, condition="prone", unit="hour", count=3)
    use_calendar(gm, "gregorian", "1 January 2000")
    send(gm, "set_clock", date="14 March 2136", time="04:10")
    assert (clock(campaign), tracks(okafor)[0]) == (0, 45)
    assert all(part in read(player) for part in ("14 Mar 2136, 04:10", "set to 14 March 2136", "Prone, 3 hours left"))


def test_a_calendar_keeps_its_leap_days_and_goes_back_with_an_undo(gm):
    use_calendar(gm, "gregorian", "1 January 2000")
    send(gm, "set_clock", date="2136-02-28", time="23:00")
    wait(gm, hours=2)
    assert "29 Feb 2136, 01:00" in read(gm, "table_part", "clock")
    undo_last(gm)
    assert "28 Feb 2136, 23:00" in read(gm, "table_part", "clock")


@pytest.mark.parametrize(
    ("form", "field"),
    [
        ({"date": "", "time": "04:10"}, "date"),
        ({"date": "2136-03-14", "time": "04:10"}, "date"),
        ({"date": "Day 2,000,000", "time": "04:10"}, "date"),
        ({"date": "2", "time": "25:00"}, "time"),
    ],
)
def test_an_impossible_moment_is_refused_beside_its_field(gm, form, field):
    assert f'data-field="{field}"' in send(gm, "set_clock", **form).text
    assert not Event.objects.exists()


def test_a_round_of_a_fight_outdates_the_countdown_on_an_open_sheet(gm, player, campaign):
    okafor, pavel = make_character(player, sheet=trooper("light-stimulant", wounds=20)), Seated(player)
    staged = Staged(gm).start()
    assert 'data-topics="fight"' not in pavel.get("sheet", okafor.uid).text
    pavel.post("move", okafor.uid, "stimulant", subject="light-stimulant")
    assert 'data-topics="fight"' in pavel.get("sheet", okafor.uid).text
    head = head_of(campaign)
    staged.end_turn()
    assert '"fight"' in pavel.streamed(head)
