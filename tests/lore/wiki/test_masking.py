"""Of a link to what they cannot see, players get the label alone."""

import pytest

from lore.search.finding import search
from lore.search.sources import Group
from lore.wiki import history
from lore.wiki.actions import editing
from lore.wiki.actions.editing import Sharing
from tests.lore.vaults.zipping import take_out
from tests.lore.wiki.pages import Editing, everything_read, make_page, read
from tests.play.random_tables.shelf import make_table
from tests.support.cast import fresh, make_character
from tests.support.table import Seated, words

LINK = "[[Baron the Traitor|the baron]]"


@pytest.fixture
def baron(gm):
    return make_page(gm, "Baron the Traitor", audience="gm")


def by_every_route(player, page):
    exported = b"".join(take_out(player).values()).decode()
    found = search(player, "traitor", [Group.PAGES], count=5) + search(player, "meet", [Group.PAGES], count=5)
    offered = Seated(player).get("wiki_suggestions", typed=f"{page.title}#").text
    return everything_read(player, page) + exported + str(found) + offered


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        (f"Meet {LINK}.", "Meet the baron."),
        (f"`a\nb` Meet {LINK} `c`", "`a\nb` Meet the baron `c`"),
        (f"## Meet {LINK}", "## Meet the baron"),
        ("| Meet |\n|-|\n| [[Baron the Traitor\\|the baron]] |", "| Meet |\n|-|\n| the baron |"),
        ("Meet [[character:The Traitor|a man]].", "Meet a man."),
        ("Meet [[table:Traitor’s plans|fate]].", "Meet fate."),
        ("Meet [[Traitor unwritten|nobody]].", "Meet nobody."),
        ("Meet [[Mara#The traitor|her]].", "Meet [[Mara|her]]."),
        ("Meet [[Baron the Traitor|%%the baron%%]].", "Meet ."),
    ],
)
def test_a_player_gets_the_label_alone_by_every_route(gm, player, baron, text, seen):
    make_character(None, "The Traitor", campaign=gm.campaign, kind="npc")
    make_table(gm, "Traitor’s plans", "Flee")
    make_page(gm, "Mara", "%%\n## The traitor\n%%")
    page = make_page(gm, text=text)
    assert Editing(player, page).fields["text"] == seen
    assert "traitor" not in by_every_route(player, page).lower()
    assert Editing(gm, page).fields["text"] == text


def test_the_link_is_there_once_its_page_is_shared(gm, player, baron):
    page = make_page(gm, text=f"Meet {LINK}.")
    assert "<a" not in read(player, page)
    editing.share(gm, baron.uid, Sharing("everyone"))
    assert baron.uid in read(player, page)
    assert Editing(player, page).fields["text"] == f"Meet {LINK}."


@pytest.mark.parametrize("link", ["[[Baron the Traitor]]", LINK, "[[Baron the Traitor ~{}]]"])
def test_a_name_dropped_before_its_page_was_shared_is_not_left_in_a_link(gm, player, baron, link):
    page = make_page(gm, text=f"Meet {link.format(baron.uid)}.", audience="gm")
    Editing(gm, baron).save(title="Baron Ek")
    for each in (baron, page):
        editing.share(gm, each.uid, Sharing("everyone", locked=False))
    assert baron.uid in read(player, page)
    assert "traitor" not in by_every_route(player, page).lower()


@pytest.mark.parametrize(
    ("edited", "stored"),
    [
        ("Go and meet the baron at dusk.\n\nRain.", f"Go and meet {LINK} at dusk.\n\nRain."),
        ("Rain.\n\nSun.\n\nMeet the baron.", f"Rain.\n\nSun.\n\nMeet {LINK}."),
        ("Meet the count.\n\nRain.", "Meet the count.\n\nRain."),
        ("Meet `the baron`.\n\nRain.", "Meet `the baron`.\n\nRain."),
        ("Meet [[the baron]].\n\nRain.", "Meet [[the baron]].\n\nRain."),
    ],
)
def test_a_players_edit_keeps_the_link_and_cannot_draw_it_out(gm, player, baron, edited, stored):
    page = make_page(gm, text=f"Meet {LINK}.\n\nRain.")
    Editing(player, page).save(text=edited)
    assert page.text == stored
    assert Editing(player, page).fields["text"] == edited
    Seated(player).post("wiki_restore", page.uid, history.revisions_for(player, page)[-1].uid)
    assert fresh(page).text == f"Meet {LINK}.\n\nRain."


def test_a_link_that_a_player_typed_stays_whole_for_them_alone(gm, player, other_player):
    make_page(gm, "Traitor’s letter", audience="chosen", readers=[player])
    text = "Read [[Traitor’s letter|this]] at [[Unwritten inn|the inn]]."
    page = make_page(player, text=text)
    Editing(other_player, page).replace("Read this at the inn.", "Read this at the inn, soon.")
    assert Editing(player, page).fields["text"] == text.replace("]].", "]], soon.")
    assert words(read(other_player, page)) == "Read this at the inn, soon."
