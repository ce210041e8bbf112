from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.pictures import files
from characters.core.models import Character
from characters.history.actions import revert
from characters.history.queries import changes_of
from characters.portraits.actions import remove_portrait, set_portrait
from characters.roster.actions import deleting
from lore.people.actions import editing as facts
from lore.people.actions import joining
from lore.wiki.actions import editing, handouts, purging
from lore.wiki.content import Content
from lore.wiki.models import Page, Picture
from lore.wiki.statuses import status_called
from tests.lore.people.cast import Watching, file_of, joined, make_npc, statuses
from tests.lore.relations.harbour import undo
from tests.lore.wiki.pages import a_picture_file, make_page
from tests.support.cast import fresh, make_character, queries_for
from tests.support.programs import Program
from tests.support.table import Seated, words

LONG_AGO = timezone.now() - timedelta(days=40)


@pytest.mark.parametrize(("kind", "word"), [("person", "Dead"), ("place", "Destroyed"), ("faction", "Disbanded")])
def test_a_page_and_its_preview_show_its_picture_and_a_status_that_suits_it(gm, player, kind, word):
    page, pavel = make_page(gm, kind=kind), Seated(player)
    assert pavel.post("page_facts", page.uid, status="dead", picture=a_picture_file()).status_code == 204
    address = pavel.address("wiki_picture", fresh(page).picture)
    for shown in (pavel.get("wiki_page", page.uid), pavel.get("wiki_excerpt", page.uid), pavel.get("wiki")):
        assert word in words(shown)
        assert address in shown.text
    assert status_called(f" {word.upper()} ") == "dead"


def test_a_secret_picture_and_status_change_nothing_for_players_until_they_are_revealed(gm, player):
    (page, voss), greta = joined(gm), Seated(gm)
    facts.change(gm, page.uid, {"status": "alive"})
    with Watching(player, page):
        greta.post("page_facts", page.uid, secret_status="dead", picture=a_picture_file(), secret="on")
    face = fresh(page).secret_picture
    assert (greta.get("wiki_picture", face).status_code, Seated(player).get("wiki_picture", face).status_code) == (
        200,
        404,
    )
    assert fresh(voss).portrait == ""
    assert "Voss" in words(greta.get("wiki", kind="person", status="dead", live=""))
    told = Program(player).get(f"/api/v1/campaigns/{gm.campaign.slug}/pages/{page.uid}").json()
    assert [told[name] for name in ("status", "secret_status", "secret_picture", "character")] == ["alive", *[None] * 3]
    for verb in ("reveal-status", "reveal-picture"):
        greta.post("page_facts_ruling", page.uid, verb)
    assert (statuses(page), fresh(page).picture, fresh(voss).portrait) == (("dead", ""), face, file_of(page))
    greta.post("page_facts_ruling", page.uid, "hide-picture")
    assert Seated(player).get("wiki_picture", face).status_code == 404


def test_a_player_neither_sets_nor_loses_a_secret(gm, player):
    page, pavel = make_page(gm, kind="person"), Seated(player)
    facts.change(gm, page.uid, {"secret_status": "dead"}, a_picture_file(), secret=True)
    assert pavel.post("page_facts", page.uid, picture=a_picture_file(), secret="on").status_code == 403
    pavel.post("page_facts", page.uid, status="missing", secret_status="alive", picture=a_picture_file())
    pavel.post("page_picture_remove", page.uid)
    assert statuses(page) == ("missing", "dead")
    assert file_of(page, "secret_picture")


def test_a_dialog_left_open_does_not_write_over_a_death(gm):
    page = make_page(gm, kind="person")
    facts.change(gm, page.uid, {"status": "dead"})
    Seated(gm).post("page_facts", page.uid, **{"status": "alive", "initial-status": "alive"}, picture=a_picture_file())
    assert statuses(page) == ("dead", "")


def test_a_bad_picture_or_status_changes_nothing(gm):
    page, greta = make_page(gm, kind="person"), Seated(gm)
    broken = a_picture_file()
    broken.truncate(20)
    assert greta.post("page_facts", page.uid, status="dead", picture=broken).status_code == 422
    assert greta.post("page_facts", page.uid, status="undead").status_code == 422
    assert (statuses(page), fresh(page).picture) == (("", ""), "")


def test_editing_the_text_leaves_the_picture_open_and_a_closed_page_closes_it(gm, player):
    page = make_page(gm)
    facts.change(gm, page.uid, {}, a_picture_file())
    face = fresh(page).picture
    for text in (f"![](picture:{face})", "Gone."):
        editing.edit(gm, page.uid, Content("Dock Nine", text))
        assert Seated(player).get("wiki_picture", face).status_code == 200
    editing.share(gm, page.uid, editing.Sharing())
    assert Seated(player).get("wiki_picture", face).status_code == 404


def test_one_picture_is_set_reverted_and_removed_from_either_end(gm):
    page, voss = joined(gm)
    facts.change(gm, page.uid, {}, a_picture_file())
    first = fresh(voss).portrait
    assert first == file_of(page) != ""
    set_portrait(gm, voss.uid, a_picture_file(), "")
    assert first != fresh(voss).portrait == file_of(page)
    revert(gm, voss.uid, "portrait", [changes_of(voss, gm).latest("pk").event.uid], "")
    assert file_of(page) == first
    remove_portrait(gm, voss.uid)
    assert file_of(page) == ""
    facts.change(gm, page.uid, {}, a_picture_file())
    facts.remove_picture(gm, page.uid)
    assert fresh(voss).portrait == ""


