import csv
import io

import pytest
from django.urls import reverse

from campaigns.core.members import Member
from campaigns.core.sessions import GameSession
from campaigns.log.events import EVENT_BODIES, EventBody
from campaigns.sessions import actions as sessions
from characters.core.models import Status
from characters.roster.actions.joining import set_status
from lore.recaps import actions
from lore.recaps.hooks import RECAP_PUBLISHED
from lore.recaps.models import Note, Recap
from lore.timeline.paging import ENTRIES_A_PAGE
from rules.games import games
from rules.moves import Use
from tests.lore.recaps.editing import editor
from tests.support.cast import client_of, make_character, make_member, queries_for
from tests.support.table import Seated, head_of, last_entry, words


@pytest.fixture
def session(gm):
    return sessions.start(gm, title="The Nest")


def everywhere(member, session):
    seated = Seated(member)
    pages = [seated.get(name) for name in ("campaign", "news", "timeline")]
    return " ".join(map(words, [*pages, seated.get("session", session.uid), seated.get("recap", session.uid)]))


def test_ending_a_session_takes_the_gm_to_its_draft(gm, session):
    address = Seated(gm).post("session_end")["HX-Redirect"]
    assert "**At the table:** Greta." in client_of(gm).get(address).text
    assert not Recap.objects.exists()


def test_a_draft_is_for_gms_until_it_is_published(gm, player, session):
    sessions.end(gm)
    before, head = everywhere(player, session), head_of(gm.campaign)
    editor(gm, session).send(text="We won. %%MARKER%%")
    assert (everywhere(player, session), Seated(player).streamed(head)) == (before, "")
    editor(gm, session).send(publish="yes")
    assert everywhere(player, session).count("We won.") == 4
    assert "MARKER" not in everywhere(player, session)
    assert "MARKER" in everywhere(gm, session)
    head = head_of(gm.campaign)
    editor(gm, session).send(text="We won. %%Another secret%%")
    assert Seated(player).streamed(head) == ""
    Seated(gm).post("recap_withdraw", session.uid)
    assert "We won." not in everywhere(player, session)


def test_publishing_is_signalled_once(gm, session, register):
    heard = []

    def listen(recap):
        heard.append(recap.public_text)

    register(RECAP_PUBLISHED, listen)
    actions.save(gm, session.uid, "Not yet")
    actions.save(gm, session.uid, "We won. %%Barely.%%", publish=True)
    actions.save(gm, session.uid, "We lost.", publish=True)
    assert heard == ["We won."]


def test_awards_given_while_writing_join_the_recap_once(gm, player, session):
    okafor = make_character(player)
    sessions.end(gm)
    writing = editor(gm, session)
    Seated(gm).post("gm_move", "award-ap", characters=okafor.uid, amount=7)
    given = Seated(gm).get("recap_news", session.uid, opened_at=writing.form["opened_at"].value())
    assert "Okafor: +7 AP" in words(given)
    writing.send(text="We won. %%Barely.%%", publish="yes")
    editor(gm, session).send()
    assert Recap.objects.get().public_text == "We won.\n\n## Awards\n\n- Okafor: +7 AP"


def test_what_comes_while_the_editor_is_open_joins_the_draft_once(gm, player, session):
    Seated(player).say("We go in.")
    older, writing = last_entry(gm.campaign), editor(gm, session)
    head = head_of(gm.campaign)
    actions.jot(player, "The key is brass.")
    actions.star(player, older.uid, starred=True)
    assert "recaps" in Seated(gm).streamed(head)
    coming = words(Seated(gm).get("recap_news", session.uid, opened_at=writing.form["opened_at"].value()))
    writing.send(text="We won.")
    editor(gm, session).send()
    for text in (coming, Recap.objects.get().text):
        assert (text.count("We go in."), text.count("The key is brass.")) == (1, 1)


def test_a_saved_draft_gains_a_star_that_is_put_on_an_older_entry(gm, player, session):
    Seated(player).say("We go in.")
    older = last_entry(gm.campaign)
    editor(gm, session).send(text="We won.")
    for _ in range(2):
        for starred in (False, True):
            actions.star(player, older.uid, starred=starred)
        editor(gm, session).send()
    assert Recap.objects.get().text.count("We go in.") == 1


def test_replacing_anothers_version_loses_no_note(gm, player, session):
    mine = editor(gm, session)
    actions.jot(player, "The key is brass.")
    editor(make_member(gm.campaign, "Hal", "gm"), session).send(text="Hal’s telling")
    mine.send(text="Greta’s telling")
    mine.send()
    assert Recap.objects.get().text == "Greta’s telling\n\n## What happened\n\n- The key is brass. (Pavel)"


def test_a_clash_between_two_gms_shows_both_texts(gm, session):
    mine, theirs = editor(gm, session), editor(make_member(gm.campaign, "Hal", "gm"), session)
    theirs.send(text="Hal’s telling")
    page = mine.send(text="Greta’s telling").text
    assert all(text in page for text in ("Hal’s telling", "Greta’s telling", "saved since you opened it"))
    assert Recap.objects.get().text == "Hal’s telling"
    mine.send()
    assert Recap.objects.get().text == "Greta’s telling"


def test_an_empty_recap_is_refused(gm, session):
    assert "Write something first." in editor(gm, session).send(text=" ", publish="yes").text
    assert not Recap.objects.exists()


