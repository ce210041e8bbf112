"""What a GM hides or removes leaves the players' history."""

import pytest

from lore.wiki import history
from tests.lore.wiki.pages import Editing, everything_read, make_page
from tests.support.table import Seated, words


@pytest.mark.parametrize(
    "saves",
    [
        ["Old. %%He is a vampire.%%"],
        ["Old. He is a %%vampire%%"],
        ["Old."],
        ["Old. He is, alas, a *vampire* lord", "Old. %%Undead.%%"],
        ["Old. He is a vampire, and rich", "Old. He is rich"],
    ],
)
def test_words_that_a_gm_hides_or_removes_leave_the_players_history(gm, player, saves):
    page = make_page(gm, text="Old. He is a vampire")
    for text in saves:
        Editing(gm, page).save(text=text)
    assert "vampire" not in everything_read(player, page)
    assert len(history.revisions_for(gm, page)) == 1 + len(saves)


@pytest.mark.parametrize("field", ["title", "tags", "aliases"])
def test_so_does_a_name(gm, player, field):
    page = make_page(gm)
    for name in ("The vampire", "The mayor"):
        Editing(gm, page).save(**{field: name})
    assert "vampire" not in everything_read(player, page)


def test_words_that_a_player_took_out_leave_once_a_gm_makes_them_a_secret(gm, player):
    page = make_page(gm, text="Old. He is a vampire.")
    Editing(player, page).save(text="Old.")
    assert "vampire" in everything_read(player, page)
    Editing(gm, page).save(text="Old. %%He is a vampire.%%")
    assert "vampire" not in everything_read(player, page)


def test_versions_that_say_nothing_but_what_the_page_still_says_stay_open(gm, player):
    page = make_page(gm, text="Old.")
    for text in ("Old. Rich.", "Old. Rich.\nA vampire.", "Old. Rich.\nKind."):
        Editing(gm, page).save(text=text)
    assert [each.text for each in history.revisions_for(player, page)] == ["Old. Rich.\nKind.", "Old. Rich.", "Old."]


def test_a_gm_deletes_any_version_but_the_present_one(gm, player):
    page = make_page(player, text="My address is Elm Street.")
    Editing(gm, page).save(text="My address is Elm Street. %%Noted.%%")
    stale = Editing(player, page)
    Editing(player, page).save(text="Hello.")
    present, noted, first = history.revisions_for(gm, page)
    assert "as it stands" in words(Seated(gm).post("wiki_revision_delete", page.uid, present.uid))
    Seated(gm).post("wiki_revision_delete", page.uid, first.uid)
    assert history.revisions_for(gm, page) == [present, noted]
    assert "Elm" not in everything_read(player, page)
    assert stale.save(text="Goodbye.").status_code == 409
    assert all(word in stale.fields["text"] for word in ("Hello.", "Goodbye."))