def test_an_npcs_face_comes_to_a_shared_page_as_a_secret_and_stays_one(gm, player):
    page, voss = make_page(gm, "Voss", kind="person"), make_npc(gm)
    set_portrait(gm, voss.uid, a_picture_file(), "")
    with Watching(player, page):
        joining.join(gm, page.uid, voss.uid)
        set_portrait(gm, voss.uid, a_picture_file(), "")
    assert file_of(page, "secret_picture") == fresh(voss).portrait


def test_a_picture_reaches_no_sheet_that_it_would_tell_on_or_is_not_the_editors(gm, player):
    dossier, okafor = joined(gm, "gm", make_character(player), "Okafor")
    with Watching(player, dossier):
        facts.change(gm, dossier.uid, {}, a_picture_file())
    page, voss = joined(gm)
    facts.change(player, page.uid, {}, a_picture_file())
    assert (fresh(okafor).portrait, fresh(voss).portrait) == ("", "")


@pytest.mark.parametrize("page_first", [True, False])
def test_a_shared_file_goes_with_the_last_of_its_two_ends(gm, page_first, django_capture_on_commit_callbacks):
    page, voss = joined(gm)
    set_portrait(gm, voss.uid, a_picture_file(), "")
    name = file_of(page, "secret_picture")

    def purge_page():
        Page.objects.update(deleted_at=LONG_AGO)
        Picture.objects.update(created_at=LONG_AGO)
        purging.purge()

    def purge_sheet():
        Character.objects.update(deleted_at=LONG_AGO)
        deleting.purge_characters()

    kept = []
    for purge in (purge_page, purge_sheet)[:: 1 if page_first else -1]:
        with django_capture_on_commit_callbacks(execute=True):
            purge()
        kept.append(files.exists(gm.campaign, name))
    assert kept == [True, False]


def test_the_gallery_is_filtered_and_paged_in_the_same_queries(gm, player):
    pavel = Seated(player)
    address = pavel.address("wiki") + "?kind=person"
    facts.change(gm, make_page(gm, "Zoë", kind="person").uid, {"status": "missing"}, a_picture_file())
    few = queries_for(player, address)
    for number in range(50):
        make_page(gm, f"Guard {number}", kind="person")
    assert queries_for(player, address) == few
    first = pavel.get("wiki", kind="person")
    assert 'class="gallery"' in first.text
    assert len(first.context["listed"].pages) == 50
    for query in ({"after": first.context["listed"].more}, {"name": "zoe"}, {"status": "missing"}):
        assert [page.title for page in pavel.get("wiki", kind="person", **query).context["listed"].pages] == ["Zoë"]


def test_a_page_is_shown_to_the_table_with_its_open_picture_alone(gm):
    page, greta = make_page(gm), Seated(gm)
    for secret in (False, True):
        facts.change(gm, page.uid, {}, a_picture_file(), secret=secret)
    handout, page = handouts.show_page(gm, page.uid), fresh(page)
    for shown in (greta.get("table"), greta.get("handout", handout.uid), greta.get("handouts")):
        assert (page.picture in shown.text, page.secret_picture in shown.text) == (True, False)


def test_a_player_who_guesses_a_secret_status_and_thinks_again_does_not_lose_it(gm, player):
    page = make_page(gm, kind="person")
    facts.change(gm, page.uid, {"secret_status": "dead"})
    for guess in ("dead", "alive"):
        facts.change(player, page.uid, {"status": guess})
    assert statuses(page) == ("alive", "dead")


def test_a_secret_face_that_is_removed_from_the_sheet_and_brought_back_is_still_secret(gm, player):
    page, voss = joined(gm)
    with Watching(player, page):
        set_portrait(gm, voss.uid, a_picture_file(), "")
        remove_portrait(gm, voss.uid)
        revert(gm, voss.uid, "portrait", [changes_of(voss, gm).latest("pk").event.uid], "")
    assert file_of(page, "secret_picture") == fresh(voss).portrait != ""


def test_a_new_portrait_leaves_a_pages_own_picture_alone(gm, player):
    dossier, okafor = joined(gm, "gm", make_character(player), "Okafor")
    facts.change(gm, dossier.uid, {}, a_picture_file())
    own = file_of(dossier)
    for _ in "12":
        set_portrait(player, okafor.uid, a_picture_file(), "")
    assert file_of(dossier) == own


@pytest.mark.parametrize("verb", ["", "reveal-status", "reveal-picture", "remove-secret-picture"])
def test_a_change_of_picture_or_status_is_undone_once_with_the_portrait(gm, verb):
    def looks():
        return statuses(page), file_of(page), file_of(page, "secret_picture"), fresh(voss).portrait

    (page, voss), greta = joined(gm), Seated(gm)
    for secret in (False, True):
        facts.change(gm, page.uid, {"status": "missing", "secret_status": "dead"}, a_picture_file(), secret=secret)
    before = looks()
    if verb:
        saved = greta.post("page_facts_ruling", page.uid, verb)
    else:
        saved = greta.post("page_facts", page.uid, status="dead", picture=a_picture_file())
    assert looks() != before
    assert [undo(gm, saved).status_code for _ in "12"] == [204, 422]
    assert looks() == before


def test_undo_tells_of_no_secret_and_leaves_a_later_change(gm, player, other_player):
    page = make_page(gm, kind="person")
    saved = Seated(player).post("page_facts", page.uid, status="missing")
    with Watching(player, page):
        undo(gm, Seated(gm).post("page_facts", page.uid, secret_status="alive", picture=a_picture_file(), secret="on"))
        facts.change(gm, page.uid, {"secret_status": "dead"})
    assert [undo(each, saved).status_code for each in (other_player, player)] == [404, 204]
    assert statuses(page) == ("", "dead")
    saved = Seated(player).post("page_facts", page.uid, status="missing")
    facts.reveal_status(gm, page.uid)
    assert (undo(player, saved).status_code, statuses(page)) == (422, ("dead", ""))
