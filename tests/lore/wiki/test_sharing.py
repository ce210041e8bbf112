import pytest

from lore.wiki.models import Page
from tests.lore.wiki.pages import make_page
from tests.support.table import Seated


def may_edit(member, page):
    return Seated(member).get("wiki_edit", page.uid).status_code == 200


def as_offered(form):
    return {field.name: field.value() for field in form if field.value()}


@pytest.mark.parametrize("audience", ["gm", "chosen"])
def test_a_page_that_is_shown_is_read_only(gm, player, other_player, audience):
    page = make_page(gm, audience=audience, readers=[other_player], locked=False)
    Seated(gm).post("handout_page", page.uid)
    assert not may_edit(player, page)
    assert "Read-only" in Seated(gm).get("wiki_page", page.uid).text


def test_a_page_that_a_gm_shares_is_read_only_unless_they_say_otherwise(gm, player):
    page, seat = make_page(gm, audience="gm", locked=False), Seated(gm)

    def share(**changes):
        seat.post("wiki_share", page.uid, **as_offered(seat.get("wiki_share", page.uid).context["sharing"]) | changes)
        return may_edit(player, page)

    assert [share(audience="everyone"), share(editable="on"), share()] == [False, True, True]
    seat.post("handout_page", page.uid)
    assert may_edit(player, page)


@pytest.mark.parametrize(("author", "editable"), [("gm", False), ("player", True)])
def test_a_new_page_is_open_to_edits_only_if_a_player_wrote_it(request, other_player, author, editable):
    seat = Seated(request.getfixturevalue(author))
    sharing = as_offered(seat.get("wiki_new").context["sharing"]) | {"audience": "everyone"}
    seat.post("wiki_new", title="Inn", kind="place", **sharing)
    assert may_edit(other_player, Page.objects.get()) == editable
