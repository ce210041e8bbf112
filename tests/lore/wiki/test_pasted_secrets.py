"""Another tool's secrets, pasted into the editor."""

from campaigns.sessions import actions as sessions
from lore.recaps.models import Recap
from lore.wiki.models import Page
from tests.lore.wiki.pages import Editing, everything_read, make_page, read
from tests.support.table import Seated, words

PASTED = "Warm. <!-- 50%% sure: MARKER -->\n\n> [!secret] Bar\n> MARKER\n\n## GM notes\nMARKER"


def test_a_new_page_hides_them_and_says_so(gm, player):
    seat = Seated(gm)
    seat.post("wiki_new", title="Inn", kind="place", audience="everyone", text=PASTED)
    page = Page.objects.get()
    assert "Taken as secret" in words(seat.get("wiki_page", page.uid))
    assert read(gm, page).count("MARKER") == 3
    assert "MARKER" not in everything_read(player, page)


def test_an_edit_hides_them_as_its_preview_shows(gm, player):
    page = make_page(gm, text="Warm.")
    assert 'class="passage"' in Seated(gm).post("wiki_preview", text="> [!gm]\n> MARKER").text
    Editing(gm, page).save(text=PASTED)
    assert page.text == "Warm."


def test_a_recap_hides_them(gm):
    session = sessions.start(gm)
    Seated(gm).post("recap_edit", session.uid, text=PASTED, publish="")
    assert Recap.objects.get().public_text == "Warm."


def test_a_players_own_words_stay_theirs_through_a_gms_edit(gm, player):
    page = make_page(gm, text="Warm.")
    Editing(player, page).save(text="Warm.\n\n## Secrets\nThe host lies.")
    Editing(gm, page).replace("Warm", "Cold")
    assert words(read(player, page)) == "Cold. Secrets The host lies."


def test_what_the_wiki_shows_of_html_is_not_taken_for_a_secret(gm, player):
    page = make_page(gm, text="Warm.")
    typed = "<details><summary>Menu</summary>Stew</details>\n\n<iframe></iframe> <script>go() <!-- MARKER -->"
    Editing(gm, page).save(text=typed)
    assert words(read(player, page)) == "Menu Stew <iframe></iframe> <script>go()"
