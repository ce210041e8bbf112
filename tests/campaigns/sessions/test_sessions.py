import pytest
from django.urls import reverse

from campaigns.log.entries import PAGE_SIZE
from campaigns.log.events import Notice
from campaigns.log.journal import writing
from campaigns.log.models import Audience
from campaigns.models import Event, GameSession
from campaigns.sessions import actions
from campaigns.sessions.queries import attendance
from campaigns.stream import presence
from rules.refusal import Refusal
from tests.campaigns.pages import OpenForm
from tests.support.cast import client_of, make_character, make_member


def post(gm, name, **data):
    return client_of(gm, htmx=True).post(reverse(name, args=[gm.campaign.slug]), data)


def say(member, text, audience=Audience.TABLE):
    with writing(member) as journal:
        return journal.record(Notice(text=text), audience)


def editor(gm, session):
    return OpenForm(gm, reverse("session_edit", args=[gm.campaign.slug, session.uid]))


def test_a_sessions_log_runs_from_its_start_to_its_end(gm):
    say(gm, "Before")
    post(gm, "session_start", title="The Nest")
    say(gm, "During")
    post(gm, "session_end")
    say(gm, "After")
    events = list(GameSession.objects.get().events.order_by("sequence"))
    assert [event.body.text for event in events] == [
        "Session 1 · The Nest begins.",
        "During",
        "Session 1 · The Nest ends.",
    ]
    assert events[0].topics == events[-1].topics == ["session"]


@pytest.mark.parametrize("number", [0, 41])
def test_the_proposed_number_follows_the_highest(gm, number):
    actions.start(gm, number)
    actions.end(gm)
    form = client_of(gm).get(reverse("session_start", args=[gm.campaign.slug])).context["form"]
    assert form["number"].value() == number + 1


def test_one_session_is_live_at_a_time(gm):
    assert [post(gm, "session_start", key=key * 32).status_code for key in "aab"] == [204, 204, 422]
    assert GameSession.objects.count() == 1


@pytest.mark.parametrize("typed", [{"number": -1}, {"number": 10**30}, {"number": 1}, {"title": "x" * 121}])
def test_a_bad_number_or_title_is_refused_beside_its_field(gm, typed):
    actions.start(gm)
    actions.end(gm)
    assert f'data-field="{next(iter(typed))}"' in post(gm, "session_start", **typed).text
    assert GameSession.objects.count() == 1


def test_a_page_that_is_out_of_date_does_not_end_the_next_session(gm):
    first = actions.start(gm)
    actions.end(gm)
    actions.start(gm)
    assert post(gm, "session_end", session=first.uid).status_code == 422
    assert GameSession.objects.get(number=2).is_live


def test_only_the_latest_session_can_be_resumed(gm):
    first, second = [actions.start(gm) and actions.end(gm) for _ in range(2)]
    with pytest.raises(Refusal, match="latest"):
        actions.resume(gm, first.uid)
    actions.resume(gm, second.uid)
    assert say(gm, "One more thing").session == GameSession.objects.get(ended_at=None) == second


def test_attendance_is_those_who_were_online_or_acted(gm, player, other_player, spectator, campaign):
    editor_of_sheet, absent = make_member(campaign, "Edda"), make_member(campaign, "Abel")
    old_entry = say(absent, "Last week")
    presence.note("process", came=[player.pk], went=[])
    session = actions.start(gm)
    presence.note("process", came=[spectator.pk], went=[])
    say(other_player, "Here")
    with writing(editor_of_sheet) as journal, journal.editing(make_character(editor_of_sheet)) as document:
        document.notes = "Owes Lind a drink"
    with writing(gm) as journal:
        journal.mark(old_entry, undone=True)
    expected = [gm, player, other_player, spectator, editor_of_sheet]
    assert list(attendance(session)) == expected
    assert list(actions.end(gm).attendees.all()) == expected


def test_a_gm_corrects_the_number_title_and_attendance(gm, player):
    actions.start(gm)
    editor(gm, actions.end(gm)).send(number=12, title="Zoë’s last stand", attendees=[player.uid])
    session = GameSession.objects.get()
    assert (session.heading, list(attendance(session))) == ("Session 12 · Zoë’s last stand", [player])


def test_someone_who_arrives_while_the_title_is_being_edited_stays_on_the_list(gm, player):
    session = actions.start(gm)
    form = editor(gm, session)
    presence.note("process", came=[player.pk], went=[])
    form.send(title="The Nest")
    assert list(attendance(session)) == [gm, player]


def test_an_outsider_cannot_be_put_on_the_list(gm, outsider):
    page = editor(gm, actions.start(gm)).send(attendees=[outsider.uid])
    assert list(page.context["form"].errors) == ["attendees"]


def test_the_log_is_read_in_pages_without_the_secrets(gm, player):
    session = actions.start(gm)
    for number in range(PAGE_SIZE + 5):
        say(gm, f"Line {number}")
        say(gm, "The queen is awake", Audience.SECRET)
    client = client_of(player)
    first = client.get(session.get_absolute_url())
    later = reverse("session_log", args=[gm.campaign.slug, session.uid, first.context["log"].more])
    second = client.get(later)
    assert later in first.text
    assert (first.text + second.text).count('<li class="entry') == PAGE_SIZE + 6
    assert "queen" not in first.text + second.text
    assert "queen" in client_of(gm).get(session.get_absolute_url()).text
    secret = Event.objects.filter(audience=Audience.SECRET).first()
    assert client.get(reverse("session_log", args=[gm.campaign.slug, session.uid, secret.uid])).status_code == 404


def test_the_bar_names_the_session_and_gives_gms_the_switch(gm, player):
    def bar(member):
        return client_of(member).get(reverse("session_bar", args=[gm.campaign.slug])).text

    assert "Between sessions" in bar(player)
    assert "Start session" in bar(gm)
    actions.start(gm, 7, "The Nest")
    assert "Session 7 · The Nest" in bar(player)
    assert "End session" in bar(gm)
    assert "<button" not in bar(player)
