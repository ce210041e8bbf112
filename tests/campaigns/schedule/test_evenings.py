import re

import pytest
from django.utils import timezone

from campaigns.models import GameSession
from campaigns.schedule.actions import planning, repeating
from campaigns.schedule.models import Reply
from campaigns.sessions import actions as sessions
from tests.campaigns.schedule.planning import changing, form, plan, starts
from tests.support.cast import fresh, make_member, queries_for
from tests.support.table import Seated, words


@pytest.fixture
def evening(gm):
    return planning.schedule(gm, plan(title="The Ore Lift"))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"day": "2027-02-28"}, "That time has already passed."),
        ({"day": "2027-03-01", "time": "11:00"}, "That time has already passed."),
        ({"day": "0001-01-01", "zone": "Asia/Tokyo"}, "That time has already passed."),
        ({"day": "9999-12-31"}, "more than 5 years away"),
        ({"day": "03/04/2027"}, "Enter a valid date."),
        ({"repeat": "weekly", "weeks": 0}, "at least 1"),
        ({"repeat": "weekly", "until": "2027-03-05"}, "would end before its next evening"),
        ({"repeat": "month-end"}, "6 March is not the last Saturday of its month."),
    ],
)
def test_a_plan_that_cannot_be_is_refused_with_the_reason(gm, campaign, fields, message):
    refused = Seated(gm).post("evening_new", **form(**fields))

    assert (refused.status_code, starts(campaign)) == (422, [])
    assert message in words(refused)


def test_a_double_click_schedules_once(gm, campaign):
    for _ in range(2):
        assert Seated(gm).post("evening_new", **form(), key="only-once").status_code == 204

    assert starts(campaign) == ["03-06 19:00"]


def test_two_gms_edits_to_different_fields_both_stand(gm, evening):
    greta = Seated(gm)
    seen = re.search(r'name="seen" value="([^"]+)"', greta.get("evening_edit", evening.uid).text)[1]
    planning.change(gm, evening.uid, changing(time="20:00"))

    greta.post("evening_edit", evening.uid, **form(title="The Canteen", seen=seen))

    assert (fresh(evening).title, fresh(evening).start.clock) == ("The Canteen", "20:00")
    assert "just changed this to “20:00”" in words(
        greta.post("evening_edit", evening.uid, **form(time="18:00", seen=seen))
    )


def test_everyone_sees_the_latest_answers(gm, player, other_player, spectator, evening):
    Seated(player).post("evening_answer", evening.uid, reply="no")
    Seated(player).post("evening_answer", evening.uid, reply="maybe")
    Seated(gm).post("evening_answer", evening.uid, reply="yes")

    assert words(Seated(spectator).get("evening_next")).endswith("Yes Greta Maybe Pavel No answer Odile All dates")
    assert "schedule" in Seated(other_player).streamed(since=gm.campaign.head)


def test_a_move_asks_everyone_again(gm, player, evening):
    pavel = Seated(player)
    planning.answer(player, evening.uid, Reply.YES)

    planning.change(gm, evening.uid, changing(day="2027-03-07"))

    assert "No answer Greta, Pavel (yes before the move) It has moved." in words(pavel.get("evening_next"))
    assert "Greta moved “The Ore Lift” to 7 Mar 2027, 19:00 UTC" in pavel.log
    from_the_old_page = pavel.post("evening_answer", evening.uid, reply="yes", start=evening.starts_at.isoformat())
    assert "has just been moved" in words(from_the_old_page)


def test_a_cancelled_evening_is_not_next_and_takes_no_answers(gm, player, evening):
    planning.set_cancelled(gm, evening.uid, cancelled=True)

    assert "The GM has not set a date yet" in words(Seated(player).get("evening_next"))
    assert "has been cancelled" in words(Seated(player).post("evening_answer", evening.uid, reply="yes"))


def test_starting_a_session_picks_up_the_evening(gm, campaign, evening, it_is):
    greta = Seated(gm)
    assert f'value="{evening.uid}">' in greta.get("session_start").text
    it_is("2027-03-06 19:20")
    assert f'value="{evening.uid}" checked>' in greta.get("session_start").text

    greta.post("session_start", evening=evening.uid)

    assert fresh(campaign).live_session.title == "The Ore Lift"
    assert "Set a date" in words(greta.get("evening_next"))
    assert "has already begun" in words(greta.post("evening_cancel", evening.uid))


def test_an_extra_session_leaves_the_evening_to_come(gm, evening):
    assert sessions.start(gm).title == ""
    assert "The Ore Lift" in words(Seated(gm).get("evening_next"))


def test_typed_markup_stays_text(gm, player):
    marked = "<script>x</script>"
    planning.schedule(gm, plan(title=marked, place=f'{marked} https://example.org/"onclick="x'))

    for page in (Seated(player).get("sessions"), Seated(player).get("table"), Seated(gm).get("session_start")):
        assert marked in words(page)
        assert marked not in page.text
        assert '"onclick' not in page.text


def test_the_page_is_paged_and_its_queries_stay_flat(gm, campaign, evening):
    greta = Seated(gm)
    sessions.start(gm)
    few = queries_for(gm, greta.address("sessions"))
    repeating.begin(gm, plan(repeat="weekly"))
    for each in campaign.evening_set.all()[:3]:
        planning.answer(make_member(campaign, f"Player{each.pk}"), each.uid, Reply.YES)
    long_ago = {"started_at": timezone.now().replace(year=2026), "ended_at": timezone.now()}
    GameSession.objects.bulk_create(GameSession(campaign=campaign, number=n, **long_ago) for n in range(2, 26))

    assert queries_for(gm, greta.address("sessions")) == few <= 15
    assert [greta.get("sessions", page=page).text.count("session-card") for page in (1, 2)] == [20, 5]
    assert "Saturday 27 March" in words(greta.get("sessions", ahead=2))
