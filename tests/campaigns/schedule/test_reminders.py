import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.schedule.actions import planning, reminders, repeating
from campaigns.schedule.models import Reply
from foundation.background.schedule import beat_schedule
from foundation.registry import dotted_name
from tests.campaigns.schedule.planning import changing, feed_of, plan, settle
from tests.support.cast import client_of, fresh


@pytest.fixture
def evening(gm, player, settings):
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "https://games.example.org"
    settle(player, "America/New_York", email="pavel@example.org")
    return planning.schedule(gm, plan(title="Fish & <Chips>"))


@pytest.fixture
def mail_at(it_is, mailoutbox):
    """The subjects of what is sent by two runs at that moment."""

    def run(moment):
        it_is(moment)
        mailoutbox.clear()
        reminders.remind()
        reminders.remind()
        return [mail.subject.replace(" Hive Run: Fish & <Chips>,", "") for mail in mailoutbox]

    return run


def test_beat_runs_the_reminders_and_extends_the_series():
    assert {dotted_name(reminders.remind), dotted_name(repeating.extend_all)} <= set(beat_schedule())


def test_each_player_is_reminded_once_in_their_own_zone(gm, campaign, evening, mail_at, mailoutbox):
    settle(gm, "", email="greta@example.org")
    assert mail_at("2027-03-05 18:55") == []

    assert mail_at("2027-03-05 19:00") == [
        "Reminder: Saturday 6 March 2027, 19:00 London time (GMT)",
        "Reminder: Saturday 6 March 2027, 14:00 New York time (EST)",
    ]
    assert [mail.to for mail in mailoutbox] == [["greta@example.org"], ["pavel@example.org"]]
    assert "Fish & <Chips>" in mailoutbox[1].body
    assert f"whether you can come at https://games.example.org/c/{campaign.slug}/sessions/" in mailoutbox[1].body
    assert mail_at("2027-03-06 18:00") == mail_at("2027-03-06 19:05") == []


def test_a_move_or_a_cancellation_after_the_reminder_is_sent_too(gm, evening, mail_at):
    mail_at("2027-03-05 21:00")
    planning.change(gm, evening.uid, changing(time="20:00"))
    assert mail_at("2027-03-05 21:05") == ["Moved: Saturday 6 March 2027, 15:00 New York time (EST)"]

    planning.change(gm, evening.uid, changing(day="2027-03-13"))
    assert mail_at("2027-03-05 21:10") == ["Moved: Saturday 13 March 2027, 15:00 New York time (EST)"]
    assert mail_at("2027-03-12 20:00") == ["Reminder: Saturday 13 March 2027, 15:00 New York time (EST)"]

    planning.set_cancelled(gm, evening.uid, cancelled=True)
    assert mail_at("2027-03-12 20:05") == ["Cancelled: Saturday 13 March 2027, 15:00 New York time (EST)"]


def test_nobody_is_reminded_who_declined_watches_or_switched_it_off(player, other_player, spectator, evening, mail_at):
    settle(other_player, "UTC", email="odile@example.org")
    settle(spectator, "UTC", email="sunil@example.org")
    planning.answer(player, evening.uid, Reply.NO)
    client_of(other_player).post(reverse("calendar"), {"time_zone": "UTC"})

    assert mail_at("2027-03-05 19:00") == []
    planning.answer(player, evening.uid, Reply.MAYBE)
    assert len(mail_at("2027-03-05 19:05")) == 1


@pytest.mark.parametrize("field", ["archived_at", "deleted_at"])
def test_a_campaign_that_is_put_away_reminds_nobody(campaign, player, evening, mail_at, field):
    setattr(campaign, field, timezone.now())
    campaign.save(update_fields=[field])

    assert mail_at("2027-03-05 19:00") == feed_of(player) == []
    assert fresh(evening).announced_for is None


def test_a_reminder_that_could_not_be_queued_is_sent_by_the_next_run(evening, mail_at, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(reminders, "send_mail", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            mail_at("2027-03-05 19:00")

    assert len(mail_at("2027-03-05 19:05")) == 1


def test_the_signal_is_sent_once_for_each_time_even_without_mail(gm, evening, mail_at, settings, register):
    settings.SENDS_MAIL, heard = False, []

    def hear(evening):
        heard.append(evening.start.clock)

    register(reminders.EVENING_DUE, hear)
    assert mail_at("2027-03-05 21:00") == []
    planning.change(gm, evening.uid, changing(time="20:00"))
    mail_at("2027-03-05 21:05")

    assert heard == ["19:00", "20:00"]
