import pytest

from campaigns.members.actions import seating
from campaigns.schedule.actions import polling
from campaigns.schedule.models import Poll, Vote
from campaigns.schedule.polls import poll_for
from foundation.web.revisions import Revision
from rules.refusal import Refusal
from tests.campaigns.schedule.planning import feed_of, proposing, settle, starts
from tests.support.programs import Program
from tests.support.table import Seated, head_of, words


@pytest.fixture
def dates(gm):
    """The 6th, 13th and 20th of March."""
    poll = polling.propose(gm, proposing(19, 5, 12, title="The vault", place="At Greta’s"))
    return [each.uid for each in poll.proposals.all()]


def answer(member, dates, replies):
    for uid, reply in zip(dates, replies.split(), strict=False):
        assert Seated(member).post("poll_vote", uid, reply=reply).status_code == 204


def test_everyone_answers_in_their_own_zone_and_one_tap_schedules_the_best(gm, player, other_player, dates):
    settle(player, "America/New_York")
    page = words(Seated(player).get("evenings"))
    assert "Saturday 6 March 2027 14:00–18:00 New York time (EST)" in page
    assert "Saturday 20 March 2027 15:00–19:00 New York time (EDT)" in page
    assert "Say which dates suit you" in words(Seated(player).get("evening_next"))
    since = head_of(gm.campaign)
    answer(gm, dates, "yes yes yes")
    answer(player, dates, "no yes maybe")
    answer(other_player, dates, "yes maybe")
    assert "schedule" in Seated(player).streamed(since)
    assert "Schedule the best : Saturday 13 March 2027" in words(Seated(gm).get("evenings"))
    Seated(gm).post("poll_choose", dates[1])
    assert starts(gm.campaign) == ["03-13 19:00"]
    page = words(Seated(player).get("evenings"))
    assert "The vault At Greta’s Yes Greta, Pavel Maybe Odile" in page
    assert "Which dates" not in page
    assert len(feed_of(player)) == 1


@pytest.mark.parametrize(
    ("greta", "pavel", "odile", "best"),
    [
        ("", "", "", None),
        ("no no no", "yes yes yes", "", None),
        ("no maybe", "yes maybe", "yes no", 1),  # Nothing goes on without a GM.
        ("yes yes yes", "maybe yes yes", "maybe no no", 1),  # the surer, and then the sooner
        ("yes yes", "yes maybe", "no yes", 1),
    ],
)
def test_which_date_is_best(gm, player, other_player, dates, greta, pavel, odile, best):
    for member, replies in ((gm, greta), (player, pavel), (other_player, odile)):
        answer(member, dates, replies)
    found = poll_for(gm, "UTC").best
    assert (found and dates.index(found.proposal.uid)) == best


def test_one_who_has_left_and_a_date_that_has_passed_do_not_count(gm, player, other_player, dates, it_is):
    answer(player, dates, "yes no yes")
    answer(other_player, dates, "yes yes no")
    seating.remove(gm, other_player.uid)
    it_is("2027-03-06 19:00")
    shown = Program(player).get(f"/api/v1/campaigns/{gm.campaign.slug}/poll").json()
    assert [(each["id"], each["best"]) for each in shown["dates"]] == [(dates[1], False), (dates[2], True)]
    with pytest.raises(Refusal, match="already passed"):
        polling.choose(gm, dates[0])


def test_a_date_that_stays_keeps_its_answers(gm, player, dates):
    answer(player, dates, "yes no maybe")
    seen = Seated(gm).get("poll_edit", uid := Poll.objects.get().uid).context["form"].initial
    polling.change(gm, uid, Revision(seen, seen | {"day1": "", "time2": "20:00", "day4": "2027-03-27"}))
    shown = [(str(each.start.local)[5:16], each.mine.reply) for each in poll_for(player, "Europe/London").dates]
    assert shown == [("03-13 20:00", ""), ("03-20 19:00", "maybe"), ("03-27 19:00", "")]


def test_a_choice_is_made_once_and_can_be_taken_back(gm, player, dates):
    answer(player, dates, "yes no")
    evening = polling.choose(gm, dates[0])
    for late in (lambda: polling.choose(gm, dates[1]), lambda: polling.vote(player, dates[1], "yes")):
        with pytest.raises(Refusal, match="just been scheduled"):
            late()
    assert "reopen the poll" in words(Seated(gm).get("evenings"))
    polling.reopen(gm, evening.poll.uid)
    assert starts(gm.campaign) == ["(03-06 19:00)"]
    assert [each.mine.reply for each in poll_for(player, "UTC").dates] == ["yes", "no", ""]
    polling.withdraw(gm, evening.poll.uid)
    assert (poll_for(player, "UTC"), Vote.objects.count()) == (None, 0)


@pytest.mark.parametrize(
    ("typed", "field", "complaint"),
    [
        ({"day2": "2027-03-06"}, "day2", "at least two dates"),
        ({"day2": "2027-02-06"}, "day2", "already passed"),
        ({"time2": ""}, "time2", "when it starts"),
        ({"day2": "2027-03-28", "time2": "01:30"}, "time2", "clocks go forward"),
    ],
)
def test_a_bad_date_is_named_and_the_rest_are_kept(gm, typed, field, complaint):
    response = Seated(gm).post("poll_new", **proposing(5, 12) | typed)
    assert complaint in response.context["form"].errors[field][0]
    assert 'value="2027-03-06"' in response.text
    assert not Poll.objects.exists()


def test_one_poll_is_open_at_a_time(gm, dates):
    with pytest.raises(Refusal, match="proposed already"):
        polling.propose(gm, proposing(1, 2))
