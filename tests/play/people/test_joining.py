import re

import pytest

from characters.core.models import Character
from characters.portraits.actions import set_portrait
from characters.roster.actions import deleting, ownership
from lore.people.actions import editing as facts
from lore.people.actions import joining
from lore.people.models import Join
from lore.wiki.actions import editing
from lore.wiki.models import Page
from play.bestiary.actions import entries
from play.tokens import actions as tokens
from rules.creatures import Revealed
from rules.refusal import Refusal
from tests.lore.people.cast import Watching, file_of, joined, make_npc, rename_sheet, retitle
from tests.lore.watching import unnoticed_by
from tests.lore.wiki.pages import a_picture_file, make_page
from tests.play.fights.fighting import Staged
from tests.play.scenes.mapping import Mapped, centre
from tests.support.cast import fresh, make_character, queries_for
from tests.support.table import Seated, head_of, words


def stand(gm, character):
    scene = Mapped(gm)
    tokens.add_characters(gm, scene.uid, [character.uid], centre(2, 2), {})
    return scene


def sent_to(member, action):
    head = head_of(member.campaign)
    action()
    return Seated(member).streamed(head)


def menu_leads_to(member, scene, character, page):
    return page.uid in Seated(member).get("token_menu", scene.uid, token=character.uid).text


@pytest.mark.parametrize("source", ["blank", "generated", "stock", "sketch"])
def test_a_page_is_given_a_sheet_in_any_way_and_players_learn_nothing(gm, player, source):
    page, greta = make_page(gm, "Voss", kind="person"), Seated(gm)
    facts.change(gm, page.uid, {}, a_picture_file())
    with Watching(player, page):
        assert greta.get("page_sheet_from", page.uid, source).status_code == 200
        greta.post(
            "page_sheet_from", page.uid, source, opponent="drone", **{"sketch-called": "Voss", "sketch-damage": "1d6"}
        )
    npc = Character.objects.get(join__page=page)
    assert (npc.name, npc.kind, npc.extra_in, npc.portrait) == ("Voss", "npc", "", file_of(page))
    assert npc.get_absolute_url() in greta.get("wiki_page", page.uid).text
    assert page.get_absolute_url() in greta.get("sheet", npc.uid).text
    assert greta.post("page_sheet_from", page.uid, "blank").status_code == 422
    assert Character.objects.count() == 1


def test_a_sheets_page_is_made_once_and_is_as_secret_as_the_sheet(gm, player):
    greta, okafor, voss = Seated(gm), make_character(player), make_npc(gm)
    for character in (okafor, voss, voss):
        greta.post("character_page", character.uid)
    assert dict(Page.objects.values_list("title", "audience")) == {"Okafor": "everyone", "Voss": "gm"}
    page = Page.objects.get(title="Okafor")
    assert okafor.summary.role in words(Seated(player).get("wiki_page", page.uid))
    assert page.get_absolute_url() in Seated(player).get("sheet", okafor.uid).text


def test_the_namesake_is_offered_first_from_either_end(gm):
    pages = [make_page(gm, title, kind="person") for title in ("Abel", "Baron Voss", "VOSS", "Vossler")]
    npcs = [make_npc(gm, name) for name in ("Abbot", "Voss")]
    offered = Seated(gm).get("character_page", npcs[1].uid).context
    assert [[page.title for page in each] for each in (offered["likely"], offered["others"].pages)] == [
        ["VOSS", "Baron Voss"],
        ["Abel", "Vossler"],
    ]
    offered = Seated(gm).get("page_sheet", pages[1].uid).context
    assert (offered["source"], [each.name for each in offered["sheets"]]) == ("characters", ["Voss", "Abbot"])


def test_a_token_leads_to_the_page_only_for_those_who_read_it_and_know_whose_it_is(gm, player):
    page, voss = joined(gm, "gm")
    scene = stand(gm, voss)
    assert (menu_leads_to(gm, scene, voss, page), menu_leads_to(player, scene, voss, page)) == (True, False)
    editing.share(gm, page.uid, editing.Sharing("everyone"))
    assert menu_leads_to(player, scene, voss, page)
    with Watching(player, page):
        rename_sheet(gm, voss, "Hooded stranger")
        set_portrait(gm, voss.uid, a_picture_file(), "")
    assert not menu_leads_to(player, scene, voss, page)
    Seated(gm).post("page_facts_ruling", page.uid, "rename-sheet")
    assert fresh(voss).name == "Voss"
    assert menu_leads_to(player, scene, voss, page)


