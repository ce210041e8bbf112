import re

import markupsafe
import pytest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape

from campaigns.models import Event
from characters.core.models import Character, CharacterKind
from rules.games import games
from tests.characters.editing import OpenSheet, address, edit, post, read
from tests.characters.every_game import assert_the_sheet_draws_each_field_once
from tests.rules.games.underworld.crew import crook
from tests.support.cast import client_of, fresh, make_campaign, make_character, make_member, queries_for

SECRET = "Sold the squad out"


@pytest.mark.parametrize("slug", games())
@pytest.mark.parametrize("blank", [True, False], ids=["blank", "generated"])
def test_every_games_sheet_draws_each_field_once_and_only_rolls_that_exist(db, slug, blank):
    assert_the_sheet_draws_each_field_once(slug, blank)


def test_a_sheet_still_opens_with_every_number_at_nought(player):
    okafor = make_character(player)
    page = OpenSheet(player, okafor)
    for path in [path for path in page.seen if not path.startswith(("sheet.areas", "sheet.gear"))]:
        page.save(path, "0")
    assert fresh(okafor).sheet.physical.score == 0
    assert "0/0" in read(player, "sheet", okafor)


def test_others_see_only_the_summary(other_player, spectator, player):
    okafor = make_character(player, notes="Afraid of the dark")
    for member in (other_player, spectator):
        page = read(member, "sheet", okafor)
        assert okafor.summary.role in page
        assert not re.search("Afraid of the dark|BUCs|data-path", page)


def test_the_gms_notes_are_in_nothing_that_the_player_receives(campaign, gm, player):
    okafor = make_character(player)
    edit(gm, okafor, "gm_notes", SECRET)
    routes = ("sheet", "sheet_live", "character_history", "portrait_change")
    pages = [read(player, route, okafor) for route in routes]
    pages += [client_of(player).get(reverse(route, args=[campaign.slug])).text for route in ("characters", "table")]

    assert not [page for page in pages if SECRET in page or "gm_notes" in page]
    assert not Event.objects.visible_to(player).exists()
    assert SECRET in read(gm, "sheet", okafor)
    assert SECRET in read(gm, "character_history", okafor)


def test_an_offered_sheet_can_be_read_but_not_edited_before_claiming(campaign, player, spectator):
    offered = make_character(None, campaign=campaign, kind=CharacterKind.READY_MADE, notes="Quiet", gm_notes=SECRET)
    page = read(player, "sheet", offered)
    assert offered.sheet.areas[0].name in page
    assert "Quiet" in page
    assert not re.search(f'{SECRET}|data-path|form="checks"', page)
    assert "Quiet" not in read(spectator, "sheet", offered)


def test_to_a_player_an_npc_is_a_character_that_does_not_exist(campaign, gm, player):
    npc = make_character(None, "The Queen", campaign=campaign, kind=CharacterKind.NPC)
    client = client_of(player)
    answers = [client.get(address("sheet", each)) for each in (npc, Character(campaign=campaign))]
    assert len({(each.status_code, re.sub(r"\w{64}", "", each.text)) for each in answers}) == 1
    assert "The Queen" not in client.get(reverse("characters", args=[campaign.slug])).text
    edit(gm, npc, "name", "The Old Queen")
    post(gm, "character_status", npc, status="dead")
    post(gm, "character_delete", npc)
    assert not Event.objects.visible_to(player).exists()


@pytest.mark.parametrize("name", ["Zoë", "山田", "O'Brien-Smith", '<b>"{{ 7 }}"</b>'])
def test_any_name_gets_a_working_address_and_stays_text(campaign, player, name):
    client = client_of(player, htmx=True)
    made = client.post(reverse("character_blank", args=[campaign.slug]), {"name": name})
    assert f'value="{markupsafe.escape(name)}"' in client.get(made["HX-Redirect"]).text
    assert f">{escape(name)}</a>" in client.get(reverse("characters", args=[campaign.slug])).text


def test_pages_make_no_more_queries_as_characters_and_changes_grow(campaign, gm, player, other_player):
    okafor = make_character(player)
    page = OpenSheet(player, okafor)
    page.save("sheet.money", "1")
    urls = [reverse(route, args=[campaign.slug]) for route in ("characters", "character_new", "party")]
    urls += ["/", address("sheet", okafor), address("character_history", okafor)]
    few = [queries_for(member, url) for member in (gm, player) for url in urls]
    for number in range(5):
        make_character(player, sheet=okafor.sheet, borrower=other_player)
        make_character(None, sheet=okafor.sheet, campaign=campaign, kind=CharacterKind.READY_MADE)
        page.save("sheet.ap", str(number))
    assert [queries_for(member, url) for member in (gm, player) for url in urls] == few
    assert max(few) <= 15


def test_the_home_page_lists_my_characters_in_every_campaign(player, other_player, outsider):
    make_character(player, "Okafor")
    make_character(other_player, "Lind", borrower=player)
    make_character(other_player, "Not mine")
    make_character(make_member(outsider.campaign, "Pavel"), "Abroad")
    names = re.findall(r'/characters/\w+/">(.+?)</a>', client_of(player).get("/").text)
    assert names == ["Okafor", "Lind", "Abroad"]


def test_every_page_of_a_character_says_that_the_campaign_is_archived(campaign, player):
    okafor = make_character(player)
    campaign.archived_at = timezone.now()
    campaign.save()
    roster = client_of(player).get(reverse("characters", args=[campaign.slug])).text
    for page in (roster, read(player, "sheet", okafor), read(player, "character_history", okafor)):
        assert page.count("This campaign is archived") == 1
    assert "New trooper" not in roster


def test_an_unarmed_criminal_has_fists_and_is_shown_the_shop(db):
    owner = make_member(make_campaign("underworld"), "Pavel")
    unarmed, armed = (
        read(owner, "sheet", make_character(owner, sheet=each)) for each in (crook(), crook("777777", "knife"))
    )
    assert "subject=natural%3Afists" in unarmed
    assert ('id="unarmed"' in unarmed, 'id="unarmed"' in armed) == (True, False)


@pytest.mark.parametrize("route", ["sheet", "character_print"])
def test_markup_in_any_field_is_shown_as_it_was_typed(player, route):
    okafor, typed = make_character(player), "\"'><b>&"
    for path in ("name", "notes", f"sheet.gear.{okafor.sheet.gear[0].id}.name"):
        edit(player, okafor, path, typed)
    page = read(player, route, okafor)
    assert escape(typed) in page
    assert typed not in page
