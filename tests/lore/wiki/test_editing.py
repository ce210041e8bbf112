import re
from dataclasses import replace

from django.utils import timezone

from lore.wiki import history
from lore.wiki.actions import editing as actions
from lore.wiki.actions.editing import Sharing
from lore.wiki.content import Content
from lore.wiki.models import LONGEST_TEXT, Page
from tests.lore.wiki.pages import Editing, make_page, read
from tests.support.cast import fresh
from tests.support.table import Seated, head_of, words

SECRETIVE = "Mara is kind %%MARKER one%% and old.\n\n%%\nMARKER two\n%%\n\nShe keeps bees."


def test_a_page_is_written_once_however_often_it_is_sent(player):
    sent = {"title": " Dock  Nine ", "kind": "place", "tags": "#Port, port; wet", "aliases": "Nine, The; IX"}
    for _ in range(2):
        Seated(player).post("wiki_new", **sent, audience="everyone", key="one-and-only")
    page = Page.objects.get()
    assert (page.title, page.tags, page.aliases) == ("Dock Nine", ["Port", "wet"], ["Nine, The", "IX"])
    listed = Seated(player).get("wiki", tag="PORT", kind="place").context["listed"]
    assert [each.uid for each in listed.pages] == [page.uid]


def test_a_player_edits_and_restores_without_seeing_or_harming_the_secrets(gm, player):
    page, seat = make_page(gm, text=SECRETIVE), Seated(player)
    editing = Editing(player, page)
    assert editing.fields["text"] == "Mara is kind and old.\n\nShe keeps bees."
    editing.replace("bees", "wasps")
    assert page.parted.whole == SECRETIVE.replace("bees", "wasps")
    Editing(gm, page).replace("two", "three")
    first = history.revisions_for(player, page)[-1]
    responses = [seat.get(name, page.uid) for name in ("wiki_page", "wiki_edit", "wiki_history")]
    responses += [seat.get("wiki_revision", page.uid, first.uid, **asked) for asked in ({}, {"since": ""})]
    responses.append(seat.post("wiki_preview", page=page.uid, text="Mara"))
    assert all(each.status_code == 200 and b"MARKER" not in each.content for each in responses)
    seat.post("wiki_restore", page.uid, first.uid)
    assert fresh(page).parted.whole == SECRETIVE.replace("two", "three")


def test_a_change_to_a_secret_alone_leaves_no_trace_for_players(gm, player):
    page, seat = make_page(gm, text=SECRETIVE), Seated(player)
    open_editor, head, then = Editing(player, page), head_of(gm.campaign), timezone.now()
    Editing(gm, page).replace("She keeps", "%%MARKER new%%\n\nShe keeps")
    assert seat.streamed(head) == ""
    assert not Page.objects.visible_to(player).changed_since(player, then)
    assert list(Page.objects.visible_to(gm).changed_since(gm, then)) == [page]
    assert Editing(player, page).fields == open_editor.fields
    assert [len(history.revisions_for(who, page)) for who in (player, gm)] == [1, 2]
    assert seat.get("wiki_revision", page.uid, history.revisions_for(gm, page)[0].uid).status_code == 404
    assert open_editor.replace("bees", "wasps").status_code == 200
    assert len(page.parted.secrets) == 3


def test_a_new_reader_sees_no_version_from_before_they_were_chosen(gm, player, other_player):
    page = make_page(gm, text="A draft.", audience="chosen", readers=[player])
    Editing(gm, page).save(text="A draft. Final.")
    head, then = head_of(gm.campaign), timezone.now()
    Seated(gm).post("wiki_share", page.uid, audience="chosen", readers=[player.uid, other_player.uid])
    assert [each.text for each in history.revisions_for(other_player, page)] == ["A draft. Final."]
    assert [each.text for each in history.revisions_for(player, page)] == ["A draft. Final.", "A draft."]
    assert [bool(Seated(who).streamed(head)) for who in (player, other_player)] == [False, True]
    assert [Page.objects.changed_since(who, then).exists() for who in (player, other_player)] == [False, True]