def test_unlike_names_are_joined_in_secret(gm, player):
    page, stranger = joined(gm, character=make_npc(gm, "Stranger"), secret_aliases=("Stranger",))
    scene = stand(gm, stranger)
    facts.change(gm, page.uid, {}, a_picture_file())
    assert not menu_leads_to(player, scene, stranger, page)
    assert fresh(stranger).portrait == ""
    joining.make_known(gm, page.uid, known=True)
    assert menu_leads_to(player, scene, stranger, page)


def test_a_name_is_followed_both_ways_while_both_are_secret_or_both_are_open(gm, player):
    for (page, character), editor in (
        (joined(gm, "gm"), gm),
        (joined(gm, "everyone", make_character(player, "Voss")), player),
    ):
        rename_sheet(editor, character, "Vance")
        assert fresh(page).title == "Vance"
        retitle(editor, page, "Vane")
        assert fresh(character).name == "Vane"
        assert Join.objects.get(page=page).known


def test_a_secret_pages_new_title_stays_off_a_token_and_a_players_stays_off_an_npc(gm, player):
    page, voss = joined(gm, "gm")
    scene = stand(gm, voss)
    pushed = Seated(player).open_regions()
    with Watching(player, page):
        retitle(gm, page, "The traitor")
    assert (fresh(voss).name, pushed()) == ("Voss", {})
    editing.share(gm, page.uid, editing.Sharing("everyone"))
    assert not menu_leads_to(player, scene, voss, page)
    page, voss = joined(gm)
    retitle(player, page, "Fool")
    assert fresh(voss).name == "Voss"


def test_deleting_and_restoring_either_end_or_parting_them_loses_nothing(gm):
    (page, voss), greta = joined(gm), Seated(gm)
    facts.change(gm, page.uid, {"status": "missing"}, a_picture_file())
    deleting.delete(gm, voss.uid)
    assert "recently deleted" in words(greta.get("wiki_page", page.uid))
    deleting.restore(gm, voss.uid)
    editing.delete(gm, page.uid)
    assert page.uid not in greta.get("sheet", voss.uid).text
    editing.bring_back(gm, page.uid)
    assert page.uid in greta.get("sheet", voss.uid).text
    greta.post("page_facts_ruling", page.uid, "part")
    assert not Join.objects.exists()
    assert (fresh(page).status, file_of(page)) == ("missing", fresh(voss).portrait)


@pytest.mark.parametrize(("audience", "kind"), [("private", "person"), ("gm", "place")])
def test_a_private_page_or_a_place_has_no_sheet(gm, audience, kind):
    with pytest.raises(Refusal, match="have a sheet"):
        joining.join(gm, make_page(gm, "Voss", "", audience, kind=kind).uid, make_npc(gm).uid)


def test_copies_share_their_patterns_page_and_art_until_one_has_its_own(gm, player):
    staged, greta = Staged(gm), Seated(gm)
    one, other = staged.add(count=2)
    greta.post("character_page", "drone")
    page, entry = Page.objects.get(), entries.make_own(gm, "drone")
    facts.change(gm, page.uid, {}, a_picture_file())
    assert fresh(one).portrait == fresh(entry).portrait == file_of(page)
    assert page.uid in greta.get("combatant", staged.uid, one.uid).text
    editing.share(gm, page.uid, editing.Sharing("everyone"))
    assert entry.uid not in Seated(player).get("wiki_page", page.uid).text
    entries.reveal(gm, entry.uid, Revealed.LOOKS)
    assert entry.uid in Seated(player).get("wiki_page", page.uid).text
    assert page.uid in Seated(player).get("bestiary_entry", entry.uid).text
    own = joining.make_page(gm, other.uid)
    assert own.uid in greta.get("combatant", staged.uid, other.uid).text
    assert fresh(other).extra_in == ""


