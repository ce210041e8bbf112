import pytest

from lore.wiki.actions import editing
from lore.wiki.models import Page
from tests.support.cast import make_character
from tests.support.people import a_connected_sheet, make_locale
from tests.support.systems import switch_game
from tests.support.table import Seated, head_of, words


@pytest.fixture
def smuggler(gm, player):
    switch_game(gm.campaign, "underworld")
    return make_character(player, sheet=a_connected_sheet("Takes 5%% or 10%% of it."))


def tap(member, character, acquaintance="fence"):
    return Seated(member).post("acquaintance_page", character.uid, acquaintance=acquaintance)


@pytest.mark.parametrize("gm_first", [True, False])
def test_a_connection_becomes_one_page_for_those_who_read_the_sheet(gm, player, other_player, smuggler, gm_first):
    assert "Make a page of Mara Quill" in Seated(player).get("sheet", smuggler.uid).text
    led_to = {tap(each, smuggler)["HX-Redirect"] for each in (gm, player)[:: 1 if gm_first else -1]}
    page = Page.objects.get()
    assert led_to == {page.get_absolute_url()}
    assert page.get_absolute_url() in Seated(player).get("sheet", smuggler.uid).text
    read = words(Seated(player).get("wiki_page", page.uid))
    assert all(each in read for each in ("Mara Quill", "Startown", "Takes 5%% or 10%% of it.", "Known to Okafor"))
    assert Seated(other_player).get("wiki_page", page.uid).status_code == 404
    editing.share(gm, page.uid, editing.Sharing("everyone"))
    assert "Okafor" not in words(Seated(other_player).get("wiki_page", page.uid, live=""))


def test_a_connections_page_that_a_player_cannot_read_does_not_exist_for_them(gm, player, smuggler):
    before = Seated(player).get("sheet_live", smuggler.uid).text
    tap(gm, smuggler)
    editing.share(gm, (hidden := Page.objects.get()).uid, editing.Sharing())
    assert Seated(player).get("sheet_live", smuggler.uid).text == before
    assert hidden.uid not in tap(player, smuggler)["HX-Redirect"]
    assert tap(player, smuggler, "gone\0").status_code == 422


@pytest.mark.parametrize(("shown", "audience"), [("hidden", "gm"), ("revealed", "everyone")])
def test_a_locale_becomes_one_place_and_keeps_its_secrets(gm, player, shown, audience):
    locale = make_locale(gm, shown=shown, notes="Flooded.", gm_notes="Mined. %% `\n\nDeeply.")
    assert len({Seated(gm).post("prop_page", locale.uid)["HX-Redirect"] for _ in "12"}) == 1
    page = Page.objects.get()
    assert (page.title, page.kind, page.audience, page.text.strip()) == ("The Flats", "place", audience, "Flooded.")
    assert "Deeply" in words(Seated(gm).get("wiki_page", page.uid))
    assert page.uid in Seated(gm).get("prop_live", locale.uid).text
    editing.share(gm, page.uid, editing.Sharing("everyone"))
    assert (locale.uid in Seated(player).get("wiki_page", page.uid).text) == (shown == "revealed")


def test_a_connections_page_refreshes_its_sheet_for_its_player_alone(gm, player, other_player, smuggler):
    head = head_of(gm.campaign)
    tap(gm, smuggler)
    editing.share(gm, Page.objects.get().uid, editing.Sharing("everyone"))
    assert [smuggler.uid in Seated(each).streamed(head) for each in (player, other_player)] == [True, False]
