import re

import pytest

from characters.roster.actions import ownership
from lore.wiki import links
from lore.wiki.actions import editing
from lore.wiki.actions.editing import Sharing
from lore.wiki.rendering import render
from tests.characters.editing import edit
from tests.lore.wiki.pages import Editing, make_page, read
from tests.support.cast import make_character, queries_for
from tests.support.table import Seated, words


def addresses_in(markup):
    return re.findall(r'<a href="(.*?)"', markup)


def offered(member, typed):
    return [each.link for each in Seated(member).get("wiki_suggestions", typed=typed).context["suggestions"]]


@pytest.mark.parametrize(("title", "typed"), [("Zoë", "zoe"), ("山田", "山"), ("O'Brien-Smith", "o’brien")])
def test_a_name_in_any_script_has_an_address_and_is_found(gm, player, title, typed):
    page = make_page(gm, title)
    assert title in words(Seated(player).client.get(page.get_absolute_url()))
    assert offered(player, typed) == [title]
    listed = Seated(player).get("wiki", name=typed).context["listed"]
    assert [each.uid for each in listed.pages] == [page.uid]
    assert addresses_in(render(player, f"[[{title.upper()}]]")) == [page.get_absolute_url()]


def test_links_take_aliases_labels_and_headings(gm, player):
    page = make_page(gm, "Dock Nine", "## The Crane\n\n%%\n## The Cellar\n%%", aliases=("The Nine",))
    markup = render(player, "[[the nine]], [[Dock Nine|there]], [[Dock Nine#The crane]]")
    address = page.get_absolute_url()
    assert addresses_in(markup) == [address, address, f"{address}#h-the-crane"]
    assert words(markup) == "the nine, there, Dock Nine › The crane"
    assert 'id="h-the-crane"' in read(player, page)
    assert offered(player, "Dock Nine#the") == ["Dock Nine#The Crane"]


def test_a_link_survives_a_rename_even_when_a_new_page_takes_the_old_name(gm, player):
    target, source = make_page(gm, "The Stranger"), make_page(gm, "Inn", "Ask [[The Stranger]].")
    Editing(gm, target).save(title="Mara")
    assert words(render(player, "[[The Stranger]]")) == "Mara"
    newcomer = make_page(gm, "The Stranger")
    Editing(player, source).replace("Ask", "Pay")
    assert f'<a href="{target.get_absolute_url()}">Mara</a>' in read(player, source)
    assert list(links.backlinks(player, target)) == [source]
    assert not links.backlinks(player, newcomer)


def test_a_name_dropped_before_a_page_was_shared_stays_secret(gm, player):
    page = make_page(gm, "The Traitor", audience="gm")
    Editing(gm, page).save(title="Mara")
    editing.share(gm, page.uid, Sharing("everyone"))
    assert addresses_in(render(player, "[[The Traitor]]")) == []
    assert addresses_in(render(gm, "[[The Traitor]]")) == [page.get_absolute_url()]
    assert "Traitor" not in words(Seated(player).get("wiki_history", page.uid))


def test_a_hidden_page_answers_as_no_page_does(gm, player):
    source, seat = make_page(gm, "Inn", "[[Vault]]"), Seated(player)

    def everything():
        asked = [
            seat.get("wiki_suggestions", typed="va"),
            seat.get("wiki", name="vault", live=""),
            seat.get("wiki_tags"),
        ]
        return [each.content for each in asked], read(player, source), list(links.backlinks(player, source))

    before, streamed = everything(), seat.streamed()
    make_page(gm, "Vault", "[[Inn]]", audience="gm", tags=("heist",))
    assert (everything(), seat.streamed()) == (before, streamed)


def test_two_pages_can_share_a_title(gm, player):
    hidden, first, second = (make_page(gm, "Bob", audience=each) for each in ("gm", "everyone", "everyone"))
    assert addresses_in(render(gm, "[[Bob]]")) == [first.get_absolute_url()]
    markup = render(player, " ".join(f"[[{link}]]" for link in offered(player, "bob")))
    assert addresses_in(markup) == [first.get_absolute_url(), second.get_absolute_url()]
    assert words(markup) == "Bob Bob"
    assert hidden.uid in "".join(offered(gm, "bob"))


@pytest.mark.parametrize("title", ["Room #4 [east] | cellar", "D6", "character: a study", "100%% sure"])
def test_completion_reaches_a_page_whose_title_cannot_be_written_in_a_link(player, title):
    page = make_page(player, title)
    assert f'{page.get_absolute_url()}">{title}</a>' in render(player, f"[[{offered(player, '')[0]}]]")


def test_an_id_that_happens_to_hold_dice_is_still_a_link(gm):
    assert "rollable" not in render(gm, "[[100 sure ~bmiw7e8c7d5f]] [[2d6 ~aaaaaaaaaaaa#Notes]]")


def test_a_link_in_a_secret_is_a_backlink_for_gms_alone(gm, player):
    target, source = make_page(gm, "Mara"), make_page(gm, "The Cult", "Robes. %%Led by [[Mara]].%%")
    assert list(links.backlinks(gm, target)) == [source]
    assert "Cult" not in words(Seated(player).get("wiki_page", target.uid))


def test_a_typed_link_to_a_character_survives_a_rename(gm, player):
    okafor = make_character(player)
    edit(player, okafor, "name", "Ada")
    assert f'<a href="{okafor.get_absolute_url()}">Ada</a>' in render(player, "[[character:okafor]]")

    namesake = make_character(player)
    assert addresses_in(render(player, "[[character:okafor]]")) == [namesake.get_absolute_url()]


def test_a_name_that_a_character_had_only_as_an_npc_stays_secret(gm, player):
    spy = make_character(None, "The traitor", campaign=gm.campaign, kind="npc")
    edit(gm, spy, "name", "Lind")
    ownership.offer(gm, spy.uid)
    edit(gm, spy, "name", "Corporal Lind")

    text, address = "[[character:The traitor]] [[character:Lind]]", spy.get_absolute_url()
    assert [addresses_in(render(each, text)) for each in (gm, player)] == [[address, address], [address]]


def test_a_page_takes_as_many_queries_with_many_links_and_namesakes_as_with_one(gm, player):
    def link_up(count):
        for number in range(count):
            make_page(gm, f"Crane {number}", "[[Dock Nine]]", "chosen", [player])
            make_page(gm, "Dock Nine", audience="gm")
        return queries_for(player, dock.get_absolute_url())

    dock = make_page(gm, "Dock Nine", " ".join(f"[[Crane {number}]]" for number in range(10)))
    assert link_up(1) == link_up(10)