def test_a_private_note_is_for_its_author_alone(gm, player, other_player, session):
    head = head_of(gm.campaign)
    Seated(player).post("note_jot", text="MARKER", private="on")
    assert Seated(gm).streamed(head) == Seated(other_player).streamed(head) == ""
    Seated(player).post("note_jot", text="<b>Brass</b>")
    assert "MARKER" in words(Seated(player).get("session", session.uid))
    watched = client_of(gm).get(f"/as/{player.uid}{session.get_absolute_url()}")
    for page in (Seated(gm).get("session", session.uid), Seated(other_player).get("note_jot"), watched):
        assert "MARKER" not in page.text
        assert "&lt;b&gt;Brass" in page.text
    assert Seated(gm).post("note_delete", Note.objects.get(private=True).uid).status_code == 404


def test_a_star_reaches_only_those_who_can_read_the_entry(gm, player, other_player):
    Seated(player).say("/r 1d6", audience="gm")
    entry, head = last_entry(gm.campaign), head_of(gm.campaign)
    assert Seated(other_player).post("log_star", entry.uid, starred="yes").status_code == 404
    Seated(player).post("log_star", entry.uid, starred="yes")
    assert 'aria-pressed="true"' in Seated(gm).get("log_entry", entry.uid).text
    assert Seated(other_player).streamed(head) == ""
    Seated(gm).post("log_star", entry.uid, starred="no")
    assert not last_entry(gm.campaign).starred


def test_a_download_holds_what_its_reader_may_see(gm, player, other_player, session):
    Seated(gm).say("/r 1d1 # ambush", audience="gm")
    Seated(player).say("/r 1d1+40", audience="blind")
    Seated(player).say("/w Odile psst")
    Seated(player).say("Zoë has [[1d1]] left")

    def lines(member):
        return [line[21:] for line in Seated(member).get("session_text", session.uid).text.splitlines()[4:]]

    public = "Pavel: Zoë has 1 (1d1) left"
    assert lines(gm) == [
        "[To the GM] Greta rolls 1d1: [1] = 1 # ambush",
        "[Blind] Pavel rolls 1d1+40: [1] + 40 = 41",
        public,
    ]
    assert lines(player) == ["[Blind] Pavel rolled 1d1+40 blind.", "[Private] Pavel (to Odile): psst", public]
    assert lines(other_player) == lines(player)[1:]


def test_no_cell_of_a_download_is_a_formula(gm, player, session):
    Member.objects.filter(pk=player.pk).update(name="=SUM(A1)")
    Seated(player).say("a;@b")
    response = Seated(gm).get("session_csv", session.uid)
    assert response["Content-Disposition"] == f'attachment; filename="{gm.campaign.slug}-session-1.csv"'
    rows = list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))
    assert rows[-1][1:] == ["'=SUM(A1): a;'@b", "Everyone", ""]


def test_every_entry_in_the_log_can_be_said_in_words():
    assert [kind for kind, each in EVENT_BODIES.items() if each.template and each.words is EventBody.words] == []


def test_every_award_is_a_gms_move():
    assert {move.use for game in games().values() for move in game.moves if move.award} == {Use.GM}


def test_the_timeline_does_not_repeat_what_the_recap_opens_with(gm, player, session):
    set_status(gm, make_character(player).uid, Status.DEAD)
    sessions.end(gm)
    actions.save(gm, session.uid, "## Comings and goings\n\n- Okafor is dead.", publish=True)
    assert words(Seated(player).get("timeline")).count("Okafor is dead.") == 1


def test_the_timeline_runs_from_the_first_session(gm, player, session):
    set_status(gm, make_character(player).uid, Status.DEAD)
    sessions.end(gm)
    story = "[[character:Okafor]] met [[Holt|the foreman]] **twice**,\nand [[2d6|ran]]."
    text = f"**At the table:** Greta.\n\n## Story\n\n{story}\n\n## More\n\nUnshown"
    actions.save(gm, session.uid, text, publish=True)
    address = reverse("timeline", args=[gm.campaign.slug])
    few = queries_for(player, address)
    GameSession.objects.bulk_create(
        GameSession(campaign=gm.campaign, number=number, started_at=session.started_at.replace(year=2100 + number))
        for number in range(2, ENTRIES_A_PAGE + 2)
    )
    page = words(Seated(player).get("timeline"))
    assert "Okafor met the foreman twice, and ran. Read the whole recap of session 1 Okafor dies Session 2" in page
    assert f"Session {ENTRIES_A_PAGE + 1}" not in page
    assert f"Session {ENTRIES_A_PAGE + 1}" in words(Seated(player).get("timeline", page=2))
    assert queries_for(player, address) == few <= 15


@pytest.mark.parametrize("name", ["session", "recap_edit", "session_csv"])
def test_queries_stay_flat_as_notes_and_stars_grow(gm, player, session, name):
    def grown():
        actions.jot(player, "Brass")
        Seated(player).say("Hello")
        actions.star(player, last_entry(gm.campaign).uid, starred=True)
        return queries_for(gm, reverse(name, args=[gm.campaign.slug, session.uid]))

    actions.save(gm, session.uid, "See [[Holt]].")
    assert grown() == grown() <= 15