def test_a_pages_person_is_put_on_a_map_or_in_a_fight_once(gm):
    (_, voss), greta, scene, staged = joined(gm), Seated(gm), Mapped(gm), Staged(gm)
    for to in (f"scene:{scene.uid}", f"fight:{staged.uid}"):
        assert [greta.post("character_bring_in", voss.uid, to=to, hidden="on").status_code for _ in "12"] == [204, 422]
    assert scene.sight.is_hidden(scene.sight.figures[voss.uid])
    assert staged.fight.places[voss.uid].hidden
    greta.post("character_bring_in", voss.uid, to="new")
    assert Staged(gm, uid=gm.campaign.encounter_set.latest("pk").uid).names == ["Voss"]


def test_the_card_takes_one_query_and_none_where_there_can_be_no_sheet(gm):
    pages = joined(gm)[0], make_page(gm, kind="person"), make_page(gm, kind="item")
    with_sheet, without, item = (queries_for(gm, page.get_absolute_url()) for page in pages)
    assert with_sheet - 1 == without == item


def test_a_closed_pages_picture_stays_off_tokens_that_players_have_seen(gm, player):
    (page, voss), staged = joined(gm, "gm"), Staged(gm)
    stand(gm, voss)
    [drone], pattern = staged.add(), joining.make_page(gm, entries.make_own(gm, "drone").uid)
    staged.start()
    assert "stays off the tokens of Voss" in words(Seated(gm).get("page_facts", page.uid))
    with unnoticed_by(player):
        for each in (page, pattern):
            facts.change(gm, each.uid, {}, a_picture_file())
    assert (fresh(voss).portrait, fresh(drone).portrait) == ("", "")


def test_an_entrys_art_does_not_unmask_a_renamed_copy(gm):
    plain, masked = Staged(gm).add(count=2)
    rename_sheet(gm, masked, "Old woman")
    set_portrait(gm, entries.make_own(gm, "drone").uid, a_picture_file(), "")
    assert (bool(fresh(plain).portrait), fresh(masked).portrait) == (True, "")


def test_a_player_who_is_given_a_disguised_npc_cannot_guess_who_it_is(gm, player):
    page, voss = joined(gm)
    rename_sheet(gm, voss, "Stranger")
    ownership.give(gm, voss.uid, player.uid)
    rename_sheet(player, voss, "Voss")
    assert page.uid not in Seated(player).get("sheet", voss.uid).text


def test_an_open_page_is_refreshed_when_its_sheet_appears(gm, player):
    _, voss = joined(gm)
    assert "wiki" in sent_to(player, lambda: ownership.give(gm, voss.uid, player.uid))
    deleting.delete(gm, voss.uid)
    assert "wiki" in sent_to(player, lambda: deleting.restore(gm, voss.uid))


def test_a_sheet_is_refreshed_for_its_own_page_and_no_other(gm, player):
    page, okafor = joined(gm, "gm", make_character(player), "Okafor")
    topics = re.search('id="sheet"[^>]* data-topics="([^"]*)"', Seated(player).get("sheet", okafor.uid).text)[1]
    assert "wiki" not in topics.split()
    for action in (
        lambda: editing.share(gm, page.uid, editing.Sharing("chosen", [player.uid])),
        lambda: editing.delete(gm, page.uid),
        lambda: editing.bring_back(gm, page.uid),
        lambda: joining.make_known(gm, page.uid, known=False),
    ):
        assert f"character:{okafor.uid}" in sent_to(player, action)
    assert okafor.uid not in sent_to(player, lambda: editing.share(gm, page.uid, editing.Sharing("everyone")))


@pytest.mark.parametrize("has_a_dossier", [False, True])
def test_a_player_makes_their_own_characters_page_whatever_secret_one_it_has(gm, player, has_a_dossier):
    okafor, pavel = make_character(player), Seated(player)
    if has_a_dossier:
        joined(gm, "gm", okafor, "Okafor the spy")
    assert pavel.address("character_page_new", okafor.uid) in pavel.get("sheet", okafor.uid).text
    [led_to] = {pavel.post("character_page_new", okafor.uid)["HX-Redirect"] for _ in "12"}
    assert led_to in pavel.get("sheet", okafor.uid).text
    assert pavel.client.get(led_to).status_code == 200
    assert ["the spy" in Seated(each).get("table").text for each in (gm, player)] == [has_a_dossier, False]
