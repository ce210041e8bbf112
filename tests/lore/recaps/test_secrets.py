import pytest

from campaigns.sessions import actions as sessions
from lore.recaps import actions
from lore.recaps.drafting import draft_of
from lore.recaps.models import Note, Recap
from tests.lore.recaps.editing import editor
from tests.support.table import Seated, head_of, words


@pytest.fixture
def session(gm):
    return sessions.start(gm)


def test_a_passage_in_a_gms_note_stays_secret_there_and_in_the_recap(gm, player, session):
    for _ in range(2):
        Seated(gm).post("note_jot", text="Met the mayor %%a *vampire*%%")
    head = head_of(gm.campaign)
    Seated(gm).post("note_jot", text="%%The vampire\nsaw them.%%")
    assert Seated(player).streamed(head) == ""
    assert words(Seated(player).get("notes", session.uid)) == "Met the mayor Greta Met the mayor Greta"
    assert "a *vampire*" in words(Seated(gm).get("notes", session.uid))
    editor(gm, session).send(publish="yes")
    recap = Recap.objects.get()
    assert recap.public_text.endswith("## What happened\n\n- Met the mayor (Greta)")
    assert recap.parted.secrets == ["a \\*vampire\\*", "The vampire saw them. (Greta)"]


def test_a_note_whose_marks_do_not_pair_is_refused(gm, session):
    assert "has no partner" in words(Seated(gm).post("note_jot", text="Met the mayor %%a vampire"))
    assert not Note.objects.exists()


def test_a_draft_grows_outside_its_passages(gm, session):
    saved = actions.save(gm, session.uid, "%%\n## What happened\n\n- A plot\n%%")
    actions.jot(gm, "Rain %%of blood%%")
    assert draft_of(session, saved).endswith("%%\n\n## What happened\n\n- Rain %%of blood%% (Greta)")


def test_a_recap_whose_marks_do_not_pair_is_refused_and_kept_in_the_editor(gm, session):
    page = editor(gm, session).send(text="We took 10%% of it. %%A trap.%%", publish="yes").text
    assert "has no partner" in page
    assert "A trap.%%</textarea>" in page
    assert not Recap.objects.exists()


def test_opening_a_notes_secret_in_the_draft_is_asked_about_before_it_is_published(gm, session):
    actions.jot(gm, "Met the mayor %%a vampire%%")
    writing = editor(gm, session)
    asking = writing.send(text=writing.form["text"].value().replace("%%", ""), publish="yes").context
    assert (asking["opening"].stretches, Recap.objects.exists()) == (["a vampire"], False)
    writing.send(consent=asking["opening"].consent, publishing="yes")
    assert "a vampire" in Recap.objects.published().get().public_text


def test_a_recaps_link_to_a_gms_page_is_its_label_alone(gm, player, session):
    actions.save(gm, session.uid, "We met [[Baron the Traitor|the baron]].", publish=True)
    page = Seated(player).get("recap", session.uid)
    assert ("We met the baron." in page.text, "Traitor" in page.text) == (True, False)
