import re

import pytest

from campaigns.log.models import Audience
from characters.core.models import CharacterKind
from lore.wiki import linkables
from lore.wiki.linkables import Linkable, Target
from lore.wiki.rendering import render
from play.state.actions import remember
from tests.lore.wiki.pages import Editing, make_page
from tests.support.cast import make_character
from tests.support.table import Seated, last_entry, words

SCRIPT = '"><script>alert(1)</script>'


def rolls_in(markup):
    return re.findall(r"expression&quot;: &quot;(.*?)&quot;", markup)


def test_dice_are_found_in_prose_and_in_brackets_but_not_in_code_or_names(player, spectator):
    text = "Bites for 2d6+1, or d20. [[4d6kh3|Strength]] `1d8` R2d2 d0 [3d6](/x) [[1984]]"
    assert rolls_in(render(player, text)) == ["2d6+1", "d20", "4d6kh3 # Strength"]
    assert "<button" not in render(spectator, text)


def test_a_roll_from_a_page_is_as_secret_as_the_readers_other_rolls(gm, player):
    remember(gm, audience=Audience.GM)
    markup = render(gm, "[[1d1+76|Ambush]]")
    Seated(gm).client.post(re.search(r'hx-post="(.*?)"', markup)[1], {"expression": rolls_in(markup)[0]})
    assert last_entry(gm.campaign).body.result.total == 77
    assert "Ambush" in Seated(gm).log
    assert "Ambush" not in Seated(player).log + Seated(player).streamed()


def test_markup_and_scripts_come_out_as_text(gm):
    text = f"{SCRIPT}\n\n[[{SCRIPT}#{SCRIPT}|{SCRIPT}]] ![{SCRIPT}](x) [[1d6|{SCRIPT}]] %%{SCRIPT}%%\n\n# {SCRIPT}"
    page = make_page(gm, SCRIPT, text + "\n\n[a](javascript:alert(1))", tags=(SCRIPT,), aliases=(SCRIPT + "2",))
    seat = Seated(gm)
    seat.post("handout_page", page.uid)
    responses = [seat.get(name) for name in ("wiki", "wiki_tags", "wiki_suggestions", "handouts", "table")]
    responses += [seat.get(name, page.uid) for name in ("wiki_page", "wiki_edit", "wiki_share", "wiki_history")]
    responses.append(seat.get("wiki_revision", page.uid, page.revisions.get().uid))
    for response in responses:
        assert b"&lt;script&gt;" in response.content
        assert b"<script>alert" not in response.content
        assert b'href="javascript' not in response.content


def test_a_picture_from_another_site_is_a_link_and_is_never_fetched(player):
    markup = render(player, "![Map](https://example.com/map.png)")
    assert "<img" not in markup
    assert 'href="https://example.com/map.png"' in markup


def test_tables_and_callouts_need_no_inline_style(player):
    markup = render(player, "| a |\n|--:|\n| [[Dock\\|the dock]] |\n\n> [!warning] Mind\n> the gap")
    assert "style=" not in markup
    assert '<td class="align-right">' in markup
    assert words(markup) == "a the dock Mind the gap"


@pytest.mark.parametrize("wrapped", ["[see](https://example.com/?a b)", "![a b](https://example.com/)", "`a b`"])
def test_a_player_cannot_wrap_a_secret_in_a_link_for_the_gm_to_follow(gm, player, wrapped):
    page = make_page(gm, text="a%%MARKER%% b")
    Editing(player, page).save(text=wrapped.replace("?a b", "?a/b"))
    markup = render(gm, page.parted.whole)
    assert "MARKER" in words(markup)
    assert not re.search(r"<[^>]*MARKER", markup)


def test_a_link_to_a_character_follows_a_rename_and_tells_nothing_of_npcs(gm, player):
    hero, _ = make_character(player, "Zoë"), make_character(gm, "Zorn", kind=CharacterKind.NPC)
    (offered,) = Seated(player).get("wiki_suggestions", typed="zo").context["suggestions"]
    hero.name = "Zoë Marsh"
    hero.save()
    assert f'<a href="{hero.get_absolute_url()}">Zoë Marsh</a>' in render(player, f"[[{offered.link}]]")
    assert render(player, "[[character:Zorn]]") == render(player, "[[character:Zed]]").replace("Zed", "Zorn")
    assert "href" in render(gm, "[[character:zorn]]")


def test_a_registered_kind_can_roll(player, register):
    omens = Linkable("omen", "Omen", "dice", lambda member: [Target("a" * 12, "Crows", "/crows/")], rolls=True)
    register(linkables.LINKABLES, omens)
    assert 'hx-post="/crows/"' in render(player, "[[Omen: crows]]")
