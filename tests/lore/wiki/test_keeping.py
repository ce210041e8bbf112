"""Pictures, handouts, deletion, and a wiki that grows."""

from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from lore.wiki import history, listing
from lore.wiki.actions import editing, pictures
from lore.wiki.actions.editing import Sharing
from lore.wiki.actions.purging import purge
from lore.wiki.models import Handout, Page, Picture
from tests.lore.wiki.pages import Editing, a_picture_file, make_page, read
from tests.support.cast import make_character, queries_for
from tests.support.table import Seated, words


@pytest.fixture
def picture(gm):
    return pictures.upload(gm, a_picture_file())


def sees(member, picture):
    return Picture.objects.visible_to(member).filter(pk=picture.pk).exists()


def test_a_picture_is_served_only_while_something_that_one_can_read_shows_it(gm, player, picture):
    written = f"![Letter](picture:{picture.uid})"
    page = make_page(gm, text=f"%%{written}%%")
    make_page(player, "Guess", written)
    assert not sees(player, picture)
    Editing(gm, page).open_them(text=written)
    assert 'alt="Letter"' in read(player, page)
    Editing(player, page).save(text="Gone.")
    assert not sees(player, picture)
    editing.restore(player, page.uid, history.revisions_for(player, page)[1].uid)
    assert sees(player, picture)
    editing.share(gm, page.uid, Sharing("gm"))
    assert not sees(player, picture)


def test_a_file_that_is_no_picture_is_refused(player):
    response = Seated(player).post("wiki_upload", picture=SimpleUploadedFile("a.png", b"<svg/>"))
    assert "not a picture" in words(response)
    assert not Picture.objects.exists()


def test_a_page_handed_out_is_logged_and_kept_without_its_secrets(gm, player):
    page, seat = make_page(gm, "The letter", "Come at dusk. %%MARKER%%", audience="gm"), Seated(player)
    for _ in range(2):
        Seated(gm).post("handout_page", page.uid)
    handout = Handout.objects.get()
    assert f'"signal": {{"handout": "{handout.uid}"}}' in seat.streamed()
    assert "Handout: The letter" in seat.log
    assert "The letter" in words(seat.get("handouts"))
    for who in (gm, player):
        assert words(Seated(who).get("handout", handout.uid, live="")) == "The letter Come at dusk. Open in the wiki"
    editing.share(gm, page.uid, Sharing("gm"))
    assert seat.get("handout", handout.uid).status_code == 404


def test_a_picture_is_handed_out_without_its_page_and_can_be_taken_back(gm, player, picture):
    make_page(gm, "Mara’s lair", f"![](picture:{picture.uid})", audience="gm")
    Seated(gm).post("handout_picture", picture.uid, title="A cave")
    assert sees(player, picture)
    assert "lair" not in Seated(player).streamed() + words(Seated(player).get("handouts"))
    Seated(gm).post("handout_take_back", Handout.objects.get().uid)
    assert not sees(player, picture)


def test_a_deleted_page_comes_back_with_its_links(gm, player):
    page, source = make_page(player, "Mara"), make_page(gm, "Inn", "[[Mara]]")
    Seated(player).post("wiki_delete", page.uid)
    assert page.uid not in read(gm, source)
    listed = Seated(gm).get("wiki_deleted").context["listed"]
    assert [each.uid for each in listed.pages] == [page.uid]
    Seated(player).post("wiki_bring_back", page.uid)
    assert page.uid in read(gm, source)


def test_the_purge_takes_old_deletions_but_no_secret_that_a_player_deleted(
    gm, player, picture, django_capture_on_commit_callbacks
):
    old, recent = make_page(gm, "Old", f"%%![](picture:{picture.uid})%%"), make_page(gm, "Recent")
    annotated = make_page(player, "Annotated")
    Editing(gm, annotated).save(text="%%A lie.%%")
    for who, page in ((gm, old), (gm, recent), (player, annotated)):
        editing.delete(who, page.uid)
    long_ago = timezone.now() - timedelta(days=31)
    Page.objects.exclude(pk=recent.pk).update(deleted_at=long_ago)
    Picture.objects.update(created_at=long_ago)
    with django_capture_on_commit_callbacks(execute=True):
        purge()
    assert set(Page.objects.all()) == set(Page.objects.restorable_by(gm)) == {recent, annotated}
    assert not Page.objects.restorable_by(player)
    assert not default_storage.exists(f"{gm.campaign.slug}/{picture.file}")


def test_the_index_goes_on_from_where_it_stopped_through_pages_of_one_title(gm):
    made = [make_page(gm, title).uid for title in ("Bob", "Émile", "bob", "Bob", "Zed")]
    seen, after = [], ""
    for _ in range(3):
        screenful = listing.batch_of(gm, Page.objects.visible_to(gm), after, size=2)
        seen, after = seen + [page.uid for page in screenful.pages], screenful.more
    assert (set(seen[:3]), seen[3:], after) == ({made[0], made[2], made[3]}, [made[1], made[4]], "")


def test_queries_do_not_grow_with_the_wiki(gm, player, picture):
    make_character(player)
    text = f"[[Room 0]] [[character:Okafor]] ![](picture:{picture.uid})"
    hub = make_page(gm, "Hub", text, audience="chosen", readers=[player])
    addresses = [reverse(name, args=[gm.campaign.slug]) for name in ("wiki", "handouts")]
    addresses += [hub.get_absolute_url(), hub.get_absolute_url() + "history/"]

    def counts(rooms):
        for number in rooms:
            Seated(gm).post("handout_page", make_page(gm, f"Room {number}", "[[Hub]]", tags=("room",)).uid)
            Editing(gm, hub).save(text=f"{hub.text} [[Room {number}]]")
        return [queries_for(who, address) for who in (gm, player) for address in addresses]

    few = counts([0])
    assert counts([1, 2]) == few
    assert max(few) <= 15
