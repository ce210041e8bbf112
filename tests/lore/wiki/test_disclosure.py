"""Words that were secret are opened only once the GM has seen them and agreed."""

import pytest

from lore.wiki import history
from lore.wiki.disclosure import opened
from lore.wiki.passages import part
from tests.lore.vaults.zipping import bring_in, preview, warnings_of
from tests.lore.wiki.pages import Editing, make_page, read
from tests.support.cast import fresh, make_member
from tests.support.table import Seated, words

MONK = "A monk. %%He poisoned the abbot.%% He keeps bees."


@pytest.mark.parametrize(
    ("new", "stretches"),
    [
        ("A monk. He poisoned the abbot. He keeps bees.", ["He poisoned the abbot"]),
        ("A monk. %%He poisoned%% the abbot. He keeps bees.", ["the abbot"]),
        ("A monk. %%He poisoned the ab%%bot. He keeps bees.", ["bot"]),
        ("The ABBOT is dead.\n\nA monk. He keeps bees.", ["The ABBOT"]),
        (f"{MONK}\n\nHe poisoned the abbot.", ["He poisoned the abbot"]),
        ("A monk. He keeps bees.", []),
        ("A monk. He keeps bees. He likes the honey.", []),
        ("He keeps wasps.\n\n%%He poisoned the prior.%%\n\nA monk.", []),
        (f"{MONK} The abbot trusts him.", []),
    ],
)
def test_what_a_change_opens(new, stretches):
    assert opened(part(MONK), part(new)) == stretches


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("%%\n1. He lies\n2. He steals\n%%", "1. Tall\n2. Thin\n\n%%\n1. He lies\n2. He steals\n%%"),
        ("%%Dr. Vane pays him.%%", "He sees Dr. Smith. %%Dr. Vane pays him.%%"),
        ("%%They have met with him there, but he doesn't know.%%", "They sell bread here, but have ale with it."),
        ("%%He is one of the cult.%%", "He is one of the bakers. %%He is one of the cult.%%"),
    ],
)
def test_words_that_any_two_sentences_share_are_not_asked_about(old, new):
    assert opened(part(f"Bob.\n\n{old}"), part(f"Bob.\n\n{new}")) == []


def test_a_short_secret_is_asked_about_when_it_is_copied_or_loses_its_marks():
    assert opened(part("Code: %%451%%"), part("Code: %%451%% Try 451")) == ["451"]
    assert opened(part("Who? %%They have.%%"), part("Who? They have.")) == ["They have"]


def test_words_are_told_apart_in_a_script_without_spaces():
    assert opened(part("僧侶。%%彼が犯人だ%%"), part("僧侶。%%彼が%%犯人だ")) == ["犯人だ"]


def test_a_save_shows_the_words_and_opens_only_those_agreed_to(gm, player):
    page = make_page(gm, text=f"{MONK} %%He is a spy.%%")
    editing, some = Editing(gm, page), f"{MONK} He is a spy."
    asking = editing.asked(text=some)
    assert asking.stretches == ["He is a spy"]
    assert editing.asked(text=some.replace("%%", ""), consent=asking.consent).stretches[0] == "He poisoned the abbot"
    assert words(read(player, page)) == "A monk. He keeps bees."
    editing.save(text=some, consent=asking.consent)
    assert words(read(player, page)) == "A monk. He keeps bees. He is a spy."


def test_a_secret_moved_into_the_title_is_asked_about(gm):
    editing = Editing(gm, make_page(gm, "Mara", "Kind. %%Traitor%%"))
    assert editing.asked(title="Mara the traitor", text="Kind.").stretches == ["traitor"]


@pytest.mark.parametrize("route", ["wiki_new", "wiki_edit"])
def test_marks_that_do_not_pair_are_refused(gm, route):
    page, text = make_page(gm, text="Wet."), "Wet.\nHe takes 10%% of it. %%He is the spy.%%"
    sent = Seated(gm).post(
        route, *[page.uid][: route == "wiki_edit"], title="T", kind="other", text=text, audience="gm"
    )
    assert (sent.status_code, "line 2" in words(sent)) == (422, True)
    assert [each.text for each in type(page).objects.all()] == ["Wet."]


def test_a_player_may_keep_or_type_a_mark_that_is_alone_in_code(gm, player):
    page = make_page(gm, text="Write `%%` so.\n\n%%A spy.%%")
    Editing(player, page).replace("so.", "thus:\n```\n%% a comment\n```")
    assert (page.text.count("%%"), page.parted.secrets) == (2, ["A spy."])


def test_a_gm_who_opened_words_is_asked_even_though_another_has_deleted_them(gm):
    page = make_page(gm, text=MONK)
    mine = Editing(gm, page)
    Editing(make_member(gm.campaign, "Hal", "gm"), page).save(text="A monk.")
    assert mine.asked(text=MONK.replace("%%", "")).stretches == ["He poisoned the abbot"]


def test_a_restore_shows_the_words_that_have_been_hidden_or_removed_since(gm, player):
    page = make_page(gm, "The vampire", "He drinks blood.")
    first = page.revisions.get()
    Editing(gm, page).save(title="The mayor", text="%%He drinks blood.%%")
    Editing(gm, page).save(text="Honest.")
    asking = Seated(gm).post("wiki_restore", page.uid, first.uid)
    assert asking.context["opening"].stretches == ["vampire\nHe drinks blood"]
    assert (asking.status_code, fresh(page).text) == (409, "Honest.")
    Seated(gm).post("wiki_restore", page.uid, first.uid, consent=asking.context["opening"].consent)
    assert words(read(player, page)) == "He drinks blood."


def test_a_restore_of_a_gms_page_without_secrets_asks_nothing(gm):
    page = make_page(gm, text="Wet.", audience="gm")
    Editing(gm, page).save(text="Dry.")
    Seated(gm).post("wiki_restore", page.uid, history.revisions_for(gm, page)[1].uid)
    assert fresh(page).text == "Wet."


def test_an_import_keeps_secrets_beside_a_diagrams_comment_or_an_open_fence(gm):
    diagram = "```mermaid\n%% a comment\n```"
    notes = {"A.md": f"{diagram}\nKind. %%MARKER%% <!-- MARKER -->", "B.md": "---\nrole: MARKER\n---\n```\n%% code"}
    pages = bring_in(gm, notes)
    assert [pages[title].text for title in "AB"] == [f"{diagram}\nKind.", "```\n%% code"]


@pytest.mark.parametrize("note", ["A ` tick %%MARKER ![[gone.pdf]] MARKER%%", "A\n\n    <!-- MARKER\nMARKER -->"])
def test_rewriting_a_notes_links_and_comments_opens_nothing(gm, note):
    assert "MARKER" not in bring_in(gm, {"A.md": note})["A"].text


def test_an_imports_preview_shows_what_a_note_would_open_and_where_its_marks_fail(gm):
    make_page(gm, "Monk", MONK)
    warned = warnings_of(preview(gm, {"Monk.md": MONK.replace("%%", ""), "Tax.md": "One.\n10%% of it. %%A spy%%"}))
    assert "keeps secret: “He poisoned the abbot”" in warned["Monk.md"][1]
    assert "line 2" in warned["Tax.md"][0]