def test_two_editors_who_change_different_things_both_succeed(gm, player):
    page = make_page(gm, text=SECRETIVE, tags=("npc", "old"))
    first, second = Editing(gm, page), Editing(player, page)
    first.save(title="Mara", tags="npc, ally", text=SECRETIVE.replace("kind", "wise"))
    second.save(tags="npc, old, bees", text=second.fields["text"].replace("bees", "wasps"))
    assert (page.title, page.tags) == ("Mara", ["npc", "bees", "ally"])
    assert page.parted.whole == SECRETIVE.replace("kind", "wise").replace("bees", "wasps")


def test_a_clash_shows_both_texts_and_saves_neither_over_the_other(gm, player):
    page = make_page(gm, text=SECRETIVE)
    first, second = Editing(gm, page), Editing(player, page)
    first.save(title="Mara", text=SECRETIVE.replace("bees", "goats"))
    clash = second.save(title="Marra", text=second.fields["text"].replace("bees", "wasps"))
    assert clash.status_code == 409
    assert "they chose “Mara”, and you “Marra”" in words(clash)
    assert b"MARKER" not in clash.content
    assert "wasps" not in page.text
    both, editor = second.fields["text"], second.response
    assert "Line 3 still says ⟪ Saved meanwhile ⟫" in words(second.save())
    second.response = editor
    assert second.save(text=re.sub("⟪.*⟫", "", both)).status_code == 200
    assert all(word in page.parted.whole for word in ("goats", "wasps", "MARKER one", "MARKER two"))


def test_a_version_shows_what_it_changed_and_a_gm_restores_it_whole(gm):
    page = make_page(gm, text="The old gate. %%Trapped.%%")
    Editing(gm, page).save(title="Gate", text="The new gate.")
    latest, first = history.revisions_for(gm, page)
    shown = Seated(gm).get("wiki_revision", page.uid, latest.uid).content.decode()
    assert "<del>old</del><ins>new</ins>" in shown
    assert "<del>Dock Nine</del> <ins>Gate</ins>" in shown
    asking = Seated(gm).post("wiki_restore", page.uid, first.uid).context["opening"]
    Seated(gm).post("wiki_restore", page.uid, first.uid, consent=asking.consent)
    assert Content.of(fresh(page), gm) == Content("Dock Nine", "The old gate. %%Trapped.%%")
    assert len(history.revisions_for(gm, page)) == 3


def test_what_cannot_be_saved_is_refused_with_its_reason(gm, player):
    page = make_page(gm, text="Wet.")
    assert "only a GM can write" in words(Editing(player, page).save(text="%%mine%%"))
    assert "1,000,000 characters" in words(Editing(gm, page).save(text="a" * (LONGEST_TEXT + 1)))
    assert "Give the page a title" in words(Editing(gm, page).save(title=" "))
    assert "Choose at least one" in words(Seated(gm).post("wiki_share", page.uid, audience="chosen"))
    assert (page.text, page.revisions.count()) == ("Wet.", 1)


def test_a_quest_is_open_until_it_is_done(gm, player):
    page = make_page(gm, kind="quest")
    editing = Editing(gm, page)
    assert list(Page.objects.visible_to(player).open_quests()) == [page]
    Seated(player).post("wiki_quest", page.uid, state="done")
    editing.save(text="Notes.")
    assert not Page.objects.visible_to(player).open_quests()


def test_a_journal_is_hidden_from_the_gm_until_it_is_shared(gm, player, other_player):
    page = make_page(player, "Day one", "I trust nobody.", audience="private", kind="journal")
    assert Seated(gm).streamed() == ""
    assert not Page.objects.visible_to(gm)
    watched = fresh(player)
    watched.watched_by = gm
    assert not Page.objects.visible_to(watched)
    actions.edit(player, page.uid, replace(Content.of(page, player), text="I trust Greta."))
    actions.share(player, page.uid, Sharing("chosen"))
    assert words(read(gm, page)) == "I trust Greta."
    assert [each.text for each in history.revisions_for(gm, page)] == ["I trust Greta."]
    assert [Page.objects.visible_to(who).exists() for who in (player, other_player)] == [True, False]
